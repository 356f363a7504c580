"""The two house charts, and the hex contents that have been rolled on them."""

from collections.abc import Iterator
from dataclasses import dataclass

from realm.rules import charts, prizes
from realm.rules.grid import Terrain, in_order
from realm.rules.records import Contents
from realm.rules.reference import Chart, ChartRow
from realm.rules.state import Realm

TITLES = {Chart.FINDS: "Mine & Ruins Chart", Chart.MONSTERS: "Monster Encounter Chart"}
LANDS = [terrain for terrain in Terrain if terrain is not Terrain.SEA]


@dataclass(frozen=True)
class RollRange:
    """A range of rolls on a chart. Without a row, these rolls find nothing."""

    low: int
    high: int
    row: ChartRow | None = None
    gives: str = ""


def bands(realm: Realm, chart: Chart, terrain: Terrain) -> Iterator[RollRange]:
    rows = (
        row for row in realm.chart_rows.values() if (row.chart, row.terrain) == (chart, terrain)
    )
    roll = 1
    for row in sorted(rows, key=lambda row: row.low):
        if row.low > roll:
            yield RollRange(roll, row.low - 1)
        yield RollRange(row.low, row.high, row, _describe_find(realm, row))
        roll = row.high + 1
    if roll <= charts.DIE:
        yield RollRange(roll, charts.DIE)


def _describe_find(realm: Realm, row: ChartRow) -> str:
    income = row.mine or realm.settings.mine_income
    mine = "" if row.mine is None else f"A mine that earns {income:,} a season. "
    return mine + (f"Ruins that hold {prizes.describe(realm, row.reward)}." if row.reward else "")


@dataclass(frozen=True)
class RolledHex:
    contents: Contents
    words: str
    known_by: list[str]
    owner: str | None


def rolled(realm: Realm, contents: Contents) -> RolledHex:
    words, owner = charts.describe(realm, contents), realm.owner(contents.at)
    return RolledHex(
        contents=contents,
        words=words[0].upper() + words[1:],
        known_by=[realm.name(country) for country in contents.known_by],
        owner=None if owner is None else realm.name(owner),
    )


def all_rolled(realm: Realm) -> list[RolledHex]:
    return [rolled(realm, realm.contents[at]) for at in in_order(realm.contents)]
