import pytest
from django.core.cache import cache
from rest_framework.throttling import SimpleRateThrottle

from tests.factories import UserFactory

API = "/api/v1/tabletop/"


def test_suits_are_listed_unpaged_before_set_up(db, client):
    suits = {suit["name"]: suit for suit in client.get(f"{API}suits/").json()}
    assert len(suits) == 26
    assert [suits["Light/5a"][key] for key in ("weight", "price", "average_apv")] == [48.2, 782, 5]


def test_odds_are_given_before_set_up(db, client):
    outcomes = client.get(f"{API}odds/?dice=3d6%2B2").json()["outcomes"]
    assert list(outcomes) == [str(total) for total in range(5, 21)]
    assert outcomes["12"] == 27 / 216


@pytest.mark.parametrize(
    ("query", "read_as", "lowest", "highest", "chance_of_each"),
    [
        ("1d3", "1d3", 1, 3, 1 / 3),
        ("d100", "1d100", 1, 100, 1 / 100),
        ("2d6-1", "2d6-1", 1, 11, 1 / 36),
        ("3d6+2", "3d6+2", 5, 20, 1 / 216),
        ("1%20+%20d6+D4", "1d6+1d4+1", 3, 11, 1 / 24),
    ],
)
def test_dice_are_read_even_if_a_plus_arrives_as_a_space(
    db, client, query, read_as, lowest, highest, chance_of_each
):
    reply = client.get(f"{API}odds/?dice={query}").json()
    first, *_, last = reply["outcomes"].items()
    assert reply["dice"] == read_as
    assert (first, last) == ((str(lowest), chance_of_each), (str(highest), chance_of_each))


def test_suits_and_odds_share_a_limit_apart_from_a_visitors_usual_one(db, client, monkeypatch):
    rates = {"anon": "1/day", "user": "1/day", "tabletop": "3/day"}
    monkeypatch.setattr(SimpleRateThrottle, "THROTTLE_RATES", rates)
    cache.clear()
    routes = ["odds/?dice=d6", "suits/"] * 2
    assert [client.get(API + route).status_code for route in routes] == [200, 200, 200, 429]


def test_the_largest_legal_pool_is_answered(db, client):
    outcomes = client.get(f"{API}odds/", {"dice": "100d100"}).json()["outcomes"]
    assert (len(outcomes), outcomes["100"]) == (9901, 1e-200)
    assert sum(outcomes.values()) == pytest.approx(1)


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("", "required"),
        ("dice=101d6", "100 dice"),
        ("dice=100d6%2B1d6", "100 dice"),
        ("dice=1d101", "100 sides"),
        ("dice=3d6%2B", "like 3d6+2"),
        ("dice=junk", "like 3d6+2"),
        ("dice=60d6+41d6", "100 dice"),
        ("dice=%00", "Null"),
        ("dice=" + "9" * 5000, "200 characters"),
    ],
    ids=lambda value: value[:20],
)
def test_bad_dice_are_refused_with_the_cause(db, client, query, cause):
    response = client.get(f"{API}odds/?{query}")
    assert (response.status_code, cause in response.text) == (400, True)


def test_a_fight_can_be_played_and_undone(browser):
    def post(route, **body):
        return browser.post(API + route, body, "application/json").json()

    sheet = f"sheets/{post('sheets/', name='Ford', game='harnmaster')['uid']}/"
    assert (
        "wound"
        in post(f"{sheet}begin/", action="add-fighter", inputs={"name": "Guard"})["actions"]["1"]
    )
    asked = post(f"{sheet}begin/", action="wound", who=1, inputs={"code": "S2"})["question"]
    assert (asked["dice"], asked["odds"]["Falls unconscious"]) == ("2d6", 1 / 36)
    after = post(f"{sheet}answer/", step=asked["step"], position=asked["position"], answer="12")
    assert (after["question"], after["state"]["people"][0]["condition"]) == (None, "unconscious")
    assert "condition" not in post(f"{sheet}undo/", step=2)["state"]["people"][0]
    assert [step["undone"] for step in browser.get(f"{API}{sheet}log/").json()["results"]] == [
        True,
        False,
    ]


@pytest.mark.parametrize(
    "body",
    [
        {"action": "fly"},
        {"action": "attack"},
        {"action": "fall", "who": 9},
        {"action": "fall", "who": 1, "inputs": {"feet": [1]}},
        {"action": "fall", "who": 1, "inputs": {"wings": 2}},
        {"action": "pack-other", "who": 1, "inputs": {"item": "x", "weight": {"a": 1}}},
    ],
)
def test_a_bad_action_changes_nothing(browser, fight, body):
    response = browser.post(f"{API}sheets/{fight.uid}/begin/", body, "application/json")
    assert (400 <= response.status_code < 500, fight.steps.count()) == (True, 1)


def test_sheets_are_their_owners_alone(fight, client_for):
    other = client_for(UserFactory())
    assert other.get(f"{API}sheets/").json()["results"] == []
    assert other.delete(f"{API}sheets/{fight.uid}/").status_code == 404
    assert client_for(None).get(f"{API}sheets/").status_code == 401
