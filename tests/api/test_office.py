"""What a Marshall would script, beyond the game's own commands."""

import zipfile
from io import BytesIO

import pytest

from club.models import Country, Reveal
from club.services import links
from tests.factories import CharacterFactory, UserFactory

V1 = "/api/v1/"


def post(client, route, body=None, key=None):
    headers = {"Idempotency-Key": key} if key else {}
    return client.post(f"{V1}{route}/", body or {}, "json", headers=headers)


def test_a_country_is_created_once_with_an_invitation_that_can_be_revoked(api, marshall):
    client = api(marshall)
    made, again = (post(client, "countries", {"name": "Dyfed"}, key="k").json() for _ in range(2))
    assert made == again
    token = made["invitation"]["url"].rstrip("/").rsplit("/", 1)[1]
    assert links.find(token).liaison_for == Country.objects.get(name="Dyfed")

    listed = client.get(f"{V1}links/")
    assert token not in listed.text
    assert client.delete(f"{V1}links/{listed.json()['results'][0]['id']}/").status_code == 204
    assert links.find(token) is None


def test_removing_a_liaison_ends_their_token_and_keeps_their_other_roles(api, marshall):
    liaison = UserFactory(is_referee=True, liaison_for=Country.objects.create(name="Dyfed"))
    theirs = api(liaison)
    changed = api(marshall).patch(f"{V1}accounts/{liaison.pk}/", {"liaison_for": None}, "json")
    assert (changed.json()["liaison_for"], changed.json()["is_referee"]) == (None, True)
    assert theirs.get(f"{V1}me/").status_code == 401
    assert post(api(marshall), f"accounts/{liaison.pk}/reset").status_code == 201


def test_settings_and_classes_are_checked_as_on_their_pages(api, marshall):
    client = api(marshall)
    for wrong in ({"time_zone": "Narnia"}, {"rank_ladder": [9, 5]}, {"credits_per_rank": 0}):
        assert client.patch(f"{V1}club/", wrong, "json").json()["faults"].keys() == wrong.keys()
    club = client.patch(f"{V1}club/", {"rank_ladder": [5, 12]}, "json").json()
    assert (club["rank_ladder"], club["name"]) == ([5, 12], "Test Shire")

    bard = f"{V1}classes/{post(client, 'classes', {'name': 'Skald'}).json()['id']}/"
    assert client.patch(bard, {"casts": True}, "json").json()["key"] == "skald"
    assert client.delete(bard).status_code == 204


@pytest.mark.parametrize("route", ["links", "countries", "classes", "reveals", "backups"])
def test_a_player_does_none_of_it(api, marshall, route):
    body = {"name": "Skald", "invitee": "Me", "country": None, "reason": "Why not"}
    assert post(api(UserFactory()), route, body).status_code == 403


def test_a_reveal_opens_the_coffers_and_is_logged_for_that_rival(api, scene, avalons_deputy):
    client, cymru = api(avalons_deputy), scene.id("Cymru")
    coffers = f"{V1}realm/countries/{cymru}/coffers/"
    assert client.get(coffers).status_code == 404
    assert post(client, "reveals", {"country": cymru, "reason": "They asked"}).status_code == 201
    assert client.get(coffers).status_code == 200
    logs = (api(scene.liaisons[name]).get(f"{V1}reveals/") for name in ("Cymru", "Borea"))
    assert [log.json()["count"] for log in logs] == [1, 0]


def test_history_and_standings_follow_the_closes(api, scene):
    scene.then("- event: {results: {C1: Avalon, E2: {}}}")
    client = api(scene.liaisons["Borea"])
    first = client.get(f"{V1}realm/standings/").json()["results"][0]
    assert (first["name"], first["past"]) == ("Avalon", [5])
    then = client.get(f"{V1}realm/history/1/").json()
    assert {h["at"]: h["owner"] for h in then["holdings"]}["C1"] == scene.id("Avalon")
    assert "Avalon took C1 from Borea." in then["chronicle"]
    assert client.get(f"{V1}realm/history/2/").status_code == 404


def test_a_backup_is_taken_and_for_a_marshall_who_plays_its_download_is_a_reveal(
    api, marshall, settings, tmp_path
):
    settings.DATA_DIR = tmp_path
    CharacterFactory(player__user=marshall, country=Country.objects.create(name="Dyfed"))
    client = api(marshall)
    assert post(client, "backups").status_code == 204
    download = f"backups/{client.get(f'{V1}backups/').json()['results'][0]['name']}/download"
    assert post(client, download).json()["code"] == "reason_needed"
    archive = post(client, download, {"reason": "Off-site copy"}).getvalue()
    assert zipfile.is_zipfile(BytesIO(archive))
    assert Reveal.objects.filter(reason="Off-site copy").exists()
