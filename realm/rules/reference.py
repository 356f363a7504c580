"""Reference data that a club may edit: its settings, the catalogue of assets and the charts."""

from collections.abc import Mapping
from dataclasses import fields
from enum import StrEnum
from typing import Annotated, Any

import msgspec

from club.text import count
from realm.rules.frozen import FrozenDict
from realm.rules.grid import HARCHAON_HILL, Terrain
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
    """The figures that a club plays by. `figures.FIGURES` describes each one and its limits."""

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
    founding_hexes: Shown[int] = 13
    founding_radius: Shown[int] = 3
    most_liaisons: Shown[int] = 2
    lapse_events: Shown[int] = 6
    lapse_members: Shown[int] = 2
    march_points: Shown[int] = 6
    swift_points: Shown[int] = 9
    ship_points: Shown[int] = 12
    terrain_points: Shown[Mapping[str, int]] = FrozenDict(
        hills=1, wasteland=1, forest=2, mountains=3
    )
    leader_ranks: Shown[Mapping[str, int]] = FrozenDict(ranger=3, scout=5)
    """The lowest rank at which each class may lead, by the key of the class."""
    transfer_percent: Shown[int] = 25
    coin_percent: Shown[int] = 10
    season_dates: Shown[tuple[str, ...]] = ("05-25", "11-25")
    """Each is a month and a day."""
    basic_party: Shown[int] = 3
    leader_rest: Shown[int] = 1
    """The land events that a leader must miss after a search."""
    killed_leader_rest: Shown[int] = 2
    swift_classes: Shown[tuple[str, ...]] = ("druid", "hunter", "ranger")
    borrowed_leaders: Shown[bool] = False
    allies_per_surcoat: Shown[int] = 1
    bouts_to_win: Shown[int] = 2
    escape_feet: Shown[int] = 100
    deck_gap_feet: Shown[int] = 10
    plank_feet: Shown[int] = 3
    swimming_armour: Shown[int] = 3
    planks: Shown[int] = 3
    gate_bolts: Shown[int] = 3
    gate_blows: Shown[int] = 3
    held_spell_steps: Shown[int] = 5
    magic_points_per_rank: Shown[int] = 3
    fewer_words_rank: Shown[int] = 6
    money_singular: Shown[str] = "stone"
    money_plural: Shown[str] = "stones"
    forbidden_region: Shown[str] = HARCHAON_HILL
    lock_weekday: Shown[int] = 0
    """T2: Monday is 1 and Sunday is 7. With 0, no weekday is set."""
    lock_hour: Shown[int] = 20
    lock_hours_before: Shown[int] = 0
    """T2: with 0, no time before the event is set."""

    def __post_init__(self) -> None:
        """Freezes and sorts the collections, so that equal settings are stored and read alike."""
        # msgspec leaves a setting that stored JSON lacks on the class, where `vars` misses it.
        vars(self).update({field.name: getattr(self, field.name) for field in fields(self)})
        for name in ("terrain_points", "leader_ranks"):
            vars(self)[name] = FrozenDict(sorted(getattr(self, name).items()))
        for name in ("season_dates", "swift_classes"):
            vars(self)[name] = tuple(sorted(set(getattr(self, name))))

    def changed(self, **changes: Any) -> "Settings":
        """A copy in which only the named settings, and the named terrains, are different."""
        if isinstance(points := changes.get("terrain_points"), Mapping):
            changes["terrain_points"] = {**self.terrain_points, **points}
        return msgspec.convert(msgspec.to_builtins(vars(self) | changes), Settings)

    def money(self, amount: Stones) -> str:
        """An amount in the club's money, such as "2,500 stones"."""
        return count(amount, self.money_singular, self.money_plural)

    def forbids(self, region: str | None) -> bool:
        """F1. A map marks the region by the rulebook's name, whatever the club calls it."""
        return region in (HARCHAON_HILL, self.forbidden_region)

    def region_name(self, region: str) -> str:
        """What the club calls a region of the map."""
        return self.forbidden_region if region == HARCHAON_HILL else region


RULEBOOK = Settings()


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
