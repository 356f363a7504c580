"""The small maps in the newcomer's guide. Their countries are made up."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

from club.text import count
from realm.map.drawing import overlay
from realm.map.drawing.features import Arms, BattleMarker, MapFeatures, MapRoute
from realm.map.drawing.svg import lettering
from realm.map.drawing.terrain import BaseMap
from realm.rules.catalogue import RULEBOOK_ASSETS
from realm.rules.grid import Grid, Hex, Terrain, hex_name
from realm.rules.marching import events_for
from realm.rules.records import CountryId, Holding, Ship
from realm.rules.reference import CASTLE, CITY, Settings

_US, _THEM = 1, 2
_BLANK = MapFeatures(
    arms={_US: Arms("Avalon", "azure", "chevron"), _THEM: Arms("Borea", "crimson", "star")},
    assets={asset.key: asset for asset in RULEBOOK_ASSETS},
)
_ROUTE = {"C2": Terrain.HILLS, "D2": Terrain.FOREST, "E2": Terrain.MOUNTAINS, "F2": Terrain.FOREST}


def route_points(settings: Settings) -> int:
    """What the route in the drawing of a march costs."""
    return sum(settings.terrain_points[terrain] for terrain in _ROUTE.values())


def route_events(settings: Settings) -> str:
    return count(events_for(settings, route_points(settings), swift=False), "event")


def _country(settings: Settings) -> str:
    reach = 0
    while 1 + 3 * reach * (reach + 1) < settings.founding_hexes:
        reach += 1
    side = max(2 * reach + 1, 3)
    grid = _hills(side + 2, side, {"A1": Terrain.FOREST, "A2": Terrain.FOREST})
    capitol = hex_name(side // 2 + 2, side // 2 + 1)
    nearest = sorted(grid.terrain, key=lambda at: grid.distance(capitol, at))
    land = _land(_US, nearest[: settings.founding_hexes])
    seat = frozenset([capitol])
    return _draw(grid, replace(_BLANK, holdings=land, capitols=seat, treasuries=seat))


def _march(settings: Settings) -> str:
    search = MapRoute(_US, ("B2", *_ROUTE), "Land Search", route_events(settings))
    points = {at: str(settings.terrain_points[terrain]) for at, terrain in _ROUTE.items()}
    return _draw(_hills(7, 3, _ROUTE), _setting_out(search), points)


def _war(settings: Settings) -> str:
    ours = _setting_out(MapRoute(_US, ("B2", "C2", "D2", "E2"), "War", "Battle"))
    theirs = _land(_THEM, ("G2", "G1", "G3", "F1", "F2", "F3", "E1", "E2", "E3"))
    theirs["E2"] = replace(theirs["E2"], structure="tower")
    features = replace(
        ours,
        holdings=ours.holdings | theirs,
        capitols=ours.capitols | {"G2"},
        battle_markers=[BattleMarker("E2", "Field battle")],
    )
    return _draw(_hills(7, 3, {"C1": Terrain.FOREST, "D3": Terrain.FOREST}), features)


def _voyage(settings: Settings) -> str:
    sea = {f"{column}{row}": Terrain.SEA for column in "CDEF" for row in (1, 2, 3)}
    search = MapRoute(_US, ("C2", "D2", "E2", "F2", "G2"), "Land Search", "Search")
    frigate = Ship(id="ship", owner=_US, asset="frigate", at="C2")
    return _draw(_hills(7, 3, sea), replace(_setting_out(search), ships=[frigate]))


def _setting_out(journey: MapRoute) -> MapFeatures:
    """Our country, on the western edge, with one journey under way."""
    land = _land(_US, ("A2", "A1", "A3", "B1", "B2", "B3"))
    return replace(_BLANK, holdings=land, capitols=frozenset(["A2"]), journeys=[journey])


DRAWINGS: dict[str, Callable[[Settings], str]] = {
    "country": _country,
    "march": _march,
    "war": _war,
    "voyage": _voyage,
}
"""Each gives a whole `<svg>`. Their ids clash, so a page must load them as separate images."""


def _hills(columns: int, rows: int, others: Mapping[Hex, Terrain]) -> Grid:
    names = (hex_name(c + 1, r + 1) for c in range(columns) for r in range(rows))
    return Grid({at: others.get(at, Terrain.HILLS) for at in names})


def _land(owner: CountryId, hexes: Iterable[Hex]) -> dict[Hex, Holding]:
    """The first hex is the Capitol."""
    capitol, *rest = hexes
    seat = Holding(at=capitol, owner=owner, structure=CASTLE, settlement=CITY)
    return {capitol: seat} | {at: Holding(at=at, owner=owner) for at in rest}


def _draw(grid: Grid, features: MapFeatures, labels: Mapping[Hex, str] | None = None) -> str:
    base = BaseMap.of(grid)
    under, over = overlay.layers(base.layout, features)
    for at, label in (labels or {}).items():
        x, y = base.layout.centre(at)
        over += lettering(label, x, y - 10, 28)
    return base.svg(under, over)
