"""The days of the year on which seasons are settled, and what a change of them does (M2, A1)."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from realm.rules.reference import Settings
from realm.rules.state import Realm

_COMMON_YEAR = 2001
"""A year with no 29 February, because a season must fall in every year."""


def in_year(month_day: str, year: int = _COMMON_YEAR) -> date:
    """`in_year("05-25", 2027)` is 25 May 2027. Raises ValueError if there is no such day."""
    if not re.fullmatch(r"\d\d-\d\d", month_day, re.ASCII):
        raise ValueError(month_day)
    return date(year, int(month_day[:2]), int(month_day[3:]))


def day_name(month_day: str) -> str:
    day = in_year(month_day)
    return f"{day.day} {day:%B}"


def season_after(day: date, settings: Settings) -> date:
    return next(season for season in _around(day, settings.season_dates) if season > day)


def follow_new_dates(realm: Realm, old: Settings, today: date | None) -> None:
    """Moves the next season to one of the new dates, so that none is skipped or paid twice.

    The last season and the next one each correspond to the new date that is nearest to them. The
    date that corresponds to the last is never paid. The one that corresponds to the next is paid
    even if it has passed. Any other new date is paid only if it comes after `today`.
    """
    new, last, pending = realm.settings, realm.clock.last_season, realm.clock.next_season
    if pending is None or new.season_dates == old.season_dates:
        return
    if today and pending <= today:
        return  # It is due, and only waits for an event to be closed.
    if last is None and realm.clock.closed:  # Play has begun, so the first season is owed too.
        last = max(season for season in _around(pending, old.season_dates) if season < pending)
    paid_to = max(last, _nearest(last, new)) if last else None
    if paid_to is None:
        moved = season_after(today, new) if today else _nearest(pending, new)
    else:
        moved = max(_nearest(pending, new), season_after(paid_to, new))
        if today:
            moved = min(moved, season_after(max(paid_to, today), new))
    realm.clock = replace(realm.clock, next_season=moved)


def season_following(settled: date, settings: Settings) -> date:
    """The season after one that is settled, which may have been due under earlier dates."""
    return season_after(max(settled, _nearest(settled, settings)), settings)


def _around(day: date, dates: Sequence[str]) -> list[date]:
    years = range(day.year - 1, day.year + 2)
    return sorted(in_year(month_day, year) for year in years for month_day in dates)


def _nearest(day: date, settings: Settings) -> date:
    return min(_around(day, settings.season_dates), key=lambda season: abs(season - day))
