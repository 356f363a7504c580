"""Marks what an event changed on the map, and finds the part of a large map where most happened."""

from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass, replace
from typing import TypeVar

from realm.map.drawing import geometry, overlay
from realm.map.drawing.features import MapFeatures
from realm.map.drawing.geometry import Box, Layout, Point
from realm.map.drawing.scenes import kept_on
from realm.map.drawing.svg import BLOOD, INK, PAPER, tag
from realm.map.drawing.terrain import BaseMap
from realm.rules.grid import Grid, Hex

T = TypeVar("T")

WIDEST, TALLEST = 2100, 1500
"""The most of a map that is readable on one sheet, which is about 35 hexes by 21."""
BATTLE_WEIGHT = 5
"""How many other changes one battle is worth, when choosing what to show."""


@dataclass(frozen=True)
class Marks:
    """The hexes that an event changed."""

    changed_hands: Sequence[Hex] = ()
    built: Sequence[Hex] = ()
    battles: Sequence[Hex] = ()

    @property
    def hexes(self) -> list[Hex]:
        return sorted({*self.changed_hands, *self.built, *self.battles})


def new_owner(outline: str) -> str:
    """It has no colour of its own, so that it is not mistaken for a country's border."""
    return tag("path", d=outline, stroke=INK, stroke_width=15) + tag(
        "path", d=outline, stroke="#fff", stroke_width=7
    )


def newly_built(x: int, y: int) -> str:
    ring = {"cx": x, "cy": y, "r": 45}
    return tag("circle", stroke=PAPER, stroke_width=13, **ring) + tag(
        "circle", stroke=BLOOD, stroke_width=7, stroke_dasharray="12 11.5", **ring
    )


def layers(layout: Layout, features: MapFeatures, marks: Marks) -> tuple[str, str]:
    """As `overlay.layers`, with the marks beneath the names and pictures."""
    under, over = overlay.layers(layout, features)
    outline = geometry.straight(layout.outline(map(layout.centre, marks.changed_hands)))
    rings = "".join(newly_built(*layout.centre(at)) for at in marks.built)
    return under + new_owner(outline) + rings, over


def excerpt(
    grid: Grid, forbidden_region: str, features: MapFeatures, marks: Marks, part: Box
) -> tuple[str, Box]:
    """The markup and the box of one part of the map, in a frame of its own.

    What lies outside it is left out, since even things that are clipped off slow the painting.
    """
    centre, around = Layout(grid.stagger).centre, part.grown(200)

    def within(box: Box, things: Mapping[Hex, T]) -> dict[Hex, T]:
        return {at: thing for at, thing in things.items() if shows(box, centre(at))}

    cut = Grid(within(part, grid.terrain), grid.stagger, within(part, grid.regions))
    base = BaseMap.of(cut, forbidden_region)
    # A country's land runs on under the frame, or it would seem to have a border there.
    present = {holding.owner for holding in within(part, features.holdings).values()}
    near = within(around, features.holdings)
    shown = replace(
        features,
        holdings={at: holding for at, holding in near.items() if holding.owner in present},
        hex_names=within(part, features.hex_names),
        ships=[ship for ship in features.ships if ship.at in cut],
        journeys=[each for each in features.journeys if any(at in cut for at in each.route)],
        battle_markers=[marker for marker in features.battle_markers if marker.at in cut],
    )
    marked = Marks(*([at for at in hexes if at in cut] for hexes in astuple(marks)))
    under, over = layers(base.layout, shown, marked)
    drawn = tag("g", under, base.names, over, clip_path="url(#field)")
    return base.ground + drawn, base.layout.box


def busiest_part(layout: Layout, marks: Marks, otherwise: Sequence[Hex] = ()) -> Box:
    """The whole map if it is small. With no marks, it is the part with most of `otherwise`."""
    whole = layout.box
    width, height = min(whole.width, WIDEST), min(whole.height, TALLEST)
    weighted = [*marks.hexes, *list(marks.battles) * (BATTLE_WEIGHT - 1)] or otherwise
    points = [layout.centre(at) for at in weighted]

    def around(x: int, y: int) -> Box:
        return kept_on(Box(x - width // 2, y - height // 2, width, height), whole)

    def held_by(box: Box) -> list[Point]:
        return [point for point in points if shows(box, point)]

    if not points:
        return around(whole.left + whole.width // 2, whole.top + whole.height // 2)
    windows = dict.fromkeys(around(*point) for point in points)
    xs, ys = zip(*max(map(held_by, windows), key=len), strict=True)
    return around((min(xs) + max(xs)) // 2, (min(ys) + max(ys)) // 2)


def shows(box: Box, centre: Point) -> bool:
    """Whether the whole of the hex is in the box."""
    inner = box.grown(-40)
    return inner.left <= centre[0] <= inner.right and inner.top <= centre[1] <= inner.bottom


def key(marks: Marks) -> list[tuple[str, str]]:
    """A name and a sample for each kind of mark that is used. A sample is 100 units square."""
    hexagon = "M40 0L20 35H-20L-40 0-20-35H20z"
    swords = tag("use", href="#draw-swords", transform="scale(1.9)")
    kinds = (
        ("Changed hands", new_owner(hexagon), marks.changed_hands),
        ("Newly built", newly_built(0, 0), marks.built),
        ("Battle", swords, marks.battles),
    )
    return [(name, sample) for name, sample, hexes in kinds if hexes]
