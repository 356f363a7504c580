import pytest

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
        ("dice=3d6+2", "%2B"),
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
