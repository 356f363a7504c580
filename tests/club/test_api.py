import pytest
from rest_framework.test import APIClient

from club.models import CharacterClass, CheckIn, Event
from club.services.credentials import make_token
from tests.factories import CharacterFactory, UserFactory


@pytest.fixture
def api(club):
    """`api(user)(method, path, body)` calls with that account's token, and gives the JSON."""

    def as_account(account):
        client = APIClient(headers={"Authorization": f"Token {make_token(account, days=1)}"})

        def call(method, url, body=None, status=200, key=None):
            headers = {"Idempotency-Key": key} if key else {}
            send = getattr(client, method)
            answer = send(f"/api/v1/{url}", body, format="json", headers=headers)
            assert answer.status_code == status, answer.content
            data = answer.json() if answer.content else None
            return data["results"] if isinstance(data, dict) and "results" in data else data

        return call

    return as_account


def test_an_officer_plans_moves_and_rains_out_an_event(api, marshall):
    call = api(marshall)
    for _ in "12":
        event = call("post", "events/", {"day": "2027-05-02", "start": "12:00"}, 201, key="tap")
    url = f"events/{event['id']}/"
    assert call("patch", url, {"day": "2027-12-05"})["starts_at"] == "2027-12-05T12:00:00-05:00"
    assert call("post", f"{url}rain-out/", {"rained_out": True})["rained_out"]
    call("delete", url, status=204)
    assert call("get", "events/") == []


def test_a_referee_checks_in_adds_a_walk_up_and_undoes(api):
    call, character = api(UserFactory(is_referee=True)), CharacterFactory()
    url = f"events/{Event.objects.create(starts_at='2027-05-02T16:00Z').pk}/"
    call("post", f"{url}check-ins/", {"character": character.pk})
    newcomer = {"name": "Ann", "character_class": character.character_class_id}
    call("post", f"{url}walk-ups/", newcomer, 201)
    assert len(call("get", f"{url}check-ins/")) == 2
    call("post", f"{url}undo-check-in/", {"player": character.player_id}, 204)
    assert CheckIn.objects.get().player.name == "Ann"
    assert not call("post", f"{url}attendance/", {"taken": False})["attendance_taken"]


def test_a_player_makes_a_character_which_joins_a_country_and_gains_rank(api, marshall, liaison):
    player, scout = api(UserFactory()), CharacterClass.objects.get(key="scout")
    assert player("get", "me/")["player"] is None
    made = player("post", "characters/", {"name": "Wren", "character_class": scout.pk}, 201)
    url = f"characters/{made['id']}/"
    (country,) = player("get", "join-requests/countries/")
    player("post", "join-requests/", {"character": made["id"], "country": country["id"]}, 201)
    (asked,) = api(liaison)("get", "join-requests/")
    api(liaison)("post", f"join-requests/{asked['id']}/accept/", status=204)
    api(marshall)("post", f"{url}credits/", {"amount": 11, "reason": "Brought forward"}, 201)
    player("patch", url, {"name": "Wrën"})
    (now,) = player("get", f"characters/?country={country['id']}")
    assert (now["name"], now["rank"], now["credits_to_next_rank"]) == ("Wrën", 3, 4)
    assert [credit["amount"] for credit in player("get", f"{url}credits/")] == [11]
    assert [p["id"] for p in player("get", "players/?search=wren")] == [
        player("get", "me/")["player"]
    ]


def test_a_player_cannot_change_another(api):
    other = CharacterFactory(name="Wren")
    api(UserFactory())("patch", f"characters/{other.pk}/", {"name": "Fool"}, 403)
    other.refresh_from_db()
    assert other.name == "Wren"
