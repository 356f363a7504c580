"""Draws a country's territory, and places its name where it covers the least."""

from collections.abc import Sequence
from functools import cache
from math import inf

from club import long_work
from realm.map.drawing import geometry, heraldry
from realm.map.drawing.features import Arms
from realm.map.drawing.geometry import Layout, Point
from realm.map.drawing.svg import INK, lettering, tag, use
from realm.map.drawing.wrapping import fit

_SHIELD = 1.5
_COVERS_PICTURE, _OUTSIDE_BORDER, _SHRUNK = 1500, 160, 500
"""Penalties for a label's position, in the same units as its distance from the middle."""

# Borders seldom move, but after a close every country may need drawing again.
_cached = long_work.shared(most=512)


@_cached
def territory(layout: Layout, arms: Arms, land: tuple[Point, ...]) -> str:
    loops, tint = layout.outline(land), heraldry.tint(arms)

    def border(depth: float) -> str:
        return geometry.straight(geometry.inset(loop, depth) for loop in loops)

    edge = "land-{}-{}".format(*land[0])
    return (
        tag("defs", tag("path", id=edge, d=geometry.straight(loops)))
        + use(edge, fill=heraldry.pale_tint(arms), fill_opacity="0.23")
        + use(edge, fill=heraldry.hatching(arms), fill_opacity="0.36")
        + tag("path", d=border(7), stroke=tint, stroke_width=13, stroke_opacity=0.28)
        + tag("path", d=border(2.5), stroke=tint, stroke_width=5)
        + use(edge, stroke=INK, stroke_width="1.6")
    )


@_cached
def name(layout: Layout, arms: Arms, land: tuple[Point, ...], built: tuple[Point, ...]) -> str:
    """The shield, with the name beside it. `built` is the hexes that hold pictures."""
    lines, _ = fit(arms.name, 14, most_lines=3)
    # The label's width and height, in heights of a letter.
    width, height = max(map(len, lines)) * 0.53 + _SHIELD, max(len(lines), 1.4)
    largest = min(54, 23 + len(land) * 0.55, (150 + 60 * len(land) ** 0.5) / width)
    trials = []
    for shrinking in (1, 0.8, 0.62):
        size = round(largest * shrinking)
        cost, spot = _best_label_position(layout, land, built, width * size / 2, height * size / 2)
        trials.append((cost + (1 - shrinking) * _SHRUNK, size, spot))
        if cost < _OUTSIDE_BORDER:
            break
    _, size, (x, y) = min(trials)

    left, top = x - width * size / 2, y - (len(lines) - 1) * size / 2 + size * 0.28
    style = {"fill": heraldry.dark_tint(arms), "text_anchor": "start", "stroke_opacity": "0.9"}
    return heraldry.shield(arms, left + _SHIELD * size * 0.42, y, _SHIELD * size) + "".join(
        lettering(line, left + _SHIELD * size, top + row * size, size, **style)
        for row, line in enumerate(lines)
    )


def _best_label_position(
    layout: Layout,
    land: Sequence[Point],
    built: Sequence[Point],
    half_width: float,
    half_height: float,
) -> tuple[float, Point]:
    """The lowest penalty for a label of this size, and the centre that has it."""
    (middle_x, middle_y), held, field = geometry.middle(land), set(land), layout.field

    def from_middle(spot: Point) -> float:
        return abs(spot[0] - middle_x) * 1.5 + abs(spot[1] - middle_y)

    def within_frame(x: int, y: int) -> Point:
        return (
            round(max(field.left + half_width, min(x, field.right - half_width))),
            round(max(field.top + half_height, min(y, field.bottom - half_height))),
        )

    @cache
    def level_with(height: int) -> list[int]:
        """How far across each picture is that a label at this height could cover."""
        return [x for x, y in built if abs(y - height) < half_height + 28]

    def hidden(spot: Point) -> int:
        return sum(abs(x - spot[0]) < half_width + 24 for x in level_with(spot[1]))

    def abroad(spot: Point) -> int:
        along = ((spot[0] + side * half_width, spot[1]) for side in (-0.9, 0, 0.9))
        return sum(layout.nearest(*point) not in held for point in along)

    nearest = sorted(land, key=from_middle)[:24]
    spots = {within_frame(x, y + dy) for x, y in nearest for dy in (0, 25, -25, 60, -60)}
    best = (inf, nearest[0])
    for distance, spot in sorted((from_middle(spot), spot) for spot in spots):
        if distance > best[0]:  # No spot further out can do better.
            break
        if (cost := distance + hidden(spot) * _COVERS_PICTURE) <= best[0]:
            best = min(best, (cost + abroad(spot) * _OUTSIDE_BORDER, spot))
    return best
