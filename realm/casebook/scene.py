"""Laying out the realm that a case begins with, through the site's own commands."""

from dataclasses import replace
from typing import Any

from realm.casebook.game import CaseError, CaseGame
from realm.rules.adoption import AdoptCountry
from realm.rules.atlas import SetMap
from realm.rules.catalogue import SaveSettings
from realm.rules.charts import DropChartRows, SetContents
from realm.rules.grid import HARCHAON_HILL, Grid, Hex, Terrain, hex_name
from realm.rules.records import Holding
from realm.rules.reference import CASTLE, CITY, PrizeKind, Reward
from realm.storage import store

TERRAIN = {
    "h": Terrain.HILLS,
    "w": Terrain.WASTELAND,
    "H": Terrain.WASTELAND,
    "f": Terrain.FOREST,
    "m": Terrain.MOUNTAINS,
    "~": Terrain.SEA,
}


def grid_of(picture: str) -> Grid:
    letters = {
        hex_name(column, row): letter
        for row, line in enumerate(picture.strip().splitlines(), start=1)
        for column, letter in enumerate(line.split(), start=1)
    }
    if unknown := set(letters.values()) - TERRAIN.keys():
        raise CaseError(f"the map has unknown terrain: {' '.join(sorted(unknown))}")
    return Grid(
        {at: TERRAIN[letter] for at, letter in letters.items()},
        regions={at: HARCHAON_HILL for at, letter in letters.items() if letter == "H"},
    )


def lay_out(
    game: CaseGame,
    *,
    map: str,
    countries: dict[str, dict[str, Any]] | None = None,
    people: dict[str, str] | None = None,
    hexes: dict[Hex, dict[str, Any]] | None = None,
    ships: dict[Hex, str] | None = None,
    contents: dict[Hex, dict[str, Any]] | None = None,
    club_coinage: int = 0,
    house_charts: bool = False,
) -> None:
    game.run(SetMap(version=store.save_map(grid_of(map))))
    if not house_charts:
        game.run(DropChartRows(rows=tuple(game.realm.chart_rows)))
    if club_coinage:
        game.run(SaveSettings(settings=replace(game.realm.settings, coinage=club_coinage)))
    fleet = {at: text.rsplit(maxsplit=1) for at, text in (ships or {}).items()}
    for name, country in (countries or {}).items():
        own_ships = tuple((at, asset) for at, (owner, asset) in fleet.items() if owner == name)
        _adopt(game, name, hexes or {}, own_ships, **country)
    game.ids([owner for owner, _ in fleet.values()])
    if unowned := (hexes or {}).keys() - game.realm.holdings.keys():
        raise CaseError(f"nobody owns {' '.join(sorted(unowned))}")
    for name, text in (people or {}).items():
        description, _, player = text.partition(" as ")
        country_name, calling, rank = description.rsplit(maxsplit=2)
        game.enrol(country_name)
        game.join(name, country_name, calling.lower(), int(rank), player)
    for at, hidden in (contents or {}).items():
        hide(game, at=at, **hidden)


def _adopt(
    game: CaseGame,
    name: str,
    hexes: dict[Hex, dict[str, Any]],
    ships: tuple[tuple[Hex, str], ...],
    /,
    land: list[Hex],
    gained: list[Hex] | None = None,
    coffers: int = 75_000,
    treasury: Hex | None = None,
) -> None:
    country, capitol = game.enrol(name), land[0]
    seat = {treasury: {"structure": CASTLE}, capitol: {"structure": CASTLE, "settlement": CITY}}
    holdings = tuple(
        Holding(at=at, owner=country, **{**seat.get(at, {}), **hexes.get(at, {})})
        for at in (*land, *(gained or ()))
    )
    game.run(
        AdoptCountry(
            country=country,
            name=name,
            capitol=capitol,
            treasury=treasury or capitol,
            founding=tuple(land),
            holdings=holdings,
            coffers=coffers,
            ships=ships,
        )
    )


def hide(
    game: CaseGame,
    at: Hex,
    monsters: bool | str = False,
    mine: int | None = None,
    ruins: int | None = None,
    reason: str = "",
) -> None:
    game.run(
        SetContents(
            at=at,
            monsters="Monsters" if monsters is True else monsters or "",
            mine=mine,
            reward=Reward(PrizeKind.STONES, ruins) if ruins else None,
            reason=reason,
        )
    )
