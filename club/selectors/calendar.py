"""The calendar, which is no secret."""

from datetime import date, datetime, time, timedelta

from django.utils import timezone

from club.models import Club, Event
from club.services.calendar import MOST_DAYS


def today(club: Club) -> date:
    return club.date_of(timezone.now())


def coming(club: Club) -> list[Event]:
    """Events that are not over, rain-outs included."""
    now = today(club)
    since = datetime.combine(now - timedelta(days=MOST_DAYS), time.min, club.zone)
    recent = Event.objects.filter(starts_at__gte=since)
    return [event for event in recent if event.dates(club.zone)[-1] >= now]


def next_event(club: Club) -> Event | None:
    """The one that is on today, or else the next that will be held."""
    return next((event for event in coming(club) if not event.cancelled), None)


def event_today(club: Club) -> Event | None:
    event = next_event(club)
    return event if event and today(club) in event.dates(club.zone) else None
