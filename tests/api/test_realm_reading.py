import re

import pytest

from club.models import Club, MapAudience
from realm.rules.docket import AssignReferee
from tests.factories import UserFactory

REALM = "/api/v1/realm"
BOOKS = ("coffers", "statement", "forecast", "travel", "leaders")


def everything(client):
    """The body of each list and page of the realm that this client is served."""
    links = client.get("/api/v1/").json()["resources"]
    answers = {name: client.get(url) for name, url in links.items() if name.startswith("realm/")}
    assert {answer.status_code for answer in answers.values()} <= {200, 401, 403}
    return {
        name.removeprefix("realm/"): answer.json().get("results", answer.json())
        for name, answer in answers.items()
        if answer.status_code == 200
    }


def test_a_liaison_reads_their_own_books(api, scene):
    client = api(scene.liaisons["Cymru"])
    coffers, statement, forecast, travel, leaders = (
        client.get(f"{REALM}/countries/{scene.id('Cymru')}/{book}/").json() for book in BOOKS
    )
    balance = 987_654 - 5_000 - 12_500
    assert (coffers["coffers"], coffers["may_send"]) == (balance, balance // 4)
    assert [line["change"] for line in statement["results"]] == [-12_500, -5_000, 987_654]
    assert forecast["after"] - balance == 3 * 5_000 + 5_000 + 5_000 - 2 * 5_000
    assert {"at": "F2", "points": 1, "events": 1, "swift_events": 1} in travel["results"]
    assert [(row["person"]["name"], row["refusal"]) for row in leaders["results"]] == [
        ("Cymru Ranger", None)
    ]
    read = everything(client)
    assert [(work["at"], work["due"]) for work in read["works"]] == [("F1", 2)]
    assert [battle["title"] for battle in read["battles"]] == ["Land Search at E2"]
    assert (read["clock"]["current"], read["clock"]["filing"]) == (1, 2)
    assert read["contents"] == []


@pytest.mark.parametrize("officer", [False, True])
def test_a_rival_finds_none_of_a_countrys_secrets(api, scene, avalons_deputy, officer):
    client, cymru = api(avalons_deputy if officer else scene.liaisons["Avalon"]), scene.id("Cymru")
    read = everything(client)
    rival = next(country for country in read["countries"] if country["id"] == cymru)
    assert not {"coffers", "treasury"} & rival.keys()
    assert [work["country"] for work in read["works"]] == [scene.id("Avalon")]
    assert read["parties"] == read["voyages"] == read["passages"] == read["contents"] == []
    assert [battle["at"] for battle in read["battles"]] == ["C1"]
    del read["map"], read["hexes"]
    read.pop("charts", None)
    for secret in ("E2", "F3", "Wyverns", "970154", "987", scene.realm.seed):
        assert not re.search(rf"\b{secret}\b", re.sub(r"T[\d:.]+", "", str(read)))

    work = next(work.id for work in scene.realm.works.values() if work.country == cymru)
    missing = client.get(f"{REALM}/works/none/")
    books = (f"countries/{cymru}/{book}" for book in BOOKS)
    for route in (f"works/{work}", "battles/E2", "contents/E2", *books):
        answer = client.get(f"{REALM}/{route}/")
        assert (answer.status_code, answer.json()) == (404, missing.json())


def test_the_marshall_reads_all_but_the_seed(api, scene, marshall):
    read = everything(api(marshall))
    assert [contents["monsters"] for contents in read["contents"]] == ["Wyverns"]
    assert [country["treasury"] for country in read["countries"]] == ["A1", "D1", "G2"]
    assert read["journal"][-1]["kind"] == "realm.open_realm"
    assert scene.realm.seed not in str(read)


def test_a_referee_reads_their_battle_and_not_the_map(api, scene):
    referee = UserFactory(is_referee=True)
    scene.run(AssignReferee(at="E2", referee=referee.pk))
    read = everything(api(referee))
    assert [side["paid_for"] for battle in read["battles"] for side in battle["sides"]] == [3]
    assert [(c["monsters"], "dice" in c) for c in read["contents"]] == [("Wyverns", False)]
    assert not {"map", "hexes", "wars", "parties", "ships", "countries", "chronicle"} & read.keys()


def test_a_visitor_sees_the_war_only_if_the_club_shows_everyone_its_map(api, scene):
    assert everything(api(None)) == {}
    Club.objects.update(map_audience=MapAudience.EVERYONE)
    read = everything(api(None))
    (war,) = read["wars"]
    assert (war["target"], war["stage"]) == ("C1", "field")
    assert "Avalon" in api(None).get(f"{REALM}/wars/{war['id']}/story/").text
    assert "coffers" not in str(read["countries"])


@pytest.mark.parametrize("spelling", ["G2", "g2", "0702", "7,2"])
def test_a_hex_is_found_by_any_spelling(api, scene, spelling):
    found = api(scene.liaisons["Avalon"]).get(f"{REALM}/hexes/{spelling}/").json()
    assert (found["at"], found["owner"], found["structure"]) == ("G2", scene.id("Cymru"), "castle")
