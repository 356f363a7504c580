import pytest

from club.models import JournalEntry
from realm.rules.command import COMMANDS, Right
from realm.web.api.writing.offered import INTERNAL
from tests.factories import CountryFactory, UserFactory

REALM = "/api/v1/realm"


@pytest.fixture
def give(api):
    """`give(user, "build", status, **fields)` gives a command, and answers with the JSON."""

    def send(user, route, status=200, key=None, /, **fields):
        headers = {"Idempotency-Key": key} if key else {}
        answer = api(user).post(f"{REALM}/commands/{route}/", fields, headers=headers)
        assert answer.status_code == status, answer.content
        return answer.json()

    return send


def test_an_internal_command_has_no_route(api, marshall):
    scheduled = {kind for kind, rule in COMMANDS.items() if rule.right is Right.SCHEDULE}
    assert scheduled <= INTERNAL.keys() <= COMMANDS.keys()
    for kind in INTERNAL:
        assert api(marshall).post(f"{REALM}/commands/{kind}/", {}).status_code == 404, kind


def test_a_filing_is_previewed_for_nothing_and_then_paid_for_once(give, scene):
    liaison, borea = scene.liaisons["Borea"], scene.id("Borea")
    tower = {"country": borea, "asset": "tower", "at": "3,1"}
    preview = give(liaison, "build/preview", **tower)
    assert (preview["cost"], preview["due"], preview["coffers"]) == (12_500, 3, 287_500)
    assert scene.realm.countries[borea].coffers == 300_000

    first, again = (give(liaison, "build", 200, "tap", **tower) for _ in "12")
    assert first == again
    assert scene.realm.works[first["id"]].at == "C1"
    assert scene.realm.countries[borea].coffers == 287_500
    assert give(liaison, "build", 409, "tap", **tower, queue=True)["code"] == "key_reused"


def test_a_refusal_links_to_its_ruling(give, scene):
    gift = {"country": scene.id("Borea"), "to": scene.id("Cymru"), "stones": 75_001}
    for route in ("send_money", "send_money/preview"):
        refusal = give(scene.liaisons["Borea"], route, 409, **gift)
        assert (refusal["code"], refusal["ruling"]) == ("over_transfer_cap", "M5")
        assert refusal["ruling_url"] == "http://testserver/realm/rules/#M5"
        give(scene.liaisons["Avalon"], route, 403, **gift)
        give(None, route, 401, **gift)


@pytest.mark.parametrize(
    ("sent", "fault"),
    [
        ({"at": "the hill"}, "at"),
        ({"via": ["A1", "?"]}, "via.1"),
        ({"via": ["A1"] * 501}, "via"),
        ({"size": 10**30}, "size"),
        ({"country": 10**30}, "country"),
        ({"country": 2**31 - 1}, "country"),
        ({"ship": "\x00"}, "ship"),
        ({"swfit": True}, "swfit"),
        ({"leader": {"name": "Ann", "calling": "ranger", "rank": 9}}, "leader"),
    ],
)
def test_bad_input_names_its_field(give, realm_case, sent, fault):
    scene = realm_case({"map": "h h", "countries": {"Avalon": {"land": ["A1"]}}, "steps": []})
    search = {"country": scene.id("Avalon"), "at": "B1", "leader": scene.people["Avalon Ranger"].pk}
    assert list(give(scene.liaisons["Avalon"], "search", 400, **search | sent)["faults"]) == [fault]


def test_the_club_says_who_a_leader_is(give, realm_case):
    scene = realm_case({"map": "h h", "countries": {"Avalon": {"land": ["A1"]}}, "steps": []})
    liaison, search = scene.liaisons["Avalon"], {"country": scene.id("Avalon"), "at": "B1"}
    refusal = give(liaison, "search", 409, **search, leader=scene.people["Avalon Mage"].pk)
    assert refusal["code"] == "leader_unqualified"
    receipt = give(liaison, "search", **search, leader=scene.people["Avalon Ranger"].pk)
    assert scene.realm.parties[receipt["id"]].leader == scene.person("Avalon Ranger")


def test_an_event_is_refereed_closed_and_corrected(api, give, scene, marshall):
    avalon, borea, cymru = scene.ids(["Avalon", "Borea", "Cymru"])
    referee, won = UserFactory(username="ann", is_referee=True), {"bouts": [avalon, avalon]}
    assert give(referee, "report_result", 409, at="C1", outcome=won)["code"] == "no_such_battle"
    able = api(marshall).get(f"{REALM}/referees/").json()["results"]
    assert [row["id"] for row in able] == [referee.pk, marshall.pk]
    give(marshall, "assign_referee", 400, at="C1", referee=scene.liaisons["Cymru"].pk)
    assert (
        "ann is the referee"
        in give(marshall, "assign_referee", at="C1", referee=referee.pk)["text"]
    )
    fighters = [scene.people["Avalon Mage"].pk]
    side = {"country": avalon, "surcoats": 4, "fighters": fighters}
    give(referee, "record_muster", 400, at="C1", musters=[side | {"override": "Let them"}])
    give(referee, "record_muster", at="C1", musters=[side])
    give(referee, "report_result", at="c1", outcome=won)
    battle = api(referee).get(f"{REALM}/battles/C1/").json()
    assert (battle["outcome"]["winner"], battle["sides"][0]["allies_allowed"]) == (avalon, 4)

    close = {"turn": 1, "results": {"e2": {"winner": cymru}}}
    give(referee, "close_event", 403, **close)
    give(marshall, "close_event", 400, **close, attendance={avalon: 9})
    assert give(marshall, "close_event/preview", 409, turn=1)["code"] == "results_missing"
    give(marshall, "close_event/preview", **close)
    for _ in "12":
        give(marshall, "close_event", **close)
    assert (scene.realm.clock.closed, scene.realm.owner("C1")) == (1, avalon)

    (closed,) = api(marshall).get(f"{REALM}/closes/").json()["results"]
    mended = {"entry": closed["entry"], "results": {"C1": {"bouts": [borea, borea]}}}
    changed = give(marshall, "correct/preview", **mended, reason="Sides swapped")
    assert [battle["at"] for battle in changed["battles"]] == ["C1"]
    give(marshall, "correct", **mended, reason="Sides swapped")
    assert scene.realm.owner("C1") == borea

    assert give(marshall, "lock_event", 409, turn=2)["code"] == "no_event"
    scene.next_event()
    give(marshall, "lock_event", turn=2)
    assert JournalEntry.objects.last().actor == marshall


def test_a_map_is_put_and_a_country_founded_under_the_clubs_name_for_it(api, give, marshall):
    land = [f"{column}{row}" for column in "BAC" for row in (3, 1, 2, 4, 5)]
    drawn = {"stagger": "even_columns", "terrain": dict.fromkeys(land, "hills")}
    assert api(marshall).put(f"{REALM}/map/", drawn | {"labels": {"Z9": "?"}}).status_code == 400
    saved = api(marshall).put(f"{REALM}/map/", drawn | {"labels": {"0101": "Tor"}}).json()
    assert saved == drawn | {"labels": {"A1": "Tor"}, "regions": {}}

    founding = {"country": CountryFactory(name="Dun").pk, "land": land[:13]}
    give(marshall, "found", 400, **founding, name="Other")
    give(marshall, "found", **founding)
    (country,) = api(marshall).get(f"{REALM}/countries/").json()["results"]
    assert (country["name"], country["capitol"], country["coffers"]) == ("Dun", "B3", 75_000)


def test_settings_that_are_left_out_stay_as_they_are(give, scene, marshall):
    figures = {"terrain_points": {"forest": 4}, "leader_ranks": {"monk": 2}, "founding_hexes": 7}
    give(marshall, "save_settings", settings=figures)
    give(marshall, "save_settings", settings={"lock_days": 5})
    settings = scene.realm.settings
    assert (settings.founding_hexes, settings.leader_ranks) == (7, {"monk": 2})
    assert settings.terrain_points == {"hills": 1, "wasteland": 1, "forest": 4, "mountains": 3}
    assert (scene.realm.settings.lock_days, scene.realm.settings.coinage) == (5, 100_000)


def test_a_preview_does_not_pretend_to_know_the_dice(give, scene, marshall):
    preview = give(marshall, "roll_contents/preview", at="F2")
    assert preview["text"] == "The dice would be rolled for F2."


def test_a_result_that_arrives_late_replaces_nothing(api, scene, marshall):
    client, (avalon, borea) = api(marshall), scene.ids(["Avalon", "Borea"])
    seen = client.get(f"{REALM}/battles/C1/").json()["result_version"]

    def report(winner, query):
        result = {"at": "C1", "outcome": {"bouts": [winner, winner]}}
        return client.post(f"{REALM}/commands/report_result/?{query}", result).json().get("code")

    assert report(avalon, "turn=2") == "wrong_event"
    assert report(avalon, f"turn=1&result_seen={seen}") is None
    assert report(borea, f"turn=1&result_seen={seen}") == "result_changed"
    assert scene.realm.battles["C1"].outcome.winner == avalon


def test_a_liaison_changes_the_arms_and_an_officer_the_name(api, scene, marshall):
    url, liaison = f"{REALM}/arms/{scene.id('Borea')}/", api(scene.liaisons["Borea"])
    assert liaison.patch(url, {"emblem": "crown"}).json()["emblem"] == "crown"
    assert liaison.patch(url, {"name": "Boreas"}).status_code == 403
    api(marshall).patch(url, {"name": "Boreas"})
    assert scene.realm.name(scene.id("Borea")) == "Boreas"
