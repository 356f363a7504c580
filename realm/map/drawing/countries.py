"""Draws a country's territory, and places its name where it covers the least."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import cache, partial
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
    spots, best = _spots(land), (inf, 0, land[0])
    for shrinking in (1, 0.8, 0.62):
        size, penalty = round(largest * shrinking), (1 - shrinking) * _SHRUNK
        half = width * size / 2, height * size / 2
        cost, spot = _best_label_position(layout, land, built, spots, *half, best[0] - penalty)
        best = min(best, (cost + penalty, size, spot))
        if cost < _OUTSIDE_BORDER:
            break
    _, size, (x, y) = best

    left, top = x - width * size / 2, y - (len(lines) - 1) * size / 2 + size * 0.28
    style = {"fill": heraldry.dark_tint(arms), "text_anchor": "start", "stroke_opacity": "0.9"}
    return heraldry.shield(arms, left + _SHIELD * size * 0.42, y, _SHIELD * size) + "".join(
        lettering(line, left + _SHIELD * size, top + row * size, size, **style)
        for row, line in enumerate(lines)
    )


def _spots(land: Sequence[Point]) -> list[Point]:
    """Where a label might stand: the middle of the land, and then the places around it."""
    middle = geometry.middle(land)
    nearest = sorted(land, key=partial(_distance, middle))[:24]
    return [(x, y + dy) for x, y in nearest for dy in (0, 25, -25, 60, -60)]


def _distance(middle: Point, spot: Point) -> float:
    return abs(spot[0] - middle[0]) * 1.5 + abs(spot[1] - middle[1])


def _best_label_position(
    layout: Layout,
    land: Sequence[Point],
    built: Sequence[Point],
    spots: list[Point],
    half_width: float,
    half_height: float,
    to_beat: float,
) -> tuple[float, Point]:
    """The lowest penalty for a label of this size, and the centre that has it.

    It passes over any spot whose penalty would be above `to_beat`.
    """
    middle, held, field = spots[0], set(land), layout.field
    left, right = round(field.left + half_width), round(field.right - half_width)
    top, bottom = round(field.top + half_height), round(field.bottom - half_height)
    across = {x: max(left, min(x, right)) for x in {x for x, _ in spots}}
    down = {y: max(top, min(y, bottom)) for y in {y for _, y in spots}}

    @cache
    def in_line_with(centre: int) -> list[int]:
        """How far down each picture is that a label this far across could cover."""
        return sorted(y for x, y in built if abs(x - centre) < half_width + 24)

    def hidden(x: int, y: int) -> int:
        heights, reach = in_line_with(x), half_height + 28
        return bisect_left(heights, y + reach) - bisect_right(heights, y - reach)

    def abroad(x: int, y: int) -> int:
        return sum(layout.nearest(x + side * half_width, y) not in held for side in (-0.9, 0, 0.9))

    best, framed = (inf, middle), {(across[x], down[y]) for x, y in spots}
    for distance, spot in sorted((_distance(middle, spot), spot) for spot in framed):
        if distance > to_beat:  # No spot further out can do better.
            break
        if (cost := distance + hidden(*spot) * _COVERS_PICTURE) <= to_beat:
            best = min(best, (cost + abroad(*spot) * _OUTSIDE_BORDER, spot))
            to_beat = min(to_beat, best[0])
    return best
