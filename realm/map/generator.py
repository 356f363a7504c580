"""Plausible continents from a seed. The same seed and size always give the same map.

Each hex gets a height, a ruggedness and a dampness from layered noise. Terrain is dealt out by
rank rather than by threshold, so every seed has the same share of land, mountains and forest.
"""

import heapq
import math
import random
from collections.abc import Callable, Iterable
from functools import cache

from realm.rules.grid import HARCHAON_HILL, Grid, Position, Stagger, Terrain, hex_name

SMALLEST_SIDE, LARGEST_SIDE = 12, 250

_STAGGER = Stagger.EVEN_COLUMNS
_PERIOD = 64
_LAND = 0.58  # of the map; the rest are shares of the land
_MOUNTAINS, _FOREST, _BARRENS, _HILL = 0.13, 0.32, 0.03, 0.035

Field = Callable[[Position], float]


def generate(seed: int | str, columns: int, rows: int) -> Grid:
    if not SMALLEST_SIDE <= min(columns, rows) <= max(columns, rows) <= LARGEST_SIDE:
        raise ValueError(f"Each side must be from {SMALLEST_SIDE} to {LARGEST_SIDE} hexes.")
    dice = random.Random(str(seed))
    places = [(column, row) for column in range(1, columns + 1) for row in range(1, rows + 1)]
    span = math.sqrt(columns * rows)
    height = _height(dice, columns, rows, span)
    inland = [(column, row) for column, row in places if 1 < column < columns and 1 < row < rows]
    land = _without_puddles(set(_highest(inland, height, len(places) * _LAND)))
    terrain = dict.fromkeys(places, Terrain.SEA) | _cover(dice, land, height, span)
    hill = _harchaon_hill(dice, land, (columns // 2, rows // 2))
    terrain |= dict.fromkeys(hill, Terrain.WASTELAND)
    return Grid(
        terrain={hex_name(*place): kind for place, kind in terrain.items()},
        stagger=_STAGGER,
        regions={hex_name(*place): HARCHAON_HILL for place in hill},
    )


def _noise(dice: random.Random, wavelength: float, octaves: int) -> Field:
    """Smooth value noise about zero, whose largest features are `wavelength` hexes across."""
    lattice = [[dice.uniform(-1, 1) for _ in range(_PERIOD)] for _ in range(_PERIOD)]
    # Each layer is turned, so that no coast follows the lattice.
    turns = [dice.uniform(0, math.tau) for _ in range(octaves)]
    layers = [
        (math.cos(turn) * 2**n / wavelength, math.sin(turn) * 2**n / wavelength, 0.58**n, 7.3 * n)
        for n, turn in enumerate(turns)
    ]

    def at(place: Position) -> float:
        across, down = place[0] * 0.866, place[1] + _STAGGER.shifts(place[0]) / 2
        total = 0.0
        for cos, sin, weight, offset in layers:
            column, x = divmod(across * cos - down * sin + offset, 1)
            row, y = divmod(across * sin + down * cos + offset, 1)
            x, y = x * x * (3 - 2 * x), y * y * (3 - 2 * y)
            east, south = int(column) % _PERIOD, int(row) % _PERIOD  # index -1 wraps round
            top = lattice[south - 1][east - 1] * (1 - x) + lattice[south - 1][east] * x
            bottom = lattice[south][east - 1] * (1 - x) + lattice[south][east] * x
            total += weight * (top * (1 - y) + bottom * y)
        return total

    return at


def _height(dice: random.Random, columns: int, rows: int, span: float) -> Field:
    relief = _noise(dice, span / 4.5, octaves=4 if span < 80 else 5)

    @cache
    def at(place: Position) -> float:
        x, y = (2 * place[0] - 1) / columns - 1, (2 * place[1] - 1) / rows - 1
        return relief(place) - 0.5 * (x * x + y * y) - 1.6 * (x**8 + y**8)  # sinks to the edges

    return at


def _highest(places: Iterable[Position], field: Field, most: float) -> list[Position]:
    return sorted(sorted(places), key=field, reverse=True)[: round(most)]


def _without_puddles(land: set[Position]) -> set[Position]:
    """Fills each lake of one hex, on which no ship could sail."""
    shores = {near for place in land for near in _STAGGER.around(place)} - land
    return land | {place for place in shores if land.issuperset(_STAGGER.around(place))}


def _cover(
    dice: random.Random, land: set[Position], height: Field, span: float
) -> dict[Position, Terrain]:
    fault = _noise(dice, min(span / 3, 24), octaves=3)
    damp = _noise(dice, min(span / 5, 10), octaves=3)
    layers: list[tuple[Terrain, float, Field]] = [
        # Where noise crosses zero it draws long winding lines: these are the ranges.
        (Terrain.MOUNTAINS, _MOUNTAINS, lambda place: height(place) / 7 - abs(fault(place))),
        (Terrain.FOREST, _FOREST, damp),
        (Terrain.WASTELAND, _BARRENS, lambda place: -damp(place)),
    ]
    cover: dict[Position, Terrain] = {}
    for terrain, share, field in layers:
        cover |= dict.fromkeys(_highest(land - cover.keys(), field, len(land) * share), terrain)
    return dict.fromkeys(land, Terrain.HILLS) | cover


def _harchaon_hill(dice: random.Random, land: set[Position], middle: Position) -> list[Position]:
    """One ragged patch, spreading from the inland hex that is nearest the middle of the map."""
    heart = min(
        sorted(land),
        key=lambda place: (
            _STAGGER.distance(place, middle) + 3 * len(set(_STAGGER.around(place)) - land)
        ),
    )
    size = min(max(7, round(len(land) * _HILL)), 120)
    region: list[Position] = []
    edge, seen = [(0.0, heart)], {heart}
    while edge and len(region) < size:
        region.append(heapq.heappop(edge)[1])
        for near in _STAGGER.around(region[-1]):
            if near in land and near not in seen:
                seen.add(near)
                heapq.heappush(edge, (_STAGGER.distance(near, heart) + dice.uniform(0, 1.8), near))
    return region
