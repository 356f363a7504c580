"""What is to be drawn on the terrain.

realm.selectors.map builds the features for one viewer. The drawing reads nothing else, so it cannot
show what that viewer may not know.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from realm.rules.frozen import worked_out
from realm.rules.grid import Hex
from realm.rules.records import CountryId, Holding, Ship, Work
from realm.rules.reference import Asset
from realm.rules.state import by_owner


@dataclass(frozen=True)
class Arms:
    name: str
    colour: str
    emblem: str
    banner_id: str | None = None
    """An uploaded banner takes the place of the emblem on its shield."""
    banner_url: str = ""


@dataclass(frozen=True)
class MapRoute:
    country: CountryId
    route: tuple[Hex, ...]
    """Where it stands, then each hex that it has yet to enter."""
    what: str
    arrival: str


@dataclass(frozen=True)
class BattleMarker:
    """A battle on the docket, or the target of a war."""

    at: Hex
    what: str


@dataclass(frozen=True, kw_only=True)
class MapFeatures:
    arms: Mapping[CountryId, Arms] = field(default_factory=dict)
    assets: Mapping[str, Asset] = field(default_factory=dict)
    holdings: dict[Hex, Holding] = field(default_factory=dict)
    hex_names: Mapping[Hex, str] = field(default_factory=dict)
    capitols: frozenset[Hex] = frozenset()
    treasuries: frozenset[Hex] = frozenset()
    ships: Sequence[Ship] = ()
    works: Sequence[Work] = ()
    journeys: Sequence[MapRoute] = ()
    battle_markers: Sequence[BattleMarker] = ()

    def land(self) -> Mapping[CountryId, list[Holding]]:
        return worked_out(by_owner, self.holdings)


def is_built(holding: Holding) -> bool:
    return bool(holding.structure or holding.settlement) or holding.mine is not None
