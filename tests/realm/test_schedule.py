from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from django.db import connection

from club.models import Event, JournalEntry, Notice
from club.refusals import Refusal
from realm.models import LandEvent
from realm.selectors import sweeps
from realm.services import land_events, schedule
from tests.factories import EventFactory

MINUTE, HOUR = timedelta(minutes=1), timedelta(hours=1)


def local(*parts):
    return datetime(*parts, tzinfo=ZoneInfo("America/New_York"))


@pytest.fixture
def scene(realm_case):
    """One country that nets 5,000 a season, and an empty calendar."""
    played = realm_case("{map: h h, countries: {Avalon: {land: [A1]}}}", start=local(2030, 1, 1))
    Event.objects.all().delete()
    return played


def coffers(scene):
    return scene.realm.countries[scene.id("Avalon")].coffers


def hold(scene, day, closed_at):
    EventFactory(starts_at=day)
    schedule.sweep(day)
    land_events.close(scene.actor(), scene.realm.clock.current, now=closed_at)


def test_a_season_is_paid_at_midnight_in_the_clubs_zone_and_once(scene):
    schedule.sweep(local(2030, 5, 24, 23, 59))
    assert coffers(scene) == 75_000
    schedule.sweep(local(2030, 5, 25))
    schedule.sweep(local(2030, 5, 25, 0, 1))
    assert coffers(scene) == 80_000


def test_missed_seasons_are_settled_in_order(scene):
    schedule.sweep(local(2031, 6, 1))
    settled = JournalEntry.objects.filter(kind="realm.settle_season")
    assert [entry.payload["day"] for entry in settled] == ["2030-05-25", "2030-11-25", "2031-05-25"]
    assert coffers(scene) == 90_000


def test_a_season_waits_for_an_earlier_event(scene):
    EventFactory(starts_at=local(2030, 5, 24, 12))
    schedule.sweep(local(2030, 5, 27))
    assert coffers(scene) == 75_000
    land_events.close(scene.actor(), 1, now=local(2030, 5, 27))
    schedule.sweep(local(2030, 5, 27, 0, 1))
    assert coffers(scene) == 80_000


def test_a_later_event_waits_for_the_season(scene):
    EventFactory(starts_at=local(2030, 5, 25, 12))
    land_events.lock(scene.actor(), 1)
    with pytest.raises(Refusal) as refusal:
        land_events.close(scene.actor(), 1)
    assert refusal.value.code == "season_first"


def test_the_first_event_locks_when_it_starts(scene):
    EventFactory(starts_at=local(2030, 1, 6, 12))
    EventFactory(starts_at=local(2030, 1, 3, 12), land_play=False)
    schedule.sweep(local(2030, 1, 6, 11, 59))
    assert not scene.realm.clock.locked
    schedule.sweep(local(2030, 1, 6, 12))
    assert scene.realm.clock.locked


def test_an_event_locks_three_days_after_a_close_by_the_wall_clock(scene):
    hold(
        scene, local(2030, 3, 9, 12), closed_at=local(2030, 3, 9, 18)
    )  # Clocks change on the 10th.
    EventFactory(starts_at=local(2030, 3, 23, 12))
    schedule.sweep(local(2030, 3, 12, 17, 59))
    assert not scene.realm.clock.locked
    assert Notice.objects.filter(topic="deadline").count() == 1
    schedule.sweep(local(2030, 3, 12, 18))
    assert scene.realm.clock.locked


def test_no_event_locks_before_the_last_is_closed(scene):
    EventFactory(starts_at=local(2030, 1, 6, 12))
    EventFactory(starts_at=local(2030, 1, 13, 12))
    schedule.sweep(local(2030, 1, 20))
    assert list(LandEvent.objects.values_list("turn", "closed_at")) == [(1, None)]


@pytest.mark.parametrize(
    ("back_at", "locks_at"),
    [
        (local(2030, 1, 12, 9), local(2030, 1, 13, 9)),
        (local(2030, 1, 20, 9), local(2030, 1, 20, 12)),
    ],
)
def test_a_lock_missed_while_down_waits_a_day_but_not_past_the_start(scene, back_at, locks_at):
    hold(scene, local(2030, 1, 6, 12), closed_at=local(2030, 1, 6, 18))
    EventFactory(starts_at=local(2030, 1, 20, 12))
    for now in (back_at, back_at + HOUR, locks_at - MINUTE):
        schedule.sweep(now)
        assert not scene.realm.clock.locked
    schedule.sweep(locks_at)
    assert scene.realm.clock.locked


def test_scheduled_work_has_stalled_after_five_silent_minutes(scene):
    schedule.sweep(now := local(2030, 1, 2))
    assert not sweeps.is_stalled(sweeps.latest(), now + 5 * MINUTE)
    assert sweeps.is_stalled(sweeps.latest(), now + 6 * MINUTE)


@pytest.mark.django_db(transaction=True)
def test_sweeps_at_once_settle_and_lock_once(scene):
    EventFactory(starts_at=local(2030, 5, 26, 12))

    def sweep(_):
        try:
            schedule.sweep(local(2030, 5, 26, 12))
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(sweep, range(4)))
    assert coffers(scene) == 80_000
    assert JournalEntry.objects.filter(kind="realm.lock_event").count() == 1
