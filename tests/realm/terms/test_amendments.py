"""Reviewing, passing, listing and withdrawing amendments."""

import pytest
from rest_framework.test import APIClient

from club.models import Notice, Office
from club.submissions import unseal
from realm.models import Head
from realm.rules.amendments.record import AmendmentStatus
from realm.rules.money import AskForCoin
from realm.rules.reference import Settings
from tests.factories import CharacterFactory, UserFactory
from tests.realm.desk.helpers import url
from tests.realm.terms.pages import CHANGED, Open, amend

VOTE = {"passed_by": "The Council", "reason": "Too <b>cheap"}
REVIEW, PASS = "See what it does", "Pass the amendment"


@pytest.fixture
def api(marshall):
    client = APIClient()
    client.force_login(marshall)
    return client


def give(api, kind, **body):
    return api.post(f"/api/v1/realm/commands/{kind}/", body, format="json")


def test_the_marshall_sees_each_countrys_income_before_anything_changes(scene, office, client):
    review = office("settings").press(REVIEW, hex_income=4000, **VOTE)
    assert "Avalon Income each season: from 20,000 stones to 18,000 stones" in review.words
    assert scene.realm.settings.hex_income == 5000 and not scene.realm.amendments
    for _ in "12":
        review.press(PASS)
    assert scene.realm.settings.hex_income == 4000 and len(scene.realm.amendments) == 1
    listed = Open(client, url("amendments"))
    assert "Income of a hex each season: from 5,000 stones to 4,000 stones" in listed.words
    assert "Passed by: The Council" in listed.words and "Too &lt;b&gt;cheap" in listed.html
    assert "The Council" in Notice.objects.get(topic="rules", link=url("amendments")).text


def test_an_amendment_needs_its_vote_and_must_change_something(scene, office):
    page = office("settings")
    assert page.press(REVIEW, search=1).response.context["form"].errors.keys() == VOTE.keys()
    assert "would change nothing" in page.press(REVIEW, **VOTE).words


def test_it_is_not_passed_if_its_effect_has_changed_since_the_review(scene, office):
    review = office("settings").press(REVIEW, hex_income=4000, **VOTE)
    scene.then("[{override_hex: {at: E1, owner: Borea}}]")
    told = review.press(PASS)
    assert CHANGED in told.words and "Effect on Borea" in told.words
    assert not scene.realm.amendments
    told.press(PASS)
    assert scene.realm.settings.hex_income == 4000


def test_a_value_edited_after_the_review_is_reviewed_again(scene, office):
    review = office("settings").press(REVIEW, search=6000, **VOTE)
    assert "to 7,000 stones" in review.press(PASS, search=7000).words
    assert scene.realm.settings.search == 5000


def test_an_officer_who_plays_is_shown_only_their_own_country(scene, client_for):
    deputy = UserFactory(office=Office.DEPUTY)
    CharacterFactory(player__user=deputy, country=scene.countries["Avalon"])
    page = Open(client_for(deputy), url("settings"))
    for after_event in ("", 3):
        review = page.press(REVIEW, hex_income=1, after_event=after_event, **VOTE)
        assert "Avalon Income" in review.words and "1 other country" in review.words
        assert "Borea" not in review.words


def test_the_review_names_moved_dates_lapses_and_leaders(realm_case, api):
    realm_case("""
        map: |
          h m m m m h h h h h h h h h h h
          ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~
        countries: {Avalon: {land: [A1]}}
        ships: {A2: Avalon caravel}
        steps:
          - search: {by: Avalon, at: E1}
          - sail: {by: Avalon, ship: A2, to: P2}
          - override_absences: {country: Avalon, absences: 3}
    """)
    slower = {"march_points": 3, "ship_points": 1, "lapse_events": 3, "leader_ranks": {"mage": 1}}

    def shown(**when):
        token = give(api, "save_settings/preview", settings=slower, **when)["Terms-Token"]
        return unseal(token)["Effect on Avalon"]

    now, later = shown(), shown(after_event=1)
    assert "party for E1: from campaign event 2 to campaign event 4." in now
    assert "party for E1: from campaign event 2 to campaign event 3." in later
    assert "from campaign event 2 to campaign event 15." in now
    assert "from campaign event 2 to campaign event 4." in later
    assert "from after 3 more campaign events with too few members to now" in now
    assert "lead a search: from Avalon Ranger to Avalon Mage" in now


def test_one_still_to_come_is_listed_and_withdrawn_with_a_reason(scene, office, client):
    amend(office("change_asset", "tower"), cost=9000, after_event=1)
    [amendment] = scene.realm.amendments
    assert "takes effect at the end of campaign event 1" in Open(client, url("amendments")).words
    review = office("change_asset", "tower").press(REVIEW, cost=8000, **VOTE)
    assert "Amendment 1 also sets one of these values" in review.words
    listed = office("withdraw_amendment", amendment).press("Withdraw it", reason="Miscounted")
    assert "never took effect: Miscounted" in listed.words
    assert scene.then("[{event: {}}]").realm.assets["tower"].cost == 12_500


@pytest.mark.parametrize(
    ("page", "name"), [(("settings",), "search"), (("change_asset", "tower"), "cost")]
)
def test_a_trial_of_a_price_can_be_given_its_end_before_it_begins(scene, office, page, name):
    def prices():
        return {"search": scene.realm.settings.search, "cost": scene.realm.assets["tower"].cost}

    today, put_back = prices(), {f"put_back_{name}": "on"}
    assert "back as it is today" not in office(*page).words
    amend(office(*page), after_event=1, **{name: 9000})
    too_soon = office(*page).press(REVIEW, after_event=1, **put_back, **VOTE)
    assert "Choose an event later than campaign event 1" in too_soon.words
    amend(office(*page), after_event=2, **put_back)
    scene.then("[event: {}]")
    assert prices() == today | {name: 9000}
    scene.then("[event: {}]")
    assert prices() == today


def test_the_admin_does_not_call_an_amount_stones(scene, client_for, marshall):
    scene.then("[settings: {coinage: 50000, money_singular: ducat, money_plural: ducats}]")
    scene.run(AskForCoin(country=scene.id("Avalon"), stones=100))
    listed = Open(client_for(marshall), "/admin/realm/coinrequest/").words
    assert "Amount" in listed and "stone" not in listed.lower()


def test_a_dropped_amendment_is_announced_with_its_cause(scene):
    scene.then("""
        - settings: {founding_hexes: 30, after_event: 1}
        - settings: {founding_radius: 2}
        - event: {}
    """)
    assert Notice.objects.filter(text__regex="Amendment 1 was dropped.*room for only 19").exists()
    assert scene.realm.settings.founding_hexes == 13


def test_two_amendments_of_different_terrains_both_hold(scene):
    scene.then("""
        - settings: {terrain_points: {forest: 4}, leader_ranks: {ranger: 3}, after_event: 1}
        - settings: {terrain_points: {hills: 2}, leader_ranks: {ranger: 1, scout: 5}}
        - event: {}
    """)
    settings = scene.realm.settings
    assert settings.terrain_points == {"hills": 2, "forest": 4, "wasteland": 1, "mountains": 3}
    assert settings.leader_ranks == {"ranger": 1}


def test_the_api_passes_lists_and_withdraws_amendments(scene, api):
    whole = api.get("/api/v1/realm/settings/").json()
    give(api, "save_settings", settings={"search": 8000}, after_event=1, **VOTE)
    give(api, "save_settings", settings=whole | {"press_on": 1}, after_event=1)
    third = give(api, "save_settings", settings={"declare_war": 1}, after_event=1).json()["id"]
    assert give(api, "withdraw_amendment", amendment=third).status_code == 200
    settings = scene.then("[{event: {}}]").realm.settings
    assert (settings.search, settings.press_on, settings.declare_war) == (8000, 1, 10_000)
    last, _, first = api.get("/api/v1/realm/amendments/").json()["results"]
    assert (last["status"], first["passed_by"]) == (AmendmentStatus.WITHDRAWN, "The Council")
    assert [(c["old"], c["new"]) for c in first["changes"]] == [("5,000 stones", "8,000 stones")]


def test_amendments_of_an_upgraded_clubs_settings_do_not_undo_each_other(scene):
    Head.objects.update(settings={"search": 6000}, revision="as the first release stored it")
    scene.then("""
        - settings: {march_points: 4, after_event: 1}
        - settings: {lapse_events: 9, after_event: 1}
        - event: {}
    """)
    assert scene.realm.settings == Settings(search=6000, march_points=4, lapse_events=9)


def test_the_review_and_the_notice_name_queued_searches(realm_case, api):
    realm_case("""
        map: h m m h h
        countries: {Avalon: {land: [A1]}}
        steps: [queue_search: {by: Avalon, at: C1}, queue_search: {by: Avalon, at: D1}]
    """)

    def shown(**settings):
        token = give(api, "save_settings/preview", settings=settings)["Terms-Token"]
        return unseal(token)["Effect on Avalon"]

    assert "queued search of C1: from 5,000 stones to 6,000 stones" in shown(search=6000)
    assert "queued search of D1: from campaign event 4 to campaign event 6" in shown(leader_rest=3)
    assert "search of C1: from campaign event 2 to never" in shown(leader_ranks={"mage": 1})
    moved = "queued search of C1: from campaign event 2 to campaign event 3"
    assert moved in shown(march_points=3)
    give(api, "save_settings", settings={"march_points": 3})
    assert moved in Notice.objects.get(text__contains="has moved your dates").text


@pytest.mark.parametrize("sent", [{"leader_ranks": {"bard": 1}}, {"swift_classes": ["bard"]}])
def test_the_api_refuses_a_class_that_the_club_does_not_have(scene, api, sent):
    answer = give(api, "save_settings", settings=sent)
    assert answer.status_code == 400 and "no class with the key “bard”" in answer.text
    assert not scene.realm.amendments
