"""Refusals that no step of a case can meet, since its verbs take events and seasons in turn."""

from datetime import date

import pytest

from club.models import Event
from club.refusals import Refusal
from club.viewer import SYSTEM
from realm.rules.atlas import SetMap
from realm.rules.building import LONGEST_QUEUE, Build, WithdrawWork
from realm.rules.grid import Grid, Stagger
from realm.rules.money import SendMoney
from realm.rules.seasons import SettleSeason
from realm.rules.turn import CloseEvent, LockEvent
from realm.services import commands, land_events
from realm.storage import store


@pytest.fixture
def scene(realm_case):
    return realm_case("{map: h h h, countries: {Avalon: {land: [A1, B1]}, Borea: {land: [C1]}}}")


def code_of(action, *args, **options):
    with pytest.raises(Refusal) as refused:
        action(*args, **options)
    return refused.value.code


def test_events_are_locked_and_closed_in_turn_and_after_their_season(scene):
    close = CloseEvent(turn=1, event=scene.next_event().pk, day=date(2030, 5, 25))
    assert code_of(scene.run, LockEvent(turn=2)) == "wrong_event"
    assert code_of(scene.run, close) == "not_locked"
    scene.run(LockEvent(turn=1))
    assert code_of(scene.run, LockEvent(turn=1)) == "event_locked"
    assert code_of(scene.run, close) == "season_first"


def test_nothing_is_locked_with_no_event_on_the_calendar(scene):
    Event.objects.update(cancelled=True)
    assert code_of(land_events.lock, SYSTEM, 1) == "no_event"


def test_only_the_next_season_is_settled(scene):
    assert code_of(commands.execute, SettleSeason(day=date(2030, 11, 25)), SYSTEM) == "not_due"


def test_stones_given_in_words_are_a_bad_amount(scene):
    sending = {"to": scene.id("Borea"), "stones": "ten"}
    assert code_of(scene.file, SendMoney, "Avalon", **sending) == "bad_amount"


def test_the_queue_has_an_end(scene):
    village = Build(country=scene.id("Avalon"), asset="village", at="B1", queue=True)
    for _ in range(LONGEST_QUEUE):
        scene.run(village, "Avalon")
    assert code_of(scene.run, village, "Avalon") == "queue_full"


def test_a_map_with_countries_keeps_its_stagger(scene):
    other = Grid(scene.realm.grid.terrain, stagger=Stagger.ODD_ROWS)
    assert code_of(scene.run, SetMap(version=store.save_map(other))) == "map_in_use"


def test_a_liaison_files_for_no_other_country_and_finds_none_of_its_records(scene):
    tower = Build(country=scene.id("Avalon"), asset="tower", at="B1")
    assert code_of(scene.run, tower, "Borea") == "not_allowed"
    work = scene.run(tower, "Avalon").id
    assert code_of(scene.file, WithdrawWork, "Borea", work=work) == "not_found"
