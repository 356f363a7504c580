"""The Marshall's own: settings, the catalogue, the map, the charts, prizes and overrides."""

from dataclasses import replace
from typing import Any

from realm.casebook.game import CaseGame
from realm.casebook.scene import grid_of
from realm.casebook.steps.registry import verb
from realm.casebook.steps.war import war_between
from realm.rules import overrides
from realm.rules.amendments.commands import WithdrawAmendment
from realm.rules.atlas import SetMap
from realm.rules.catalogue import SaveAsset, SaveSettings
from realm.rules.charts import DIE, DropChartRows, EnterDice, SaveChartRow
from realm.rules.grid import Hex, Terrain
from realm.rules.naming import RemoveHexName
from realm.rules.prizes import AwardPrize
from realm.rules.records import WarStage
from realm.rules.reference import Asset, AssetKind, Chart, ChartRow, PrizeKind, Reward
from realm.storage import store

REASON = "The case says so"


def _vote(game: CaseGame, arguments: dict[str, Any]) -> dict[str, Any]:
    """Takes the arguments that every amendment may have out of a step's own."""
    names = arguments.keys() & {"passed_by", "reason", "after_event"}
    return {name: arguments.pop(name) for name in names} | {"day": game.club.date_of(game.now)}


@verb
def settings(game: CaseGame, **changes: Any) -> None:
    vote = _vote(game, changes)
    command = SaveSettings(settings=game.realm.settings.changed(**changes), **vote)
    game.run(command.restating(game.realm, changes))


@verb
def add_asset(game: CaseGame, asset: str, kind: str, **terms: Any) -> None:
    vote = _vote(game, terms)
    added = Asset(key=asset, name=asset.title(), kind=AssetKind(kind), **terms)
    game.run(SaveAsset(asset=added, **vote))


@verb
def change_asset(game: CaseGame, asset: str, **terms: Any) -> None:
    vote = _vote(game, terms)
    game.run(SaveAsset(asset=replace(game.realm.assets[asset], **terms), **vote))


@verb
def withdraw_amendment(game: CaseGame, number: int) -> None:
    ids = {amendment.number: key for key, amendment in game.realm.amendments.items()}
    game.run(WithdrawAmendment(amendment=ids.get(number, "")))


@verb
def change_map(game: CaseGame, map: str, approval: str = "") -> None:
    game.run(SetMap(version=store.save_map(grid_of(map)), approval=approval))


@verb
def chart(game: CaseGame, terrain: str, monsters: str = "", up_to: int = DIE) -> None:
    """Replaces the charts with one encounter on one terrain, or with none."""
    if rows := tuple(game.realm.chart_rows):
        game.run(DropChartRows(rows=rows))
    if monsters:
        row = ChartRow(
            id="", chart=Chart.MONSTERS, terrain=Terrain(terrain), low=1, high=up_to, name=monsters
        )
        game.run(SaveChartRow(row=row))


@verb
def enter_dice(game: CaseGame, at: Hex, finds: int, monsters: int) -> None:
    game.run(EnterDice(at=at, finds=finds, monsters=monsters))


@verb
def award(game: CaseGame, country: str, prize: str, stones: int = 0) -> None:
    if prize in (PrizeKind.STONES, PrizeKind.HEX, PrizeKind.MINE):
        reward = Reward(PrizeKind(prize), stones)
    else:
        reward = Reward(PrizeKind.ASSET, asset=prize)
    game.run(AwardPrize(country=game.id(country), reward=reward, reason=REASON))


@verb
def override_hex(
    game: CaseGame, at: Hex, owner: str = "", reason: str = REASON, **held: Any
) -> None:
    country = game.id(owner) if owner else None
    game.run(overrides.OverrideHex(at=at, owner=country, reason=reason, **held))


@verb
def remove_hex_name(game: CaseGame, at: Hex, reason: str = REASON) -> None:
    game.run(RemoveHexName(at=at, reason=reason))


@verb
def override_ship(game: CaseGame, at: Hex, ship: str = "") -> None:
    owner, _, asset = ship.rpartition(" ")
    country = game.id(owner) if ship else None
    game.run(overrides.OverrideShip(at=at, owner=country, asset=asset or None, reason=REASON))


@verb
def override_coffers(game: CaseGame, country: str, stones: int) -> None:
    game.run(overrides.OverrideCoffers(country=game.id(country), stones=stones, reason=REASON))


@verb
def override_seats(game: CaseGame, country: str, capitol: Hex, treasury: Hex) -> None:
    game.run(
        overrides.OverrideSeats(
            country=game.id(country), capitol=capitol, treasury=treasury, reason=REASON
        )
    )


@verb
def override_absences(game: CaseGame, country: str, absences: int) -> None:
    game.run(overrides.OverrideAbsences(country=game.id(country), absences=absences, reason=REASON))


@verb
def override_war(game: CaseGame, between: list[str], stage: str, at: Hex | None = None) -> None:
    war = war_between(game, *between).id
    game.run(overrides.OverrideWar(war=war, stage=WarStage(stage), target=at, reason=REASON))
