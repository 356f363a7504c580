"""A country's territory, and its name written where it hides the least."""

from collections.abc import Sequence
from functools import lru_cache
from textwrap import wrap

from realm.drawing import geometry, heraldry
from realm.drawing.geometry import Layout, Point
from realm.drawing.scene import Arms
from realm.drawing.svg import INK, lettering, tag, use

# Borders seldom move, so most of a map is the same from one request to the next.
_kept = lru_cache(maxsize=512)


@_kept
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


@_kept
def name(layout: Layout, arms: Arms, land: tuple[Point, ...], built: tuple[Point, ...]) -> str:
    """The shield, with the name beside it. `built` is the hexes that hold pictures."""
    lines = wrap(arms.name, 14, max_lines=3, placeholder="…") or [""]
    letters = max(map(len, lines))
    size = round(
        min(54, 23 + len(land) * 0.55, (150 + 60 * len(land) ** 0.5) / (letters * 0.55 + 2))
    )
    words, badge = letters * size * 0.53, size * 1.5
    half_width, half_height = (words + badge) / 2, max(len(lines), 1.4) * size / 2
    x, y = _clearest(layout, land, built, half_width, half_height)
    field = layout.field
    left = max(field.left + 6, min(x - half_width, field.right - 2 * half_width - 6))
    y = round(max(field.top + half_height, min(y, field.bottom - half_height)))
    top = y - (len(lines) - 1) * size / 2 + size * 0.28
    return heraldry.shield(arms, left + badge * 0.42, y, badge) + "".join(
        lettering(
            line,
            left + badge,
            top + row * size,
            size,
            fill=heraldry.dark_tint(arms),
            text_anchor="start",
            stroke_opacity=0.9,
        )
        for row, line in enumerate(lines)
    )


def _clearest(
    layout: Layout,
    land: Sequence[Point],
    built: Sequence[Point],
    half_width: float,
    half_height: float,
) -> Point:
    (middle_x, middle_y), held = geometry.middle(land), set(land)

    def from_middle(spot: Point) -> float:
        return abs(spot[0] - middle_x) * 1.5 + abs(spot[1] - middle_y)

    def cost(spot: Point) -> float:
        hidden = sum(
            abs(x - spot[0]) < half_width + 26 and abs(y - spot[1]) < half_height + 30
            for x, y in built
        )
        ends = ((spot[0] + side * half_width, spot[1]) for side in (-0.9, 0, 0.9))
        abroad = sum(layout.nearest(*end) not in held for end in ends)
        return hidden * 600 + abroad * 160 + from_middle(spot)

    nearest = sorted(land, key=from_middle)[:30]
    return min(((x, y + dy) for x, y in nearest for dy in (0, 20, -20, 60, -60)), key=cost)
