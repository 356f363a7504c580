"""Refusals that no step of a case can meet, since its verbs take events and seasons in turn."""

from dataclasses import replace
from datetime import date
from unittest.mock import patch

import pytest

from club.models import Event, JournalEntry
from club.refusals import Refusal
from club.viewer import SYSTEM
from realm.rules import editions
from realm.rules.atlas import SetMap
from realm.rules.building import LONGEST_QUEUE, Build, WithdrawWork
from realm.rules.corrections import Correct
from realm.rules.grid import Grid, Stagger, Terrain
from realm.rules.money import SendMoney
from realm.rules.seasons import SettleSeason
from realm.rules.turn import CloseEvent, LockEvent
from realm.rules.unlocking import UnlockEvent
from realm.selectors import corrections
from realm.services import commands, land_events, map_changes
from realm.storage import store

ATTEMPTS = {}
"""Each attempt, and the code that must refuse it. test_cases.py counts these codes as tested."""


def refused_as(code):
    """Marks a function that prepares a scene and returns the action that must be refused."""

    def register(attempt):
        ATTEMPTS[attempt] = code
        return attempt

    return register


@pytest.fixture
def scene(realm_case):
    return realm_case("{map: h h h, countries: {Avalon: {land: [A1, B1]}, Borea: {land: [C1]}}}")


def code_of(action, *args, **options):
    with pytest.raises(Refusal) as refused:
        action(*args, **options)
    return refused.value.code


def closing(scene):
    return CloseEvent(turn=1, event=scene.next_event().pk, day=date(2030, 5, 25))


def tower(scene):
    return Build(country=scene.id("Avalon"), asset="tower", at="B1")


@refused_as("wrong_event")
def locking_out_of_turn(scene):
    return lambda: scene.run(LockEvent(turn=2))


@refused_as("not_locked")
def closing_before_locking(scene):
    return lambda: scene.run(closing(scene))


@refused_as("event_locked")
def locking_twice(scene):
    scene.run(LockEvent(turn=1))
    return lambda: scene.run(LockEvent(turn=1))


@refused_as("lock_in_use")
def undoing_a_lock_during_a_war(scene):
    scene.then("[{declare_war: {by: Avalon, at: C1}}]")
    scene.run(LockEvent(turn=1))
    return lambda: scene.run(UnlockEvent(turn=1))


@refused_as("season_first")
def closing_before_the_season_is_settled(scene):
    close = closing(scene)
    scene.run(LockEvent(turn=1))
    return lambda: scene.run(close)


@refused_as("no_event")
def locking_with_no_event_on_the_calendar(scene):
    Event.objects.update(cancelled=True)
    return lambda: land_events.lock(SYSTEM, 1)


@refused_as("not_due")
def settling_a_later_season(scene):
    return lambda: commands.execute(SettleSeason(day=date(2030, 11, 25)), SYSTEM)


@refused_as("bad_amount")
def sending_stones_given_in_words(scene):
    return lambda: scene.file(SendMoney, "Avalon", to=scene.id("Borea"), stones="ten")


@refused_as("queue_full")
def adding_to_a_full_queue(scene):
    coast = replace(scene.realm.grid, terrain={**scene.realm.grid.terrain, "A2": Terrain.SEA})
    map_changes.adopt(coast, SYSTEM, approval="The council")
    frigate = Build(country=scene.id("Avalon"), asset="frigate", at="A2", queue=True)
    for _ in range(LONGEST_QUEUE):
        scene.run(frigate, "Avalon")
    return lambda: scene.run(frigate, "Avalon")


@refused_as("map_in_use")
def changing_the_stagger_of_a_map_with_countries(scene):
    version = store.save_map(Grid(scene.realm.grid.terrain, stagger=Stagger.ODD_ROWS))
    return lambda: scene.run(SetMap(version=version))


@refused_as("not_allowed")
def filing_for_another_country(scene):
    return lambda: scene.run(tower(scene), "Borea")


@refused_as("not_found")
def withdrawing_another_countrys_work(scene):
    work = scene.run(tower(scene), "Avalon").id
    return lambda: scene.file(WithdrawWork, "Borea", work=work)


@refused_as("newer_rules")
def filing_in_a_realm_of_a_later_edition(scene):
    older_version = patch.object(editions, "NEWEST", editions.NEWEST - 1)
    return older_version(lambda: scene.run(tower(scene), "Avalon"))


@refused_as("replay_differs")
def correcting_after_a_rule_has_changed(scene):
    scene.run(tower(scene), "Avalon")
    correction = Correct(entry=JournalEntry.objects.get(kind="realm.build").uid, reason="Trying")
    changed_rule = patch.object(Build, "apply", side_effect=Refusal("bad_asset", "No towers."))
    return changed_rule(lambda _: corrections.preview(correction, SYSTEM))


@pytest.mark.parametrize("attempt", ATTEMPTS)
def test_an_attempt_is_refused_with_its_code(scene, attempt):
    assert code_of(attempt(scene)) == ATTEMPTS[attempt]
