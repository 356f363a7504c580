"""The settings form, and the figures that no case can show."""

from datetime import UTC, date, datetime

import pytest
from django.urls import reverse

from club.models import Character, Club, Event, JournalEntry
from club.viewer import Viewer
from realm.rules import lapse, ships
from realm.rules.catalogue import SaveSettings
from realm.rules.figures import FIGURES
from realm.rules.reference import RULEBOOK
from realm.rules.searches import Search
from realm.selectors import facts, previews, sight
from realm.services import schedule
from tests.club.helpers import refused
from tests.realm.terms.pages import Open, amend

QUARTERS = ("02-25", "05-25", "08-25", "11-25")


def noon(day):
    return datetime.fromisoformat(f"{day}T12:00").replace(tzinfo=UTC)


@pytest.fixture
def scene(realm_case):
    return realm_case("{map: h h, countries: {Avalon: {land: [A1]}}}", start=noon("2030-01-01"))


@pytest.fixture
def form(scene, client_for):
    return Open(client_for(scene.marshall), reverse("realm:settings"))


def test_every_setting_is_described():
    assert FIGURES.keys() == vars(RULEBOOK).keys()


@pytest.mark.parametrize(
    ("changed_on", "dates", "paid"),
    [
        ("2030-05-26", ("06-01", "12-01"), "2030-05-25 2030-12-01 2031-06-01"),
        ("2030-11-10", ("05-01", "11-01"), "2030-05-25 2030-11-01 2031-05-01"),
        ("2030-06-10", QUARTERS, "2030-05-25 2030-08-25 2030-11-25 2031-02-25 2031-05-25"),
        ("2030-09-10", QUARTERS, "2030-05-25 2030-11-25 2031-02-25 2031-05-25"),
        ("2030-06-10", ("05-25",), "2030-05-25 2031-05-25"),
        ("2030-04-10", ("03-01", "09-01"), "2030-09-01 2031-03-01"),
    ],
    ids=["a week later", "earlier and past", "quarterly", "quarter past", "yearly", "first season"],
)
def test_new_dates_neither_skip_a_season_nor_pay_one_twice(scene, changed_on, dates, paid):
    Event.objects.all().delete()
    schedule.sweep(noon(changed_on))
    settings = RULEBOOK.changed(season_dates=dates)
    scene.run(SaveSettings(settings=settings, day=date.fromisoformat(changed_on)))
    schedule.sweep(noon("2031-06-15"))
    settled = JournalEntry.objects.filter(kind="realm.settle_season").order_by("pk")
    assert [entry.payload["day"] for entry in settled] == paid.split()
    assert scene.realm.countries[scene.id("Avalon")].coffers == 75_000 + 5_000 * len(settled)


def test_new_dates_do_not_skip_the_first_season_of_a_club_that_has_begun_to_play(scene):
    scene.then("[event: {}]")
    settings = RULEBOOK.changed(season_dates=("05-01", "11-01"))
    scene.run(SaveSettings(settings=settings, day=date(2030, 5, 10)))
    assert scene.realm.clock.next_season == date(2030, 5, 1)


def test_a_country_lapses_and_a_ship_sails_by_the_clubs_figures(scene):
    realm = scene.realm.draft(settings=RULEBOOK.changed(lapse_events=1, lapse_members=4))
    avalon = scene.id("Avalon")
    lapse.count_absences(realm, {avalon: 3})
    lapse.ConfirmLapse(country=avalon).apply(realm)
    assert realm.countries[avalon].lapsed
    assert ships.legs(RULEBOOK.changed(ship_points=5), 11) == 3


def test_the_form_changes_only_what_was_typed(scene, form):
    amend(
        form,
        season_dates="1st March, Jun 1 and 1 sep",
        terrain_points_forest="4",
        leader_ranks_scout="",
        leader_ranks_monk="2",
        swift_classes_monk="on",
        money_plural="gold",
    )
    assert scene.realm.settings == RULEBOOK.changed(
        season_dates=("03-01", "06-01", "09-01"),
        terrain_points={"forest": 4},
        leader_ranks={"ranger": 3, "monk": 2},
        swift_classes=("druid", "hunter", "monk", "ranger"),
        money_plural="gold",
    )


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"founding_radius": "1"}, "room for only 7 hexes within 1 of a Capitol"),
        ({"season_dates": "29 February"}, "is not a day that every year has"),
        ({"leader_ranks_ranger": "", "leader_ranks_scout": ""}, "nobody could search"),
    ],
)
def test_the_form_says_why_a_value_would_break_the_game(scene, form, typed, cause):
    page = form.press("See what it does", passed_by="The Council", reason="A vote", **typed)
    assert cause in page.words and 'class="setting-group" open' in page.html
    assert scene.realm.settings == RULEBOOK


def test_the_search_form_offers_leaders_that_can_be_borrowed(realm_case, client_for):
    scene = realm_case(
        """{map: h h h, countries: {Avalon: {land: [A1]}, Borea: {land: [C1]}},
        people: {Wren: Borea monk 2},
        steps: [settings: {leader_ranks: {monk: 2}, borrowed_leaders: true, basic_party: 5}]}"""
    )
    address = reverse("realm:search", args=[scene.id("Avalon")])
    page = Open(client_for(scene.liaisons["Avalon"]), address)
    assert "Wren, rank 2 Monk (borrowed)" in page.words and "Avalon Ranger" not in page.words
    assert page.form("Send the party")[1]["size"] in ("5", ["5"])


def test_only_filing_tells_that_another_countrys_leader_is_resting(realm_case, client_for):
    scene = realm_case("""
        map: h h h h
        countries: {Avalon: {land: [A1]}, Borea: {land: [D1]}}
        people: {Wren: Borea scout 5}
        steps:
          - settings: {borrowed_leaders: true}
          - search: {by: Borea, at: C1, leader: Wren}
          - event: {}
    """)

    def panel(name):
        return Open(client_for(scene.liaisons[name]), reverse("realm:hex") + "?at=B1").words

    assert "Wren is resting" in panel("Borea")
    assert "Wren, a rank 5 Scout, can lead" in panel("Avalon")
    [wren] = facts.people(Character.objects.filter(name="Wren"), Club.current())
    search = Search(country=scene.id("Avalon"), at="B1", leader=wren)
    assert previews.preview(search, Viewer(scene.liaisons["Avalon"])).receipt.due == 2
    assert not sight.of_country(scene.id("Avalon")).rests
    with refused("leader_resting"):
        scene.run(search)
