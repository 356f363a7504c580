"""The Marshall's own: settings, the catalogue, the map, the charts, prizes and overrides."""

from dataclasses import replace
from typing import Any

import msgspec

from realm.casebook.scene import grid_of
from realm.casebook.steps.registry import verb
from realm.casebook.steps.war import war_between
from realm.casebook.table import Table
from realm.rules import overrides
from realm.rules.atlas import SetMap
from realm.rules.catalogue import SaveAsset, SaveSettings
from realm.rules.charts import DIE, DropChartRows, EnterDice, SaveChartRow
from realm.rules.grid import Hex, Terrain
from realm.rules.prizes import AwardPrize
from realm.rules.records import WarStage
from realm.rules.reference import Asset, AssetKind, Chart, ChartRow, PrizeKind, Reward, Settings
from realm.storage import store

REASON = "The case says so"


@verb
def settings(table: Table, **changes: Any) -> None:
    changed = msgspec.to_builtins(replace(table.realm.settings, **changes))
    table.run(SaveSettings(settings=msgspec.convert(changed, Settings)))


@verb
def add_asset(table: Table, asset: str, kind: str, **terms: Any) -> None:
    table.run(SaveAsset(asset=Asset(key=asset, name=asset.title(), kind=AssetKind(kind), **terms)))


@verb
def change_asset(table: Table, asset: str, **terms: Any) -> None:
    table.run(SaveAsset(asset=replace(table.realm.assets[asset], **terms)))


@verb
def change_map(table: Table, map: str, approval: str = "") -> None:
    table.run(SetMap(version=store.save_map(grid_of(map)), approval=approval))


@verb
def chart(table: Table, terrain: str, monsters: str = "", up_to: int = DIE) -> None:
    """Replaces the charts with one encounter on one terrain, or with none."""
    if rows := tuple(table.realm.chart_rows):
        table.run(DropChartRows(rows=rows))
    if monsters:
        row = ChartRow(
            id="", chart=Chart.MONSTERS, terrain=Terrain(terrain), low=1, high=up_to, name=monsters
        )
        table.run(SaveChartRow(row=row))


@verb
def enter_dice(table: Table, at: Hex, finds: int, monsters: int) -> None:
    table.run(EnterDice(at=at, finds=finds, monsters=monsters))


@verb
def award(table: Table, country: str, prize: str, stones: int = 0) -> None:
    if prize in (PrizeKind.STONES, PrizeKind.HEX, PrizeKind.MINE):
        reward = Reward(PrizeKind(prize), stones)
    else:
        reward = Reward(PrizeKind.ASSET, asset=prize)
    table.run(AwardPrize(country=table.id(country), reward=reward, reason=REASON))


@verb
def override_hex(table: Table, at: Hex, owner: str = "", reason: str = REASON, **held: Any) -> None:
    country = table.id(owner) if owner else None
    table.run(overrides.OverrideHex(at=at, owner=country, reason=reason, **held))


@verb
def override_ship(table: Table, at: Hex, ship: str = "") -> None:
    owner, _, asset = ship.rpartition(" ")
    country = table.id(owner) if ship else None
    table.run(overrides.OverrideShip(at=at, owner=country, asset=asset or None, reason=REASON))


@verb
def override_coffers(table: Table, country: str, stones: int) -> None:
    table.run(overrides.OverrideCoffers(country=table.id(country), stones=stones, reason=REASON))


@verb
def override_seats(table: Table, country: str, capitol: Hex, treasury: Hex) -> None:
    table.run(
        overrides.OverrideSeats(
            country=table.id(country), capitol=capitol, treasury=treasury, reason=REASON
        )
    )


@verb
def override_absences(table: Table, country: str, absences: int) -> None:
    table.run(
        overrides.OverrideAbsences(country=table.id(country), absences=absences, reason=REASON)
    )


@verb
def override_war(table: Table, between: list[str], stage: str, at: Hex | None = None) -> None:
    war = war_between(table, *between).id
    table.run(overrides.OverrideWar(war=war, stage=WarStage(stage), target=at, reason=REASON))
