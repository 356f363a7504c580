"""Converts between hexes and the pixel positions that map editors give to labels."""

import math
from dataclasses import dataclass

from realm.rules.grid import Position, Stagger


@dataclass(frozen=True)
class Pixels:
    stagger: Stagger
    first: Position
    """The hex in the top left corner."""
    width: float
    height: float
    side: float

    @property
    def _steps(self) -> tuple[float, float]:
        if self.stagger.by_column:
            return (self.width + self.side) / 2, self.height
        return self.width, (self.height + self.side) / 2

    def centre(self, place: Position) -> tuple[float, float]:
        (column, row), (across, down) = place, self._steps
        x = (column - self.first[0]) * across + self.width / 2
        y = (row - self.first[1]) * down + self.height / 2
        if self.stagger.by_column:
            return x, y + self.stagger.shifts(column) * down / 2
        return x + self.stagger.shifts(row) * across / 2, y

    def hex_at(self, x: float, y: float) -> Position | None:
        across, down = self._steps
        if not (1 <= across < 1e6 and 1 <= down < 1e6 and abs(x) + abs(y) < 1e9):
            return None
        rough = self.first[0] + int(x // across), self.first[1] + int(y // down)
        nearby = [rough, *self.stagger.around(rough)]
        return min(nearby, key=lambda place: math.dist(self.centre(place), (x, y)))
