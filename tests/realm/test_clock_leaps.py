"""A clock that is set forward, against a laptop that has slept."""

from datetime import timedelta

import pytest
from django.utils import timezone

from club import system_clock
from club.models import Event, JournalEntry
from harchaon.celery import Scheduler, make_app
from realm.tasks import sweep
from tests.factories import EventFactory
from tests.realm.terms.pages import Open
from tests.realm.test_schedule import local

YEAR, MINUTE = timedelta(days=365), timedelta(minutes=1)
PAGE = "/realm/desk/clock/"


@pytest.fixture
def computer(time_machine, monkeypatch):
    class Computer:
        uptime, traveller = 0, time_machine

        def set_clock(self, by):
            time_machine.shift(by)
            sweep()

        def sleep(self, length):
            self.uptime += length.total_seconds()
            self.set_clock(length)

    made = Computer()
    time_machine.move_to(local(2030, 1, 2), tick=False)
    monkeypatch.setattr(system_clock, "_seconds_since_boot", lambda: made.uptime)
    monkeypatch.setattr(system_clock, "_trusted_boot_time", None)
    system_clock.trust()
    return made


@pytest.fixture
def done(realm_case, computer):
    """Says whether the event of June is locked, and whether May's season is paid."""
    scene = realm_case("{map: h h, countries: {Avalon: {land: [A1]}}}", start=local(2030, 1, 1))
    Event.objects.all().delete()
    EventFactory(starts_at=local(2030, 6, 1))
    sweep()
    return lambda: (scene.realm.clock.locked, scene.realm.clock.last_season is not None)


def test_a_laptop_that_wakes_catches_up(computer, done):
    computer.sleep(YEAR)
    assert done() == (True, True)


def test_a_leap_runs_nothing_even_after_a_restart_and_work_resumes_once_it_is_put_right(
    computer, done, client
):
    computer.set_clock(YEAR)
    system_clock.trust()
    computer.sleep(MINUTE)
    health = client.get("/healthz").json()
    assert (health["status"], health["problems"]) == ("stalled", ["clock_leapt"])
    computer.set_clock(-YEAR)
    assert client.get("/healthz").json()["status"] == "ok"
    assert done() == (False, False)


def test_an_officer_agrees_to_the_date_that_they_were_shown(computer, done, client_for, marshall):
    computer.set_clock(YEAR)
    officer = client_for(marshall)
    assert PAGE in officer.get("/").text
    page = Open(officer, PAGE)
    computer.set_clock(timedelta(days=2))
    page = page.press("Yes")
    assert "is now “4 January 2031”" in page.words and done() == (False, False)

    assert "has caught up" in page.press("Yes").words
    assert "does not need to be confirmed" in page.press("Yes").words
    assert done() == (True, True)
    assert JournalEntry.objects.filter(kind="clock.agree").count() == 1
    computer.sleep(MINUTE)
    computer.sleep(timedelta(days=1))
    assert officer.get("/healthz").json()["status"] == "ok"


def test_an_hour_forward_and_back_is_reported_until_beat_sends_again(computer, done, client):
    beat, sent = Scheduler(make_app()), []
    beat.apply_entry = lambda entry, producer=None: sent.append((entry.task, timezone.now()))
    for step in (timedelta(hours=1), -timedelta(hours=1), MINUTE):
        computer.traveller.shift(step)
        stalled = client.get("/healthz").json()["status"] == "stalled"
        assert stalled == (step != MINUTE)
        while not beat.tick():
            pass
        assert ("realm.tasks.sweep", timezone.now()) in sent
        sweep()
