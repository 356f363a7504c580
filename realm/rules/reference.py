"""Reference data that a club may edit: its settings, the catalogue of assets and the charts."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated

from realm.rules.grid import Terrain

Stones = Annotated[int, "stones"]

CASTLE = "castle"
CITY = "city"


@dataclass(frozen=True)
class Settings:
    """The rulebook's prices, and the few things that it leaves to the club."""

    founding_grant: Stones = 75_000
    hex_income: Stones = 5_000
    search: Stones = 5_000
    extra_searcher: Stones = 2_500
    monster_invasion: Stones = 7_500
    declare_war: Stones = 10_000
    press_on: Stones = 7_500
    counterattack: Stones = 2_500
    ship_leg: Stones = 5_000
    mine_income: Stones = 2_500
    """M7, a house figure: what a mine earns unless it is given an income of its own."""
    coinage: Stones = 0
    """M6: the coin that the club owns."""
    lock_days: int = 3
    founding_criteria: tuple[str, ...] = ()


class AssetKind(StrEnum):
    STRUCTURE = "structure"
    SETTLEMENT = "settlement"
    SHIP = "ship"


@dataclass(frozen=True, kw_only=True)
class Asset:
    key: str
    name: str
    kind: AssetKind
    cost: Stones
    events: int
    income: Stones = 0
    upkeep: Stones = 0
    upgrades_from: str | None = None
    extra_defenders: int = 0
    shelter: int | None = None
    """How many defenders fit inside a structure. None means all of them."""
    capacity: int = 0
    siege_weapons: int = 0
    hits_to_sink: int = 0
    minutes_to_sink: int = 0
    approval: str = ""
    """B9: who passed it. Empty for the rulebook's own."""


class PrizeKind(StrEnum):
    STONES = "stones"
    HEX = "hex"
    MINE = "mine"
    ASSET = "asset"


@dataclass(frozen=True)
class Reward:
    kind: PrizeKind
    stones: Stones = 0
    """The sum itself, or a mine's income."""
    asset: str | None = None


class Chart(StrEnum):
    FINDS = "finds"
    MONSTERS = "monsters"


@dataclass(frozen=True, kw_only=True)
class ChartRow:
    """What a range of d20 rolls means on one terrain. A roll that no row covers means nothing."""

    id: str
    chart: Chart
    terrain: Terrain
    low: int
    high: int
    name: str
    note: str = ""
    mine: Stones | None = None
    reward: Reward | None = None
