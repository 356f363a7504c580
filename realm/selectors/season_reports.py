"""The officers' view of every country's money: now, at the coming season and at settled ones."""

from dataclasses import dataclass, replace
from datetime import date

from django.db.models import QuerySet

from club.models import Club, JournalEntry
from club.viewer import Viewer
from realm.rules import look_ahead, seasons
from realm.rules.grid import in_order
from realm.rules.records import CountryId, CountryState
from realm.rules.reference import Stones
from realm.rules.state import Realm
from realm.selectors.look_ahead import coming_events
from realm.selectors.replay import history


@dataclass(frozen=True)
class CountryFinances:
    """What a country has, earns and owes on what it holds today."""

    country: CountryState
    hexes: int
    income: Stones
    upkeep: Stones


@dataclass(frozen=True)
class CountrySeason:
    """What one season did, or will do, to one country."""

    name: str
    before: Stones
    lines: list[tuple[str, Stones]]
    """Each income and payment. A payment is below zero."""
    vanished: list[str]
    after: Stones

    @property
    def earned(self) -> Stones:
        return sum(stones for _, stones in self.lines if stones > 0)

    @property
    def paid(self) -> Stones:
        return -sum(stones for _, stones in self.lines if stones < 0)


@dataclass(frozen=True)
class SeasonReport:
    day: date
    countries: list[CountrySeason]
    """Only those whose coffers the viewer may see."""
    is_settled: bool = True


def finances(viewer: Viewer, seen: Realm) -> list[CountryFinances]:
    found = []
    for country in _countries_seen(viewer, seen):
        accounts = seasons.season_accounts(seen, country)
        owed = sum(due.asset.upkeep for due in accounts.upkeep if not due.refused)
        hexes = len(list(seen.land_of(country.id)))
        found.append(CountryFinances(country, hexes, accounts.earned, owed))
    return found


def coming(viewer: Viewer, seen: Realm, club: Club) -> SeasonReport | None:
    season = look_ahead.next_season(seen, coming_events(seen, club))
    if season is None:
        return None
    return replace(_report(viewer, season.day, season.before, season.after), is_settled=False)


def _settlements() -> QuerySet[JournalEntry]:
    return history.entries().filter(kind=history.PREFIX + seasons.SettleSeason.kind)


def settled_days() -> list[date]:
    """The newest first."""
    days = {payload["day"] for payload in _settlements().values_list("payload", flat=True)}
    return sorted(map(date.fromisoformat, days), reverse=True)


def on_day(viewer: Viewer, seen: Realm, club: Club, day: str) -> SeasonReport | None:
    """`day` is an ISO date. A settled season is played again, so it includes every correction."""
    entry = next((each for each in _settlements().reverse() if each.payload["day"] == day), None)
    if entry is None:
        return coming(viewer, seen, club) if day == str(seen.clock.next_season) else None
    step = history.as_it_stands(entry)
    if step.after is None:
        return SeasonReport(date.fromisoformat(day), [])
    return _report(viewer, date.fromisoformat(day), step.before, step.after)


def _countries_seen(viewer: Viewer, realm: Realm) -> list[CountryState]:
    seen = (country for country in realm.living() if viewer.sees(country.id))
    return sorted(seen, key=lambda country: country.name.casefold())


def _report(viewer: Viewer, day: date, before: Realm, after: Realm) -> SeasonReport:
    countries = _countries_seen(viewer, before)
    return SeasonReport(day, [_of_country(country.id, before, after) for country in countries])


def _of_country(country: CountryId, before: Realm, after: Realm) -> CountrySeason:
    lines = [
        (posting.why.partition(": ")[2], posting.stones * (1 if posting.sink == country else -1))
        for posting in after.postings
        if country in (posting.source, posting.sink)
    ]
    stood = {held.at: held.structure for held in before.land_of(country) if held.structure}
    gone = in_order(at for at in stood if after.holdings[at].structure is None)
    return CountrySeason(
        name=before.name(country),
        before=before.countries[country].coffers,
        lines=lines,
        vanished=[f"{before.assets[stood[at]].name} at {at}" for at in gone],
        after=after.countries[country].coffers,
    )
