"""What a page promises about the future is what then happens."""

from datetime import timedelta

import pytest
from django.db.models import F

from club.models import Event
from realm.selectors import calendar
from tests.factories import EventFactory
from tests.realm.country.pages import words
from tests.realm.country.test_expeditions import character

WAR_NOTE = "It waits while you are at war with Borea."


@pytest.fixture
def dates(scene):
    """Fills the calendar past the next season, and gives each event's day by its number."""
    first = scene.next_event().starts_at
    for month in range(1, 9):
        EventFactory(starts_at=first + timedelta(days=30 * month), land_play=True)
    return dict(calendar.Dates(scene.realm.clock))


@pytest.fixture
def invaded(scene, dates):
    """Borea's party reaches B2 at the second event."""
    scene.then("[declare_war: {by: Borea, at: B2}]")
    assert scene.realm.live_wars()[0].turn == 2


def panel(pages, at):
    return words(pages.client.get("/realm/map/hex/", {"at": at, "country": pages.country}))


def set_coffers(scene, stones):
    scene.then(f"[override_coffers: {{country: Avalon, stones: {stones}}}]")


def test_the_forecast_includes_what_will_stand_or_be_paid_for_by_then(scene, dates, avalon):
    url = f"/api/v1/realm/countries/{avalon.country}/forecast/"
    today = avalon.client.get(url).json()
    scene.then("""
        - build: {by: Avalon, asset: fort, at: B2}
        - queue_build: {by: Avalon, asset: village, at: B2}
    """)
    page, api = avalon.read("coffers"), avalon.client.get(url).json()
    assert "Upkeep: Fort at B2" in page
    assert "before then −6,250" in page
    assert api["upkeep"] == today["upkeep"]

    before_season = sum(
        " 2030" in day and day[-8:-5] in "JanFebMarAprMay" for day in dates.values()
    )
    scene.then(f"[event: {{times: {before_season}}}]")
    before = scene.realm.countries[avalon.country].coffers
    after = scene.then("[settle: {}]").realm.countries[avalon.country].coffers
    assert f"After the season {after:,}" in page
    assert f"Next season +{after - before:,}" in page
    assert api["expected"]["after"] == after


def test_the_forecast_follows_the_calendar_while_the_realm_stays_the_same(scene, dates, avalon):
    scene.then("[build: {by: Avalon, asset: fort, at: B2}]")
    assert "Upkeep: Fort at B2" in avalon.read("coffers")
    Event.objects.update(starts_at=F("starts_at") + timedelta(days=365))
    assert "Upkeep: Fort at B2" not in avalon.read("coffers")


def test_a_search_that_a_war_will_hold_up_says_so_everywhere(scene, dates, invaded, avalon, office):
    search = {"at": "E1", "leader": character("Robin"), "size": 3}
    quote = words(avalon.quote("search", **search))
    assert "cannot take the hex until the war with Borea is over" in quote
    assert WAR_NOTE in panel(avalon, "E1")
    for page in (quote, avalon.file("search", **search)):
        assert f"{WAR_NOTE} The party should try for the hex at the event of {dates[3]}" in page
        assert f"arrives at the event of {dates[2]}" not in page
    assert "due here: after the war with Borea" in panel(avalon, "E1")
    assert "led by Robin, after the war with Borea" in office.read("/realm/desk/")

    assert scene.then("[event: {}, event: {results: {B2: Avalon}}]").realm.owner("E1") is None
    assert scene.then("[event: {}]").realm.owner("E1") == avalon.country


def test_a_preview_in_the_api_says_why_a_declaration_will_wait(scene, dates, invaded, avalon):
    def note(kind, **fields):
        url, body = f"/api/v1/realm/commands/{kind}/preview/", {"country": avalon.country, **fields}
        return avalon.client.post(url, body, content_type="application/json").json()["note"]

    scene.then("[event: {}]")
    expected = f"{WAR_NOTE} It should arrive at the end of the event of {dates[3]}"
    assert note("move_treasury", to="A2").startswith(expected)
    assert note("build", asset="village", at="B2") == ""


def test_a_move_that_a_war_will_hold_up_is_quoted_for_the_later_event(
    scene, dates, invaded, avalon
):
    scene.then("[event: {}]")
    expected = f"{WAR_NOTE} It should arrive at the end of the event of {dates[3]}"
    assert expected in words(avalon.quote("move_treasury", at="A2"))
    assert expected in avalon.file("move_treasury", at="A2")
    scene.then("[event: {results: {B2: Avalon}}]")
    assert scene.realm.countries[avalon.country].treasury == "A1"
    assert scene.then("[event: {}]").realm.countries[avalon.country].treasury == "A2"


def test_a_queued_search_is_dated_after_its_leader_s_rest(scene, dates, avalon):
    scene.then("[search: {by: Avalon, at: C2, leader: Robin}]")
    assert "Queue a search" in panel(avalon, "D2")
    page = avalon.file("queue_search", at="D2", leader=character("Robin"), size=3)
    assert "it will have to wait. Robin is resting" in page
    assert f"paid for at the end of the event of {dates[2]}" in page
    assert f"try for the hex at the event of {dates[3]}" in page


def test_a_queued_build_that_waits_for_the_season_is_dated_after_it(scene, dates, avalon):
    set_coffers(scene, 0)
    quote = words(avalon.quote("build", at="B2", asset="village", queue="on"))
    after_season = next(turn for turn, day in dates.items() if "Jun" in day)
    assert "it will have to wait. It needs 6,250 stones." in quote
    assert f"paid for at the end of the event of {dates[after_season]}" in quote


def test_a_fort_queued_over_a_coming_tower_points_to_upgrade(scene, avalon):
    scene.then("[build: {by: Avalon, asset: tower, at: B2}]")
    page = avalon.file("build", at="B2", asset="fort", queue="on")
    assert "B2 will have a Tower by then. To make it a Fort, use Upgrade" in page
    assert "Queued: Tower to Fort" in avalon.file("upgrade", at="B2", asset="fort", queue="on")
    assert "will have a Fort by then" in avalon.file("upgrade", at="B2", asset="fort", queue="on")
    assert "Queue: upgrade to a Castle" in panel(avalon, "B2")


def test_an_upgrade_put_before_its_base_is_shown_to_be_lost(scene, avalon):
    avalon.file("build", at="B2", asset="tower", queue="on")
    avalon.file("upgrade", at="B2", asset="fort", queue="on")
    page = avalon.press("Put first")
    assert "it will be given up at" in page
    assert "Only a Tower can be upgraded to a Fort" in page


def test_both_sides_of_a_sale_are_warned_but_the_work_stays_secret(scene, avalon, borea):
    scene.then("[build: {by: Avalon, asset: town, at: B2}]")
    warning, sale = "Your Town there will be lost", {"at": "B2", "to": borea.country, "price": 900}
    assert warning in words(avalon.quote("offer_hex", **sale))
    avalon.file("offer_hex", **sale)
    assert warning in avalon.read()
    (offer,) = scene.realm.offers
    for page in (borea.read(), borea.read("accept_offer", offer=offer)):
        assert "B2 is hills, with nothing built on it. Any building work that is unfinished" in page
        assert "Town" not in page


def test_a_statement_says_how_a_sale_ended(scene, borea):
    scene.then("[give_hex: {by: Avalon, to: Borea, at: B2, price: 900}]")
    assert "Held for Avalon: the price of B2" in borea.read("coffers")
    scene.then("""
        - withdraw: {by: Borea, what: offer}
        - give_hex: {by: Avalon, to: Borea, at: B2, price: 900}
        - event: {}
    """)
    page = borea.read("coffers")
    assert "Held for" not in page
    assert page.count("Paid to Avalon: the price of B2. The sale has gone through") == 1
    assert page.count("held for Avalon and then refunded") == 1


def test_an_invader_s_passage_is_shown_until_it_is_revoked(scene, avalon, borea):
    scene.then("[grant_passage: {by: Avalon, to: Borea}, declare_war: {by: Borea, at: B2}]")
    war, warning = f"/realm/wars/{scene.realm.live_wars()[0].id}/", "Borea still has this passage"
    assert warning in avalon.read()
    assert warning in avalon.read(war)
    assert "still has this passage" not in borea.read(war)
    assert warning not in avalon.press("Revoke")
