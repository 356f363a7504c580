"""The small realm that is raced for, killed and restarted."""

from collections import Counter
from datetime import UTC, datetime, time, timedelta

import yaml

from club.models import Event, User
from club.viewer import Viewer
from harchaon.archive.reading import opened
from harchaon.archive.restore import replace
from harchaon.demo.simulation import Simulation
from realm.casebook import runner
from realm.casebook.game import CaseGame
from realm.rules.money import SendMoney
from realm.rules.reference import RULEBOOK
from realm.rules.season_dates import season_after
from realm.selectors import calendar
from realm.selectors.replay import history
from realm.services import land_events
from realm.storage import store
from tests.databases import unsound

START = datetime(1990, 1, 1, 12, tzinfo=UTC)
"""So long ago that each lock and season is due by the real clock as soon as its turn comes."""
EVENTS = 60
CASE = """
map: |
  h h h h h h h h
  h h h h h h h h
  h h h h h h h h
countries:
  Avalon: {land: [A1, A2], coffers: 100000}
  Borea: {land: [B1, B2], coffers: 100000}
  Cymru: {land: [C1, C2], coffers: 100000}
  Dalriada: {land: [D1, D2], coffers: 100000}
  Elmet: {land: [E1, E2], coffers: 100000}
  Fife: {land: [F1, F2], coffers: 100000}
  Gwent: {land: [G1, G2], coffers: 100000}
  Hwicce: {land: [H1, H2, H3], coffers: 100000}
steps:
  - event: {}
  - declare_war: {by: Gwent, at: H2}
"""
PEACEFUL = ("Avalon", "Borea", "Cymru", "Dalriada", "Elmet", "Fife")


def begin():
    """One event is closed. One season falls before each of those to come."""
    table = CaseGame(START)
    runner.play(table, yaml.safe_load(CASE))
    Event.objects.filter(closed=False).delete()
    season = store.load().clock.next_season
    for _ in range(EVENTS):
        Event.objects.create(starts_at=datetime.combine(season + timedelta(10), time(12), UTC))
        season = season_after(season, RULEBOOK)
    return table


def event_day():
    return calendar.current_event().starts_at


def closing(table):
    """A call that closes the current event, with the attacker winning each battle."""
    turn, now = table.realm.clock.current, event_day() + timedelta(hours=6)
    results = Simulation(table.marshall, now, seed=turn).results()
    return lambda: land_events.close(table.actor(), turn, results, now=now)


def transfer(table, stones):
    return SendMoney(country=table.id("Avalon"), to=table.id("Borea"), stones=stones)


def go_back_to(path, key=None):
    with opened(path) as archive:
        replace(archive, Viewer(User.objects.get(username="marshall")), key=key)


def entries(kind):
    return history.entries().filter(kind=history.PREFIX + kind)


def require_sound():
    """`verify` passes, and each lock, close and season so far is in the journal once."""
    assert not (faults := unsound()), faults
    clock = store.load().clock
    days, day = [], season_after(START.date(), RULEBOOK)
    while day < clock.next_season:
        days.append(day.isoformat())
        day = season_after(day, RULEBOOK)
    for kind, field, wanted in (
        ("lock_event", "turn", range(1, clock.filing)),
        ("close_event", "turn", range(1, clock.current)),
        ("settle_season", "day", days),
    ):
        found = Counter(entry.payload[field] for entry in entries(kind))
        assert found == Counter(wanted), f"The journal has {kind} for {dict(found)}."
