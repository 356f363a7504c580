"""Scheduled work. Each sweep finds what is due in the database, so an outage loses none."""

from datetime import datetime, timedelta

from django.urls import reverse
from django.utils import timezone

from club.events.notices import send_reminders
from club.models import Audience, Club, Event, JournalEntry, Notice
from club.viewer import SYSTEM
from realm.models import Head, LandEvent, Sweep
from realm.rules.seasons import SettleSeason
from realm.rules.state import Realm
from realm.rules.turn import LockEvent
from realm.rules.war import machine
from realm.selectors import calendar
from realm.selectors.sweeps import DOWN_AFTER, last_sweep
from realm.services import commands
from realm.storage import store

REMINDER = timedelta(hours=24)


def sweep(now: datetime | None = None) -> None:
    """Runs each season, lock and reminder that is due. Any number may run at once."""
    now = now or timezone.now()
    if Head.objects.exclude(seed="").exists():
        settle_due_seasons(now)
        _lock_if_due(now)
    send_reminders(now)
    Sweep.objects.bulk_create(
        [Sweep(pk=1, at=now)],
        update_conflicts=True,
        unique_fields=["id"],
        update_fields=["at", "leapt_to"],
    )


def settle_due_seasons(now: datetime) -> None:
    """M2: in order, each in a transaction of its own, and after the events dated before it."""
    while True:
        with store.locked() as realm:
            event, season = calendar.current_event(), realm.clock.next_season
            reached = Club.current().date_of(min(now, event.starts_at) if event else now)
            if season is None or season > reached:
                return
            commands.execute(SettleSeason(day=season), SYSTEM, key=f"season {season}", now=now)


def _lock_if_due(now: datetime) -> None:
    with store.locked() as realm:
        event, turn = calendar.current_event(), realm.clock.current
        if event and not realm.clock.locked and _lock_is_due(realm, event, Club.current(), now):
            undone = JournalEntry.objects.filter(kind="realm.unlock_event", turn=turn).count()
            key = f"lock {turn}" + " again" * undone
            commands.execute(LockEvent(turn=turn), SYSTEM, key=key, now=now)


def _lock_is_due(realm: Realm, event: Event, club: Club, now: datetime) -> bool:
    """T2. On the way it reminds the liaisons, and gives them a day's grace after an outage."""
    record, _ = LandEvent.objects.get_or_create(turn=realm.clock.current)
    deadline = calendar.lock_time(realm, event.starts_at, club)
    last = last_sweep()
    was_down = last is not None and last < deadline <= now and now - last > DOWN_AFTER
    if was_down and record.missed_at is None and now < event.starts_at:
        record.missed_at, record.reminded_at = now, None
        record.save()
        deadline = calendar.lock_time(realm, event.starts_at, club)
    if record.reminded_at is None and deadline - REMINDER <= now < deadline:
        record.reminded_at = now
        record.save()
        _remind(realm, deadline.astimezone(club.zone), now)
    return deadline <= now


def _remind(realm: Realm, deadline: datetime, now: datetime) -> None:
    when = f"{deadline:%A} {deadline.day} {deadline:%B} at {deadline:%H:%M}"
    text = f"Liaisons have until {when} to declare what their countries will do at the next event."
    notices = [Notice(at=now, audience=Audience.PUBLIC, topic="deadline", text=text)]
    for war in realm.live_wars():
        if war.stage in machine.CHOICES and war.turn == realm.clock.current:
            chooser, other = machine.sides(war)
            text = (
                f"It is your move against {realm.name(other)}. "
                f"{machine.if_you_do_nothing(war, when)}"
            )
            notices.append(
                Notice(
                    at=now,
                    audience=Audience.COUNTRY,
                    country_id=chooser,
                    topic="choice",
                    text=text,
                    link=reverse("realm:war", args=[war.id]),
                )
            )
    Notice.objects.bulk_create(notices)
