"""One viewer's calendar, as iCalendar (RFC 5545)."""

from collections.abc import Iterator
from datetime import UTC, datetime, time, timedelta

import icalendar
from django.utils import timezone

from club.models import Club, Event
from club.viewer import Viewer
from realm.selectors.calendar import deadline_revision, deadlines

LOOK_BACK = timedelta(days=90)
REFRESH = timedelta(hours=1)
SEASON = timedelta(days=93)
OLD_DOMAIN = "harchaon"
"""UIDs that subscribers already have keep this ending, or their entries would be doubled."""


def calendar_for(viewer: Viewer, club: Club) -> bytes:
    calendar = icalendar.Calendar()
    calendar.add("prodid", "-//Harchaon//Calendar feed//EN")
    calendar.add("version", "2.0")
    calendar.add("name", _one_line(club.name))
    calendar.add("x-wr-calname", _one_line(club.name))
    calendar.add("refresh-interval", icalendar.vDuration(REFRESH), {"VALUE": "DURATION"})
    for event in Event.objects.filter(starts_at__gte=timezone.now() - LOOK_BACK):
        calendar.add_component(_event(club, event))
    for entry in _deadlines(viewer, club):
        calendar.add_component(entry)
    return calendar.to_ical()


def _deadlines(viewer: Viewer, club: Club) -> Iterator[icalendar.Event]:
    revision, revised_at = deadline_revision()
    last_old = Event.objects.filter(calendar_id=None).last()
    for deadline in deadlines(viewer):
        is_old = last_old is not None and deadline.at <= last_old.starts_at + SEASON
        uid = f"deadline-{deadline.uid}@{OLD_DOMAIN if is_old else club.calendar_id}"
        yield _entry(uid, deadline.at, deadline.title, revision, revised_at)


def _event(club: Club, event: Event) -> icalendar.Event:
    title = event.name or club.name
    if event.cancelled:  # Some calendar apps show no status.
        title = f"Rained out: {title}"
    uid = str(event.calendar_id or f"event-{event.pk}@{OLD_DOMAIN}")
    entry = _entry(uid, event.starts_at, title, event.revision, event.revised_at)
    # An event has no set end, so it fills what is left of its last day.
    day_after = club.date_of(event.starts_at) + timedelta(days=max(1, event.days))
    entry.add("dtend", datetime.combine(day_after, time(), club.zone).astimezone(UTC))
    entry.add("status", "CANCELLED" if event.cancelled else "CONFIRMED")
    if event.place:
        entry.add("location", _one_line(event.place))
    fee = event.fee and f"Fee: {event.fee}"
    details = (event.description, event.schedule, fee, event.place_link)
    if any(details):
        entry.add("description", "\n\n".join(filter(None, details)))
    return entry


def _entry(
    uid: str, start: datetime, title: str, revision: int, revised_at: datetime | None
) -> icalendar.Event:
    entry = icalendar.Event()
    entry.add("uid", uid)
    entry.add("sequence", revision)
    if revised_at:
        entry.add("last-modified", revised_at)
    entry.add("dtstamp", timezone.now())
    entry.add("dtstart", start.astimezone(UTC))
    entry.add("summary", _one_line(title))
    return entry


def _one_line(text: str) -> str:
    return " ".join(text.split())
