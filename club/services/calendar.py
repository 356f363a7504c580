"""Putting events on the calendar, moving them and raining them out (T1)."""

from datetime import date, datetime, time
from typing import Any

from django.db.models import ProtectedError
from django.urls import reverse
from django.utils import timezone

from club import recurrence
from club.changes import change, require_officer
from club.models import Audience, Club, Event, Notice
from club.recurrence import Pattern
from club.refusals import Refusal, not_found
from club.text import count
from club.viewer import Viewer

EARLIEST, LATEST = date(1980, 1, 1), date(2199, 12, 31)
MOST_DAYS = 14
MOST_AT_ONCE = 120


def schedule(
    actor: Viewer,
    *,
    day: date,
    start: time,
    repeat: str = Pattern.ONCE,
    until: date | None = None,
    key: str | None = None,
    **details: Any,
) -> list[Event]:
    """Adds events at `start` on the club's clock. A pattern skips dates that have an event.

    `details` are `name`, `place`, `days` and `land_play`.
    """
    require_officer(actor, "change the calendar")
    when = {"day": day, "start": start, "repeat": repeat, "until": until}
    with change(actor, "club.schedule", key, **when, **details) as this:
        zone = this.club.zone
        starts = [datetime.combine(on, start, zone) for on in _dates(repeat, day, until)]
        if this.repeat:
            return list(Event.objects.filter(starts_at__in=starts, pk__gte=this.repeat.made))
        events = [Event(starts_at=moment, **details) for moment in starts]
        if repeat != Pattern.ONCE:
            busy = {on for event in Event.objects.all() for on in event.dates(zone)}
            events = [event for event in events if busy.isdisjoint(event.dates(zone))]
            if not events:
                raise Refusal("event_exists", "Each of those dates already has an event.")
        for event in events:
            _require_free_slot(event)
            event.save()
        span = f"{events[0]} to {events[-1]}" if events[1:] else events[0]
        this.record(f"Added {count(len(events), 'event')}: {span}.", made=events[0])
        return events


def change_event(
    actor: Viewer, event: Event, *, day: date, start: time, key: str | None = None, **details: Any
) -> None:
    """Moves an event or changes its details. A closed one can change only its name and place."""
    require_officer(actor, "change the calendar")
    _require_plausible(day)
    with change(
        actor, "club.change_event", key, event=event, day=day, start=start, **details
    ) as this:
        if this.repeat:
            return
        _lock_event(event)
        was = event.starts_at.astimezone(this.club.zone)
        if (day, start) != (was.date(), was.time().replace(second=0, microsecond=0)):
            details["starts_at"] = datetime.combine(day, start, this.club.zone)
        changed = {name for name, new in details.items() if getattr(event, name) != new}
        if not changed:
            return
        before = str(event)
        for name in changed:
            setattr(event, name, details[name])
        if changed - {"name", "place"}:
            _require_open(event)
            _require_free_slot(event)
            _require_check_ins_fit(event, this.club)
        event.save()
        if "starts_at" in changed:
            this.record(f"Moved {before} to {event} at {start:%H:%M}.")
            _announce(
                this.club, event, f"The event of {before} has moved to {event} at {start:%H:%M}."
            )
        else:
            this.record(f"Changed the details of {event}.")


def set_rained_out(
    actor: Viewer, event: Event, rained_out: bool, *, key: str | None = None
) -> None:
    require_officer(actor, "change the calendar")
    with change(actor, "club.rain_out", key, event=event, rained_out=rained_out) as this:
        _lock_event(event)
        if this.repeat or event.cancelled == rained_out:
            return
        _require_open(event)
        event.cancelled = rained_out
        _require_free_slot(event)
        event.save()
        news = f"{event} is {'rained out' if rained_out else 'on again'}."
        this.record(news)
        _announce(this.club, event, news)


def remove_event(actor: Viewer, event: Event, *, key: str | None = None) -> None:
    """For one that was added by mistake, and at which nothing has happened."""
    require_officer(actor, "change the calendar")
    with change(actor, "club.remove_event", key, event=event) as this:
        if this.repeat:
            return
        _lock_event(event)
        _require_open(event)
        this.record(f"Removed {event} from the calendar.")
        try:
            event.delete()
        except ProtectedError:
            raise Refusal(
                "event_in_use", "It has check-ins or land play on record. Rain it out instead."
            ) from None


def _dates(repeat: str, first: date, until: date | None) -> list[date]:
    _require_plausible(first)
    if repeat == Pattern.ONCE:
        return [first]
    if until is None or until < first:
        raise Refusal("bad_date", "Give the pattern a last date, on or after its first.")
    _require_plausible(until)
    found = recurrence.dates(repeat, first, until)
    if len(found) > MOST_AT_ONCE:
        raise Refusal(
            "too_many_events",
            f"That makes {len(found):,} events. Add at most {MOST_AT_ONCE} at a time.",
        )
    return found


def _require_plausible(day: date) -> None:
    if not EARLIEST <= day <= LATEST:
        raise Refusal("bad_date", f"Give a date from {EARLIEST.year} to {LATEST.year}.")


def _lock_event(event: Event) -> None:
    """Re-reads the event under its row's lock, in case the land game is closing it."""
    try:
        event.refresh_from_db(from_queryset=Event.objects.select_for_update())
    except Event.DoesNotExist:
        raise not_found("event") from None


def _require_open(event: Event) -> None:
    if event.closed:
        raise Refusal(
            "event_closed", "This event has been closed, so only its name and place can change."
        )


def _require_free_slot(event: Event) -> None:
    if event.cancelled:
        return
    others = Event.objects.exclude(pk=event.pk)
    if twin := others.filter(starts_at=event.starts_at, cancelled=False).first():
        raise Refusal("event_exists", f"Another event starts at that time: {twin}.")
    closed = others.filter(closed=True, starts_at__gte=event.starts_at)
    if event.land_play and (latest := closed.last()):
        raise Refusal(
            "before_closed_event",
            f"A land event cannot come before {latest}, which has been closed. "
            "Choose a later date, or have no land play.",
        )


def _require_check_ins_fit(event: Event, club: Club) -> None:
    if event.check_ins.exclude(day__in=event.dates(club.zone)).exists():
        raise Refusal(
            "has_check_ins", "Players are checked in on a day that it would lose. Undo those first."
        )


def _announce(club: Club, event: Event, text: str) -> None:
    if event.dates(club.zone)[-1] >= club.date_of(timezone.now()):
        link = reverse("club:event", args=[event.pk])
        Notice.objects.create(audience=Audience.PUBLIC, topic="calendar", text=text, link=link)
