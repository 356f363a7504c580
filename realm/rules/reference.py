"""Reference data that a club may edit: its settings, the catalogue of assets and the charts."""

from enum import StrEnum
from typing import Annotated

from realm.rules.grid import Terrain
from realm.rules.visibility import (
    SeenBy,
    Shown,
    record,
)

Stones = Annotated[int, "stones"]

CASTLE = "castle"
CITY = "city"


@record(SeenBy.EVERYONE, kw_only=False)
class Settings:
    """The rulebook's prices, and the few things that it leaves to the club."""

    founding_grant: Shown[Stones] = 75_000
    hex_income: Shown[Stones] = 5_000
    search: Shown[Stones] = 5_000
    extra_searcher: Shown[Stones] = 2_500
    monster_invasion: Shown[Stones] = 7_500
    declare_war: Shown[Stones] = 10_000
    press_on: Shown[Stones] = 7_500
    counterattack: Shown[Stones] = 2_500
    ship_leg: Shown[Stones] = 5_000
    mine_income: Shown[Stones] = 2_500
    """M7, a house figure: what a mine earns unless it is given an income of its own."""
    coinage: Shown[Stones] = 0
    """M6: the coin that the club owns."""
    lock_days: Shown[int] = 3
    founding_criteria: Shown[tuple[str, ...]] = ()


class AssetKind(StrEnum):
    STRUCTURE = "structure"
    SETTLEMENT = "settlement"
    SHIP = "ship"


@record(SeenBy.EVERYONE)
class Asset:
    key: Shown[str]
    name: Shown[str]
    kind: Shown[AssetKind]
    cost: Shown[Stones]
    events: Shown[int]
    income: Shown[Stones] = 0
    upkeep: Shown[Stones] = 0
    upgrades_from: Shown[str | None] = None
    extra_defenders: Shown[int] = 0
    shelter: Shown[int | None] = None
    """How many defenders fit inside a structure. None means all of them."""
    capacity: Shown[int] = 0
    siege_weapons: Shown[int] = 0
    hits_to_sink: Shown[int] = 0
    minutes_to_sink: Shown[int] = 0
    approval: Shown[str] = ""
    """B9: who approved the asset. It is empty for an asset from the rulebook."""


class PrizeKind(StrEnum):
    STONES = "stones"
    HEX = "hex"
    MINE = "mine"
    ASSET = "asset"


@record(SeenBy.EVERYONE, kw_only=False)
class Reward:
    kind: Shown[PrizeKind]
    stones: Shown[Stones] = 0
    """The sum itself, or a mine's income."""
    asset: Shown[str | None] = None


class Chart(StrEnum):
    FINDS = "finds"
    MONSTERS = "monsters"


@record(SeenBy.OFFICERS)
class ChartRow:
    """What a range of d20 rolls means on one terrain. A roll that no row covers means nothing."""

    id: Shown[str]
    chart: Shown[Chart]
    terrain: Shown[Terrain]
    low: Shown[int]
    high: Shown[int]
    name: Shown[str]
    note: Shown[str] = ""
    mine: Shown[Stones | None] = None
    reward: Shown[Reward | None] = None
