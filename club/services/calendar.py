"""Putting events on the calendar, moving them and raining them out (T1)."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from datetime import date, datetime, time
from typing import Any

from django.conf import settings
from django.db.models import ProtectedError
from django.utils.module_loading import import_string

from club import event_credits, recurrence
from club.changes import change, require_officer
from club.events.notices import describe_change, tell_members, tell_of_removal
from club.models import Club, Event
from club.recurrence import Pattern
from club.refusals import Refusal, not_found
from club.selectors.calendar import day_and_start, is_over
from club.text import count
from club.viewer import Viewer

EARLIEST, LATEST = date(1980, 1, 1), date(2199, 12, 31)
MOST_AT_ONCE = 120
_TIMING = {"starts_at", "days", "land_play"}
"""The fields that cannot change once an event is closed."""


Warn = Callable[[Sequence[str]], None]
"""Is given a change's warnings before the change is committed. If it raises, nothing is saved."""


def _ignore(warnings: Sequence[str]) -> None:
    """For callers that have nobody to ask."""


def schedule(
    actor: Viewer,
    *,
    day: date,
    start: time,
    repeat: str = Pattern.ONCE,
    until: date | None = None,
    key: str | None = None,
    warn: Warn = _ignore,
    **details: Any,
) -> list[Event]:
    """Adds events at `start` on the club's clock. A pattern skips dates that have an event.

    `details` are the event's other fields, such as `name` and `place`.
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
        with _land_game_following(actor) as warnings:
            for event in events:
                _require_free_slot(event)
                event.save()
        warn([*_past_dates(this.club, events), *warnings])
        span = f"{events[0]} to {events[-1]}" if events[1:] else events[0]
        this.record(f"Added {count(len(events), 'event')}: {span}.", made=events[0])
        return events


def change_event(
    actor: Viewer,
    event: Event,
    *,
    day: date,
    start: time,
    key: str | None = None,
    warn: Warn = _ignore,
    **details: Any,
) -> None:
    """Moves an event or changes its details. A closed one keeps its dates and its land play."""
    require_officer(actor, "change the calendar")
    _require_plausible(day)
    with change(
        actor, "club.change_event", key, event=event, day=day, start=start, **details
    ) as this:
        if this.repeat:
            return
        _lock_event(event)
        if day_and_start(this.club, event) != {"day": day, "start": start}:
            details["starts_at"] = datetime.combine(day, start, this.club.zone)
        changed = {name for name, new in details.items() if getattr(event, name) != new}
        if not changed:
            return
        before, was_over = str(event), is_over(this.club, event)
        for name in changed:
            setattr(event, name, details[name])
        if changed & _TIMING:
            _require_open(event)
            _require_free_slot(event)
            _require_check_ins_fit(event, this.club)
        with _land_game_following(actor) as warnings:
            event.save()
        warn([*_past_dates(this.club, [] if was_over else [event]), *warnings])
        if "starts_at" in changed:
            this.record(f"Moved {before} to {event} at {start:%H:%M}.")
        else:
            this.record(f"Changed the details of {event}.")
        if news := describe_change(this.club, before, event, changed):
            tell_members(this.club, event, news)


def set_rained_out(
    actor: Viewer,
    event: Event,
    rained_out: bool,
    *,
    keep_credits: bool = True,
    key: str | None = None,
) -> list[str]:
    """Returns the land game's warnings. Undoing a rain-out gives back any credits that it took."""
    require_officer(actor, "change the calendar")
    details = {"rained_out": rained_out} | ({} if keep_credits else {"keep_credits": False})
    with change(actor, "club.rain_out", key, event=event, **details) as this:
        _lock_event(event)
        if this.repeat or event.cancelled == rained_out:
            return []
        _require_open(event)
        event.cancelled = rained_out
        _require_free_slot(event)
        with _land_game_following(actor) as warnings:
            event.save()
        news = f"{event} is {'rained out' if rained_out else 'on again'}."
        if not rained_out:
            for player in set(event.check_ins.values_list("player", flat=True)):
                event_credits.settle(event, player, event.starts_at)
        elif not keep_credits and event.check_ins.exists():
            event_credits.take_back(event)
            news += " Coming to it earns no credit towards your rank."
        this.record(news)
        following = Event.objects.filter(cancelled=False, starts_at__gt=event.starts_at).first()
        if rained_out and following:
            news += f" The next event is {following}."
        tell_members(this.club, event, news)
        return warnings


def remove_event(
    actor: Viewer, event: Event, *, key: str | None = None, warn: Warn = _ignore
) -> None:
    """For one that was added by mistake, and at which nothing has happened."""
    require_officer(actor, "change the calendar")
    with change(actor, "club.remove_event", key, event=event) as this:
        if this.repeat:
            return
        _lock_event(event)
        _require_open(event)
        this.record(f"Removed {event} from the calendar.")
        tell_of_removal(this.club, event)
        try:
            with _land_game_following(actor) as warnings:
                event.delete()
        except ProtectedError:
            raise Refusal(
                "event_in_use",
                "It has check-ins or land game moves on record. Rain it out instead.",
            ) from None
        warn(warnings)


def _land_game_following(actor: Viewer) -> AbstractContextManager[list[str]]:
    """Wraps a change to the calendar. Afterwards, its list holds the warnings for the actor.

    A setting names the land game's function, since this app cannot import it.
    """
    return import_string(settings.FOLLOW_CALENDAR)(actor)


def _past_dates(club: Club, events: list[Event]) -> list[str]:
    past = [event for event in events if is_over(club, event)]
    if not past:
        return []
    dates = f"{len(past)} dates, from {past[0]}, are" if past[1:] else f"{past[0]} is"
    warning = f"{dates} in the past."
    if past[0].land_play:
        warning += " Its deadline has passed, and you must close it before any later event."
    return [warning]


def _dates(repeat: str, first: date, until: date | None) -> list[date]:
    _require_plausible(first)
    if repeat == Pattern.ONCE:
        return [first]
    if until is None or until < first:
        raise Refusal("bad_date", "Say when it stops repeating, on or after its first date.")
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
            "event_closed", "This event has been closed, so its dates and land play cannot change."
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
            f"A campaign event cannot come before {latest}, which has been closed. "
            "Choose a later date, or have no land play.",
        )


def _require_check_ins_fit(event: Event, club: Club) -> None:
    if event.check_ins.exclude(day__in=event.dates(club.zone)).exists():
        raise Refusal(
            "has_check_ins",
            "Players are checked in on a day that would be dropped. Undo their check-ins first.",
        )
