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


@pytest.fixture
def officers_api(marshall):
    return APIClient(headers={"Authorization": f"Token {make_token(marshall, days=1)}"})


def token_of(answer):
    return {"Terms-Token": answer["Terms-Token"]}


def test_an_edit_stops_only_for_a_change_in_a_field_that_it_sends(officers_api):
    event = Event.objects.create(starts_at="2027-05-02T16:00Z")
    url = f"/api/v1/events/{event.pk}/"
    read = token_of(officers_api.get(url))
    officers_api.patch(url, {"day": "2027-05-09", "place": "The park"})

    assert officers_api.patch(url, {"name": "Spring"}, headers=read).status_code == 200
    assert officers_api.patch(url, {"place": "The park"}, headers=read).status_code == 200
    assert officers_api.delete(url, headers=read).json()["code"] == "terms_changed"
    refused = officers_api.patch(url, {"day": "2027-05-16"}, headers=read)
    assert (refused.status_code, Event.objects.get().starts_at.day) == (409, 9)

    again = token_of(refused) | {"Idempotency-Key": "tap"}
    for _ in range(2):
        assert officers_api.patch(url, {"day": "2027-05-16"}, headers=again).status_code == 200
    assert Event.objects.get().starts_at.day == 16


@pytest.mark.parametrize("record", ["club", "players", "characters", "classes", "realm/arms"])
def test_a_name_is_not_written_over_unseen(officers_api, record, aria):
    character = CharacterFactory()
    ids = {
        "players": character.player_id,
        "characters": character.pk,
        "classes": character.character_class_id,
        "realm/arms": aria.pk,
    }
    url = f"/api/v1/{record}/" + (f"{ids[record]}/" if record in ids else "")
    read = token_of(officers_api.get(url))
    officers_api.patch(url, {"name": "Finch"})

    refused = officers_api.patch(url, {"name": "Lark"}, headers=read)

    assert "is now “Finch”" in refused.json()["message"]
    assert officers_api.get(url).json()["name"] == "Finch"
