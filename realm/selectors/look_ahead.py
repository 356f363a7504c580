"""The calendar, as `realm.rules.look_ahead` needs it."""

from datetime import timedelta

from club.models import Club
from realm.rules.look_ahead import ComingEvent
from realm.rules.state import Realm
from realm.selectors import calendar


def coming_events(realm: Realm, club: Club) -> list[ComingEvent]:
    """The current event and those after it. Each is assumed to be closed on its own day."""
    dated, found = calendar.starts(realm), list[ComingEvent]()
    for turn in range(realm.clock.current, realm.clock.current + calendar.LOOK_AHEAD):
        if turn not in dated:
            found.append(ComingEvent(turn))
            continue
        day = locks_on = club.date_of(dated[turn])
        fixed = calendar.fixed_deadline(realm.settings, dated[turn], club)
        if fixed and found and found[-1].day and found[-1].day < club.date_of(fixed):
            locks_on = club.date_of(fixed)
        elif found and found[-1].day:
            locks_on = min(day, found[-1].day + timedelta(days=realm.settings.lock_days))
        elif (season := realm.clock.next_season) and season <= day:
            # This costs a query, and matters only if a season could come on either side of it.
            locks_on = club.date_of(calendar.lock_time(realm, dated[turn], club))
        found.append(ComingEvent(turn, day, locks_on))
    return found
