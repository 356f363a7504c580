"""The calendar, which is no secret."""

from datetime import date, datetime, time, timedelta
from typing import Any

from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from club.models import Club, Event, Reply
from club.prepared import prepared

MOST_DAYS = 14
_LONGEST = timedelta(days=MOST_DAYS + 1)
SHORTEST_EVENT = timedelta(hours=8)
"""How long an event stays on after it starts, even past midnight."""
GATE_OPENS = timedelta(hours=2)
"""How long before an event its players start to arrive."""


def today(club: Club) -> date:
    return club.date_of(timezone.now())


def day_and_start(club: Club, event: Event) -> dict[str, Any]:
    """When it starts by the club's clock, to the minute, as its form and its services take it."""
    moment = event.starts_at.astimezone(club.zone)
    return {"day": moment.date(), "start": moment.time().replace(second=0, microsecond=0)}


def over_at(club: Club, event: Event) -> datetime:
    """When an event is taken to be over: at midnight, or later if it starts in the evening."""
    last_day = event.dates(club.zone)[-1]
    midnight = datetime.combine(last_day + timedelta(days=1), time.min, club.zone)
    return max(midnight, _start_on(club, event, last_day) + SHORTEST_EVENT)


def is_over(club: Club, event: Event) -> bool:
    return over_at(club, event) <= timezone.now()


def is_on(club: Club, event: Event) -> bool:
    """Whether its first day has come, and it is not over."""
    return club.date_of(event.starts_at) <= today(club) and not is_over(club, event)


def coming(club: Club) -> list[Event]:
    """Events that are not over, rain-outs included."""
    recent = Event.objects.filter(starts_at__gte=timezone.now() - _LONGEST)
    return [event for event in recent if not is_over(club, event)]


def unclosed_land_events() -> QuerySet[Event]:
    """T1: an event that is rained out drops from this list, and its turn passes to the next."""
    return Event.objects.filter(land_play=True, cancelled=False, closed=False)


def _nearest(club: Club, user: int | None = None) -> list[Event]:
    """The events that may be on, and the next to be held.

    Given an account, each has its `answer`, and the id of the `current_land_event`.
    """
    now = timezone.now()
    near = _held_between_and_next(now - _LONGEST, now + timedelta(days=2), user)
    return [event for event in near if not is_over(club, event)]


@prepared
def _held_between_and_next(since: datetime, until: datetime, user: int | None) -> QuerySet[Event]:
    held = Event.objects.filter(cancelled=False, starts_at__gte=since)
    following = held.filter(starts_at__gt=until).values("pk")[:1]
    events = held.filter(Q(starts_at__lte=until) | Q(pk__in=following))
    if user is None:
        return events
    replies = Reply.objects.filter(event=OuterRef("pk"), player__user=user)
    return events.annotate(
        answer=Subquery(replies.values("answer")),
        current_land_event=Subquery(unclosed_land_events().values("pk")[:1]),
    )


def events_on(club: Club) -> list[Event]:
    return [event for event in _nearest(club) if is_on(club, event)]


def next_event(club: Club, user: int | None = None) -> Event | None:
    """The one that is on, or else the next that will be held.

    Of two that are on, the later takes over when its gate opens, or halfway between their starts
    if they are close together.
    """
    held = _nearest(club, user)
    day = today(club)
    starts = {event: _start_on(club, event, day) for event in held if is_on(club, event)}
    if not starts:
        return next(iter(held), None)
    current, *others = sorted(starts, key=lambda event: (starts[event], event.land_play))
    for event in others:
        if timezone.now() >= starts[event] - min(GATE_OPENS, (starts[event] - starts[current]) / 2):
            current = event
    return current


def event_today(club: Club) -> Event | None:
    event = next_event(club)
    return event if event and is_on(club, event) else None


def _start_on(club: Club, event: Event, day: date) -> datetime:
    """The event's starting time on that day, or on its last day if that is earlier."""
    last_day = event.dates(club.zone)[-1]
    start = event.starts_at.astimezone(club.zone).time()
    return datetime.combine(min(day, last_day), start, club.zone)
