"""Where hexes lie on the sheet. static/js/map/geometry.js repeats these calculations.

A hex is 80 by 70, within a hundredth of regular, so that each centre and corner is a whole number
and neighbours share their corners exactly.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from math import dist

from realm.rules.grid import Grid, Hex, Position, Stagger, position

Point = tuple[int, int]
Loop = list[Point]

ACROSS, ALONG = 60, 70
"""From one line of hexes to the next, and from one hex to the next in its line."""

MARGIN = 46
"""The width of the frame, which holds the coordinates."""

_FLAT_TOPPED = ((40, 0), (20, 35), (-20, 35), (-40, 0), (-20, -35), (20, -35))
_POINTED = tuple((y, x) for x, y in reversed(_FLAT_TOPPED))


@dataclass(frozen=True)
class Box:
    left: int
    top: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.left + self.width

    @property
    def bottom(self) -> int:
        return self.top + self.height

    @property
    def path(self) -> str:
        return f"M{self.left} {self.top}h{self.width}v{self.height}h{-self.width}z"

    @property
    def view_box(self) -> str:
        return f"{self.left} {self.top} {self.width} {self.height}"

    def grown(self, by: int) -> "Box":
        return Box(self.left - by, self.top - by, self.width + 2 * by, self.height + 2 * by)


@dataclass(frozen=True)
class Layout:
    stagger: Stagger
    columns: range = range(1, 2)
    rows: range = range(1, 2)

    @classmethod
    def of(cls, grid: Grid) -> "Layout":
        if not grid.terrain:
            return cls(grid.stagger)
        columns, rows = zip(*map(position, grid.terrain), strict=True)
        return cls(
            grid.stagger, range(min(columns), max(columns) + 1), range(min(rows), max(rows) + 1)
        )

    @property
    def corners(self) -> tuple[Point, ...]:
        """The corners' offsets from a hex's centre, clockwise."""
        return _FLAT_TOPPED if self.stagger.by_column else _POINTED

    @property
    def step(self) -> Point:
        """The distance between columns, and between rows."""
        return (ACROSS, ALONG) if self.stagger.by_column else (ALONG, ACROSS)

    @property
    def field(self) -> Box:
        """The area inside the frame."""
        x, y = self.step
        width, height = (len(self.columns) - 1) * x, (len(self.rows) - 1) * y
        wider, taller = (0, ALONG // 2) if self.stagger.by_column else (ALONG // 2, 0)
        return Box(self.columns[0] * x, self.rows[0] * y, width + wider, height + taller).grown(44)

    @property
    def box(self) -> Box:
        return self.field.grown(MARGIN)

    def point(self, place: Position) -> Point:
        column, row = place
        if self.stagger.by_column:
            return column * ACROSS, row * ALONG + self.stagger.shifts(column) * ALONG // 2
        return column * ALONG + self.stagger.shifts(row) * ALONG // 2, row * ACROSS

    def centre(self, at: Hex) -> Point:
        return _centre(self.stagger, at)

    def nearest(self, x: float, y: float) -> Point:
        """The centre of the hex that holds a point."""
        column, row = int(x // self.step[0]), int(y // self.step[1])
        centres = (self.point((column + c, row + r)) for c in (0, 1) for r in (0, 1))
        return min(centres, key=lambda centre: dist(centre, (x, y)))

    def outline(self, centres: Iterable[Point]) -> list[Loop]:
        """The borders of a set of hexes: clockwise round each part, and the other way in holes."""
        inside = dict.fromkeys(centres)
        onward = {}
        for (ax, ay), (bx, by) in pairwise((*self.corners, self.corners[0])):
            for x, y in inside:
                if (x + ax + bx, y + ay + by) not in inside:
                    onward[x + ax, y + ay] = x + bx, y + by
        loops = []
        while onward:
            start, corner = onward.popitem()
            loop = [start]
            while corner != start:
                loop.append(corner)
                corner = onward.pop(corner)
            loops.append(loop)
        return loops


@lru_cache(maxsize=2**15)
def _centre(stagger: Stagger, at: Hex) -> Point:
    return Layout(stagger).point(position(at))


def bends(loop: Loop) -> Iterable[tuple[Point, Point, Point]]:
    """Each corner of a loop, between the one before it and the one after."""
    return zip([loop[-1], *loop[:-1]], loop, [*loop[1:], loop[0]], strict=True)


def inset(loop: Loop, by: float) -> Loop:
    """A border moved inwards, so that two countries that touch each show their own."""
    reach = by / 60  # Two sides of 40, turned square and added, reach 60 inwards.
    return [
        (round(x - (ny - py) * reach), round(y + (nx - px) * reach))
        for (px, py), (x, y), (nx, ny) in bends(loop)
    ]


def line(points: Sequence[Point]) -> str:
    """Path data in relative steps, which repeat and so compress well."""
    steps = " ".join(f"{bx - ax} {by - ay}" for (ax, ay), (bx, by) in pairwise(points))
    return f"M{points[0][0]} {points[0][1]}l{steps}".replace(" -", "-")


def straight(loops: Iterable[Loop]) -> str:
    return "".join(f"{line(loop)}z" for loop in loops)


def rounded(loops: Iterable[Loop]) -> str:
    """Path data that curves through the middle of each side."""
    parts = []
    for loop in loops:
        (px, py), (x, y) = loop[-1], loop[0]
        steps = [f"{(nx - px) / 2:g} {(ny - py) / 2:g}" for (px, py), _, (nx, ny) in bends(loop)]
        first = f"M{(px + x) / 2:g} {(py + y) / 2:g}q{(x - px) / 2:g} {(y - py) / 2:g} {steps[0]}"
        parts.append(f"{first}t{' '.join(steps[1:])}z".replace(" -", "-"))
    return "".join(parts)


def middle(points: Sequence[Point]) -> Point:
    """The one of these points that is nearest to their centre of gravity."""
    x, y = (sum(axis) / len(points) for axis in zip(*points, strict=True))
    return min(points, key=lambda point: dist(point, (x, y)))
