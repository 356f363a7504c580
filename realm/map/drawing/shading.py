"""Land shaded by how many events it takes a party to get there."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import product

from realm.map.drawing import geometry
from realm.map.drawing.geometry import Layout, Point
from realm.map.drawing.svg import INK, lettering, tag
from realm.rules.grid import Hex

_WASHES = ("#fff6a8", "#ffc65c", "#f0844a", "#c64b6c", "#713a8c")
FURTHEST = len(_WASHES)
"""This many events and more are shaded alike."""


def travel(layout: Layout, events: Mapping[Hex, int]) -> str:
    """Draws each travel time as a colour, an outline, and a number in each of its hexes."""
    bands: dict[int, list[Point]] = defaultdict(list)
    for at, number in events.items():
        bands[min(number, FURTHEST)].append(layout.centre(at))
    drawn = []
    for band, centres in sorted(bands.items()):
        edge = geometry.straight(layout.outline(centres))
        drawn += [
            _numbers(layout, band),
            tag("path", d=edge, fill=_WASHES[band - 1], fill_opacity=0.5),
            tag("path", d=edge, fill=f"url(#events-{band})", stroke=INK, stroke_width=1.6),
        ]
    return "".join(drawn)


def _numbers(layout: Layout, band: int) -> str:
    words = f"{band}+" if band == FURTHEST else str(band)
    spots = map(layout.point, product(range(-1, 3), range(-1, 3)))
    return tag(
        "pattern",
        *(lettering(words, x, y + 9, 26, font_family="system-ui,sans-serif") for x, y in spots),
        id=f"events-{band}",
        width=2 * layout.step[0],
        height=2 * layout.step[1],
        patternUnits="userSpaceOnUse",
    )
