"""Hexes: their names, which of them touch, and the terrain of the Realm Map.

A hex is known everywhere by its name. Column 1 is A and row 1 is 1, so (3, 5) is C5. A map that
grows keeps its names: columns west of A are W-A, W-B..., and rows north of 1 are 0, -1...
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import lru_cache
from typing import Annotated

Hex = Annotated[str, "hex"]
"""Annotated, as `CountryId` and `Stones` are, so that the API can tell it from other values."""
Position = tuple[int, int]
"""Column, then row. Sorting by it gives the order in which the rulings break ties."""


class Terrain(StrEnum):
    HILLS = "hills"
    WASTELAND = "wasteland"
    FOREST = "forest"
    MOUNTAINS = "mountains"
    SEA = "sea"


class Stagger(StrEnum):
    """Which lines sit half a hex lower (columns, flat-topped) or to the right (rows, pointed)."""

    EVEN_COLUMNS = "even_columns"
    ODD_COLUMNS = "odd_columns"
    EVEN_ROWS = "even_rows"
    ODD_ROWS = "odd_rows"

    @property
    def by_column(self) -> bool:
        return self in (Stagger.EVEN_COLUMNS, Stagger.ODD_COLUMNS)

    def shifts(self, line: int) -> bool:
        """Is this one of the columns (or rows) that are shifted by half a hex?"""
        return line % 2 == (self in (Stagger.ODD_COLUMNS, Stagger.ODD_ROWS))

    def around(self, place: Position) -> list[Position]:
        """The six positions that touch one, by column and then row."""
        line, along = place if self.by_column else place[::-1]
        beside = along if self.shifts(line) else along - 1
        found = [(line, along - 1), (line, along + 1)]
        found += [(line + side, beside + step) for side in (-1, 1) for step in (0, 1)]
        return sorted(found if self.by_column else ((b, a) for a, b in found))

    def distance(self, one: Position, other: Position) -> int:
        (q1, r1), (q2, r2) = self._axial(one), self._axial(other)
        return max(abs(q1 - q2), abs(r1 - r2), abs(q1 + r1 - q2 - r2))

    def _axial(self, place: Position) -> Position:
        line, along = place if self.by_column else place[::-1]
        return line, along - (line + self.shifts(0)) // 2


HARCHAON_HILL = "Harchaon Hill"
"""How a stored map marks the region where no country may be founded, whatever a club calls it."""

_NAME = re.compile(r"(W-)?([A-Z]{1,4})(-?\d{1,6})", re.ASCII)
_PAIR = re.compile(r"(-?\d{1,6})[,.;](-?\d{1,6})", re.ASCII)
_DIGITS = re.compile(r"(\d{1,2})(\d\d)|(\d{2,3})(\d{3})", re.ASCII)


def hex_name(column: int, row: int) -> Hex:
    letters, number = "", column if column > 0 else 1 - column
    while number:
        number, letter = divmod(number - 1, 26)
        letters = chr(ord("A") + letter) + letters
    return f"{'' if column > 0 else 'W-'}{letters}{row}"


@lru_cache(maxsize=2**16)
def position(name: Hex) -> Position:
    match = _NAME.fullmatch(name)
    if not match:
        raise ValueError(f"“{name}” is not a hex. Write it like C5, 0305 or 3,5.")
    column = 0
    for letter in match[2]:
        column = column * 26 + ord(letter) - ord("A") + 1
    return 1 - column if match[1] else column, int(match[3])


def parse_hex(text: str) -> Hex:
    """The name of a hex that was typed as `C5`, `c5`, `0305` or `3,5`. Raises ValueError."""
    tidy = "".join(text.split()).upper()
    if match := _PAIR.fullmatch(tidy) or _DIGITS.fullmatch(tidy):
        column, row = (int(part) for part in match.groups() if part)
        return hex_name(column, row)
    return hex_name(*position(tidy if _NAME.fullmatch(tidy) else text))


def in_order(hexes: Iterable[Hex]) -> list[Hex]:
    return sorted(hexes, key=position)


@dataclass(frozen=True)
class Grid:
    """One version of the map. It never changes: an edit makes a new version."""

    terrain: Mapping[Hex, Terrain] = field(default_factory=dict)
    stagger: Stagger = Stagger.EVEN_COLUMNS
    regions: Mapping[Hex, str] = field(default_factory=dict)
    labels: Mapping[Hex, str] = field(default_factory=dict)

    def __post_init__(self) -> None:
        object.__setattr__(self, "neighbours", lru_cache(maxsize=None)(self.neighbours))

    def __contains__(self, at: Hex) -> bool:
        return at in self.terrain

    def with_region_renamed(self, old: str, new: str) -> "Grid":
        if old == new:
            return self
        regions = {at: new if name == old else name for at, name in self.regions.items()}
        return replace(self, regions=regions)

    def is_sea(self, at: Hex) -> bool:
        return self.terrain.get(at) is Terrain.SEA

    def is_land(self, at: Hex) -> bool:
        return self.terrain.get(at, Terrain.SEA) is not Terrain.SEA

    def all_land(self, hexes: Iterable[Hex]) -> bool:
        return {None, Terrain.SEA}.isdisjoint(map(self.terrain.get, hexes))

    def neighbours(self, at: Hex) -> tuple[Hex, ...]:
        """The hexes of the map that touch one, by column and then row."""
        names = (hex_name(*place) for place in self.stagger.around(position(at)))
        return tuple(name for name in names if name in self.terrain)

    def distance(self, one: Hex, other: Hex) -> int:
        return self.stagger.distance(position(one), position(other))
