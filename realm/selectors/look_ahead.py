"""The calendar, as `realm.rules.look_ahead` needs it."""

from collections.abc import Iterator
from datetime import timedelta

from club.models import Club
from realm.rules.look_ahead import ComingEvent
from realm.rules.state import Realm
from realm.selectors import calendar


def coming_events(realm: Realm, club: Club) -> Iterator[ComingEvent]:
    """The current event and those after it. Each is assumed to be closed on its own day."""
    dated, last_day = calendar.starts(realm), None
    for turn in range(realm.clock.current, realm.clock.current + calendar.LOOK_AHEAD):
        if turn not in dated:
            yield ComingEvent(turn)
            continue
        day = locks_on = club.date_of(dated[turn])
        fixed = calendar.fixed_deadline(realm.settings, dated[turn], club)
        if fixed and last_day and last_day < club.date_of(fixed):
            locks_on = club.date_of(fixed)
        elif last_day:
            locks_on = min(day, last_day + timedelta(days=realm.settings.lock_days))
        elif (season := realm.clock.next_season) and season <= day:
            # This costs a query, and matters only if a season could come on either side of it.
            locks_on = club.date_of(calendar.lock_time(realm, dated[turn], club))
        yield ComingEvent(turn, day, locks_on)
        last_day = day
