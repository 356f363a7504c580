"""The land game on an event's page, and how it follows the calendar."""

import re
from datetime import datetime, time, timedelta

import pytest
from django.urls import reverse
from django.utils import timezone

from club import attendance
from club.events import replies
from club.models import Character, Club, Event, JournalEntry, MapAudience
from club.notices.selectors import inbox
from club.services import calendar as events
from club.viewer import SYSTEM, Viewer
from realm.models import ChronicleLine, LandEvent
from realm.rules.corrections import Correct
from realm.rules.muster import RecordMuster
from realm.rules.records import Muster
from realm.rules.unlocking import UnlockEvent
from realm.selectors import audit, calendar, event_battles, facts, fighters
from realm.services import battle_plans
from realm.services.schedule import sweep
from realm.storage import store
from tests.club.helpers import form_in, refused, send
from tests.factories import CharacterFactory, EventFactory, UserFactory

SMALL = "{map: h h h, countries: {Avalon: {land: [A1, B1]}, Borea: {land: [C1]}}}"


def member_of(scene, name):
    return CharacterFactory(player__user=UserFactory(), country_id=scene.id(name)).player.user


def told(user):
    return [notice.text for notice in inbox(Viewer(user), Club.current()).filter(topic="muster")]


def page(client, event):
    return client.get(reverse("club:event", args=[event.pk]))


def hexes_listed(user, event):
    return {row.at for row in event_battles.listed(Viewer(user), Club.current(), event)}


def test_a_member_knows_of_their_own_countrys_battle_and_others_follow_the_map(busy):
    event, defender = calendar.current_event(), member_of(busy, "Borea")
    assert told(defender)[0].startswith("Borea needs you on ")
    assert told(defender)[0].endswith(": Siege at B1, against Avalon.")
    assert hexes_listed(defender, event) == {"B1"}
    Club.objects.update(map_audience=MapAudience.MEMBERS)
    assert hexes_listed(defender, event) == {"B1", "I1"}


def test_a_search_is_secret_until_its_liaison_calls_the_members(busy, client_for, playing_deputy):
    event, member = calendar.current_event(), member_of(busy, "Cymru")
    battle_plans.set_time(SYSTEM, event, "F1", start=time(14))
    assert not re.search(r"\bF1\b", page(client_for(member), event).text + str(told(member)))
    with refused("no_such_battle"):
        battle_plans.call_members(Viewer(busy.liaisons["Avalon"]), event, "F1")
    with refused("no_such_battle"):
        battle_plans.set_time(Viewer(playing_deputy), event, "F1", start=time(15))
    liaison = client_for(busy.liaisons["Cymru"])
    send(liaison, form_in(page(liaison, event), "Call the members"))
    assert told(member)[0].endswith("at 14:00: Land Search at F1.")
    assert hexes_listed(member, event) == {"F1", "I1"}
    assert "F1" not in hexes_listed(playing_deputy, event)


def test_the_home_of_a_caster_who_is_wanted_today_makes_twelve_queries(
    busy, client_for, django_assert_max_num_queries
):
    event = calendar.current_event()
    mage = CharacterFactory(calling="mage", player__user=UserFactory(), country_id=busy.id("Cymru"))
    battle_plans.call_members(Viewer(busy.liaisons["Cymru"]), event, "F1")
    Event.objects.filter(pk=event.pk).update(starts_at=timezone.now())
    Club.objects.update(oldest_valid_waiver=1)
    client = client_for(mage.player.user)
    client.get("/")
    with django_assert_max_num_queries(12):
        home = client.get("/").text
    assert all(words in home for words in ("Land Search at F1", "Not checked in", "Magic points"))
    EventFactory(starts_at=timezone.now() - timedelta(days=3))  # The battles pass to this one.
    assert "You are wanted" not in client.get("/").text


def test_members_are_told_when_their_battle_is_called_off(busy):
    defender = member_of(busy, "Borea")
    busy.then("[{cease: {by: Avalon}}]")
    assert told(defender)[0] == "Siege at B1 has been called off."


def test_each_side_is_shown_the_allies_that_its_own_replies_allow(busy, club):
    event, allies = calendar.current_event(), {}
    for name in ("Avalon", "Avalon", "Borea"):
        replies.reply(Viewer(member_of(busy, name)), event, answer="going")
    for name in ("Avalon", "Borea"):
        (own,) = event_battles.strengths(Viewer(busy.liaisons[name]), club, event)
        (allies[name],) = own.allies
    assert allies["Avalon"] == "Siege at B1: 2 in surcoats could bring 2 allies."
    assert allies["Borea"].startswith("Siege at B1: one ally for each attacker beyond your 1")


def test_a_country_with_no_battle_is_shown_the_allies_that_the_club_allows(realm_case, club):
    scene = realm_case(SMALL)
    scene.then("[{settings: {allies_per_surcoat: 3}}]")
    event = scene.next_event()
    replies.reply(Viewer(member_of(scene, "Avalon")), event, answer="going")
    (own,) = event_battles.strengths(Viewer(scene.liaisons["Avalon"]), club, event)
    assert own.allies == ["In an attack, 1 in surcoats could bring 3 allies."]


def test_at_a_campout_one_land_event_a_day_is_checked_by_day(busy, club):
    Event.objects.filter(pk=calendar.current_event().pk).update(days=2)
    event, robin = calendar.current_event(), Character.objects.get(name="Robin")
    first, second = event.dates(club.zone)
    ally = facts.person(robin.pk, club)
    side = Muster(country=busy.id("Avalon"), surcoats=2, allies=1, fighters=(ally,))
    busy.run(RecordMuster(at="B1", musters=(side,)))

    def flags_with_the_siege_on(day):
        battle_plans.set_time(SYSTEM, event, "B1", day=day, start=time(15))
        return fighters.flags(store.load(), fighters.turnout(event)).get("B1", [])

    assert "It must be on another day" in flags_with_the_siege_on(first)[0]
    battle_plans.set_time(SYSTEM, event, "F1", day=first, start=time(11))
    assert "The limit is one a day" in flags_with_the_siege_on(first)[0]
    attendance.check_in(SYSTEM, event, robin, day=first)
    assert flags_with_the_siege_on(second) == []
    attendance.check_in(SYSTEM, event, CharacterFactory(), day=second)
    assert flags_with_the_siege_on(second) == ["Robin has not checked in."]


@pytest.mark.parametrize("change", ["remove", "untick", "move"])
def test_taking_the_battles_from_their_event_warns_and_tells(busy, officer, club, change):
    event, defender = calendar.current_event(), member_of(busy, "Borea")
    later = EventFactory(starts_at=event.starts_at + timedelta(days=3))
    old, new = (calendar.day_of(each, club.zone) for each in (event, later))
    story = ChronicleLine.objects.filter(text__startswith="The siege of B1 follows")
    story.update(text=f"The siege of B1 follows at the event of {old}.")
    if change == "remove":
        form = form_in(page(officer, event), "Remove")
    else:
        form = form_in(officer.get(reverse("club:change_event", args=[event.pk])), "Save")
        if change == "untick":
            del form.fields["land_play"]
        else:
            form.fields["day"] = later.starts_at.date() + timedelta(days=2)
    asked = send(officer, form)
    assert "This battle moves: Siege at B1 (Avalon against Borea)." in asked.text
    assert calendar.current_event() == event and old in story.get().text
    send(officer, form_in(asked, "Go ahead"))
    assert calendar.current_event() == later and new in story.get().text
    assert told(defender)[0] == f"Siege at B1 has moved to the event of {new}."


def test_the_warning_hides_a_rivals_search_from_an_officer_who_plays(busy, playing_deputy):
    warnings = events.set_rained_out(Viewer(playing_deputy), calendar.current_event(), True)
    assert "B1" in str(warnings) and "F1" not in str(warnings)


def test_an_empty_lock_is_undone_and_locks_again_when_it_is_due(realm_case, officer):
    scene = realm_case(SMALL)
    real = scene.then("[{build: {by: Avalon, asset: tower, at: B1}}]").next_event()
    mistake = EventFactory(starts_at=real.starts_at - timedelta(days=7))
    sweep(mistake.starts_at)
    assert store.load().clock.locked
    send(officer, form_in(page(officer, mistake), "Remove"))
    send(officer, form_in(officer.get(reverse("realm:desk")), "Undo the lock"))
    sweep(mistake.starts_at + timedelta(minutes=1))
    assert not store.load().clock.locked
    sweep(real.starts_at)
    assert store.load().clock.locked
    assert audit.faults() == []
    build = JournalEntry.objects.get(kind="realm.build")
    scene.run(Correct(entry=build.uid, strike=True, reason="A mistake"))
    assert (store.load().works, store.load().clock.locked, audit.faults()) == ({}, True, [])


def test_a_lock_at_which_a_ship_arrived_cannot_be_undone(realm_case, marshall, client_for):
    scene = realm_case("""
        map: |
          h h h
          ~ ~ ~
        countries: {Avalon: {land: [A1]}}
        ships: {A2: Avalon caravel}
        steps: [sail: {by: Avalon, ship: A2, to: C2}, lock: {}]
    """)
    assert not scene.realm.voyages and scene.realm.ship_at("C2")
    assert "Undo the lock" not in client_for(marshall).get(reverse("realm:desk")).text
    with refused("lock_in_use"):
        scene.run(UnlockEvent(turn=1))
    scene.then("[event: {}, lock: {}]").run(UnlockEvent(turn=2))
    assert not scene.realm.clock.locked


@pytest.mark.parametrize(
    ("settings", "closed", "locks"),
    [
        ({"lock_weekday": 4}, "03-01 03:40", "03-07 20:00"),
        ({"lock_weekday": 7, "lock_hour": 9}, "03-01 03:40", "03-10 09:00"),
        ({"lock_weekday": 7, "lock_hour": 13}, "03-01 03:40", "03-03 13:00"),
        ({"lock_hours_before": 48}, "03-01 03:40", "03-08 12:00"),
        ({"lock_weekday": 1}, "03-05 18:00", "03-08 18:00"),
        ({}, "03-01 03:40", "03-04 03:40"),
    ],
)
def test_the_deadline_is_a_weekday_or_a_time_before_the_event(
    realm_case, club, settings, closed, locks
):
    """The event is at noon on Sunday 10 March 2030, the day that the clocks go forward."""

    def moment(text):
        return datetime.fromisoformat(f"2030-{text}").replace(tzinfo=club.zone)

    realm = realm_case(SMALL).then("[{event: {}}]").realm
    realm = realm.draft(settings=realm.settings.changed(**settings))
    LandEvent.objects.filter(turn=1).update(closed_at=moment(closed))
    assert calendar.lock_time(realm, moment("03-10 12:00"), club) == moment(locks)
