from datetime import timedelta

import pytest
import time_machine
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from club.models import Character, Event, JournalEntry
from club.viewer import Viewer
from realm.rules.docket import ReportResult
from realm.rules.founding import ProposeLand
from realm.rules.grid import hex_name
from realm.rules.money import AskForCoin
from realm.rules.overrides import OverrideAbsences, OverrideSeason
from realm.rules.records import Outcome
from realm.selectors import battles, sight, todo
from realm.selectors.desk import Desk
from realm.services import schedule

DESK, CLOSING = "/realm/desk/", "/realm/desk/closing/"


def press(client, route, *args):
    return client.post(reverse(f"realm:{route}", args=args), follow=True).text


def report(scene, **outcomes):
    for at in scene.realm.battles:
        scene.run(ReportResult(at=at, outcome=outcomes.get(at, Outcome(postponed=True))))


def desk_of(scene, user):
    viewer = Viewer(user)
    return Desk(sight.visible(viewer), viewer, scene.club)


def test_a_new_club_is_told_what_it_lacks(officer):
    page = officer.get(DESK).text
    for lack in ("no map yet", "no campaign event to come", "Scheduled work has stopped"):
        assert lack in page
    assert "no campaign event to come" in press(officer, "lock", 1)
    schedule.sweep()
    assert "Scheduled work has stopped" not in officer.get(DESK).text


def test_only_officers_reach_the_office(club, client_for, referee):
    client = client_for(referee)
    pages = ("desk", "closing", "charts", "rolled_hexes", "settings", "award_prize", "overrides")
    for page in (*pages, "new_relic", "override_season"):
        assert client.get(reverse(f"realm:{page}")).status_code == 403
    for step in ("lock", "close", "confirm_lapse", "drop_relic", "drop_chart_row"):
        assert client.post(reverse(f"realm:{step}", args=[1])).status_code == 403


def test_the_desk_lists_what_is_declared_and_waiting_then_locks(realm_case, officer, marshall):
    scene = realm_case(
        {
            "map": "h h h h h h h h\n" * 4,
            "countries": {"Avalon": {"land": ["A1", "B1"]}},
            "club_coinage": 50_000,
            "steps": [{"build": {"by": "Avalon", "asset": "tower", "at": "B1"}}],
        }
    )
    scene.enrol("Newland")
    land = tuple(hex_name(column, row) for column in (5, 4, 6, 7) for row in (2, 1, 3, 4))
    scene.file(ProposeLand, "Newland", land=land[:13])
    scene.file(AskForCoin, "Avalon", stones=1200)
    page = officer.get(DESK).text
    assert "Tower at B1, ready at" in page and "1,200 stones in coin" in page
    assert reverse("realm:found", args=[scene.id("Newland")]) in page
    assert [need.action for need in todo.for_officer(desk_of(scene, marshall))][-2:] == [
        "Look at it",
        "Answer",
    ]
    assert "Lock the event before" in press(officer, "close", 1)
    assert "were locked" in press(officer, "lock", 1)
    assert "locked already" in press(officer, "lock", 1)


def test_closing_is_previewed_needs_every_result_and_happens_once(busy, officer, referee):
    assert "needs a result" in press(officer, "close", 2)
    assert "postpone the battles at" in officer.get(CLOSING).text
    assert len(battles.to_referee(busy.realm, Viewer(referee))) == 3
    report(busy, B1=Outcome(bouts=(busy.id("Avalon"),) * 2))
    entries = JournalEntry.objects.count()
    assert "Avalon took B1 from Borea" in officer.get(CLOSING).text
    assert JournalEntry.objects.count() == entries
    press(officer, "close", 2)
    press(officer, "close", 2)
    assert busy.realm.clock.closed == 2 and busy.realm.owner("B1") == busy.id("Avalon")


def test_an_officer_who_plays_sees_no_rivals_secret_and_needs_a_second(
    busy, playing_deputy, client_for, officer
):
    deputy = client_for(playing_deputy)
    report(busy, B1=Outcome(bouts=(busy.id("Avalon"),) * 2))
    page = deputy.get(DESK).text
    assert "may be hidden" in page and "another officer must confirm" in page
    assert "Another officer must confirm" in press(deputy, "close", 2)
    drawn_with = officer.get(DESK).context["desk"].docket[0].row.drawn_with
    confirmation = {"do": "confirm", "turn": 2, "drawn_with": drawn_with, "back": "desk"}
    assert officer.post(reverse("realm:battle", args=["B1"]), confirmation).url == DESK
    seen = deputy.get(DESK).text + deputy.get(CLOSING).text
    assert "Avalon took B1" in seen
    for secret in ("at F1", "of F1", " L1", "Robin", "Bog trolls"):
        assert secret not in seen
    press(deputy, "close", 2)
    assert busy.realm.clock.closed == 2


def test_a_search_with_no_battle_takes_a_stand_in(busy, officer):
    page = reverse("realm:stand_in", args=[2, "L1"])
    assert page in officer.get(DESK).text
    officer.post(page, {"leader": Character.objects.get(name="Finch").pk})
    assert "led by Finch" in officer.get(DESK).text
    assert officer.get(reverse("realm:stand_in", args=[1, "L1"])).status_code == 404
    officer.post(page, {"leader": "nobody"})
    assert officer.get(page).status_code == 404


def test_a_lapse_is_warned_of_and_then_confirmed(realm_case, officer):
    scene = realm_case("{map: h h, countries: {Avalon: {land: [A1]}}}")
    avalon = scene.id("Avalon")
    scene.run(OverrideAbsences(country=avalon, absences=4, reason="Away"))
    assert "has been warned" in officer.get(DESK).text
    assert "can lapse only after 6" in press(officer, "confirm_lapse", avalon)
    scene.run(OverrideAbsences(country=avalon, absences=6, reason="Away"))
    assert "Confirm the lapse" in officer.get(DESK).text
    assert "has lapsed" in press(officer, "confirm_lapse", avalon)


def test_what_is_stuck_is_named(realm_case, marshall):
    scene = realm_case("""
        map: h h m m m
        countries: {Avalon: {land: [A1]}, Borea: {land: [B1], coffers: 0}}
        steps:
          - grant_passage: {by: Borea, to: Avalon, over: land}
          - search: {by: Avalon, at: E1}
          - revoke_passage: {by: Borea, to: Avalon, over: land}
          - lock: {}
    """)
    event = scene.next_event()
    season = event.starts_at.date().replace(month=5, day=25)
    scene.run(OverrideSeason(day=season, reason="For the test"))

    def stuck():
        return " ".join(need.text for need in todo.blockers(desk_of(scene, marshall)))

    assert "Avalon: the party for E1 is blocked" in stuck()
    with time_machine.travel(event.starts_at + timedelta(days=200)):
        assert "is past" in stuck() and "25 May 2030 is waiting" in stuck()
    Event.objects.update(starts_at=event.starts_at + timedelta(days=200))
    assert "cannot be closed until it is paid" in stuck()


@pytest.mark.parametrize("pairs", [1, 6])
def test_the_desk_asks_a_dozen_queries_at_most(realm_case, officer, pairs):
    names = [f"Land{number}" for number in range(2 * pairs)]
    scene = realm_case(
        {
            "map": "h " * len(names),
            "countries": {name: {"land": [hex_name(n + 1, 1)]} for n, name in enumerate(names)},
            "steps": [
                {"declare_war": {"by": names[n], "at": hex_name(n + 2, 1)}}
                for n in range(0, len(names), 2)
            ],
        }
    )
    for _ in ("open", "locked"):
        with CaptureQueriesContext(connection) as queries:
            assert officer.get(DESK).status_code == 200
        assert len(queries) <= 12
        scene.then("[{lock: {}}]")
