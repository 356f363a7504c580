"""When each asset that a plan builds will have earned back its cost."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from math import ceil

from realm.rules import building, sites
from realm.rules.look_ahead import EventOutlook
from realm.rules.plans.outlook import PlanOutlook, stands
from realm.rules.records import Turn, Work
from realm.rules.reference import AssetKind, Stones
from realm.rules.season_dates import season_after
from realm.rules.state import Realm

MOST_SEASONS = 200
"""An asset that would take longer than this counts as never paying for itself."""


@dataclass(frozen=True)
class Payback:
    what: str
    cost: Stones
    finished: Turn
    gain: Stones
    """Its income less its upkeep for a season. For an upgrade, only the change in that."""
    season: date | None
    """The season that completes its cost, or None if none does."""
    lost: bool
    """The plan loses or gives it away before then."""


def paybacks(outlook: PlanOutlook) -> Iterator[Payback]:
    """For every work that is finished within the plan, including any that is already filed."""
    for place, event in enumerate(outlook.events):
        after = event.closed
        for work in event.opening.works.values():
            finished = not (work.queued or work.id in after.works)
            if finished and stands(after, work.id, work.asset, work.at):
                yield _payback(work, outlook.events[place:])


def _payback(work: Work, events: Sequence[EventOutlook]) -> Payback:
    realm = events[0].closed
    gain = _net(realm, work.asset) - (_net(realm, work.replaces) if work.replaces else 0)
    season = _nth_season(realm, ceil(work.paid / gain)) if gain > 0 else None
    lost = season is not None and not all(
        _is_held(event.closed, work)
        for event in events
        if (event.closed.clock.last_season or date.min) < season
    )
    what = building.describe(realm, work)
    return Payback(what, work.paid, events[0].event.turn, gain, None if lost else season, lost)


def _net(realm: Realm, asset: str) -> Stones:
    return realm.assets[asset].income - realm.assets[asset].upkeep


def _nth_season(realm: Realm, number: int) -> date | None:
    season = realm.clock.next_season
    if season is None or number > MOST_SEASONS:
        return None
    for _ in range(number - 1):
        season = season_after(season, realm.settings)
    return season


def _is_held(realm: Realm, work: Work) -> bool:
    """A later upgrade does not count as a loss."""
    kind = realm.assets[work.asset].kind
    if kind is AssetKind.SHIP:
        return work.id in realm.ships and realm.ships[work.id].owner == work.country
    return realm.owner(work.at) == work.country and bool(sites.built_on(realm, work.at, kind))
