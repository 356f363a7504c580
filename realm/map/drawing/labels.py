"""Draws the names of hexes."""

from collections.abc import Container, Mapping
from functools import lru_cache

from realm.map.drawing.geometry import Layout, Point
from realm.map.drawing.svg import lettering, tag
from realm.map.drawing.wrapping import fit
from realm.rules.grid import Hex

_SIZE, _LINE_HEIGHT = 10, 9


def hex_labels(layout: Layout, names: Mapping[Hex, str], pictured: Container[Hex] = ()) -> str:
    """Each name stands at the foot of its hex. It stands lower in one that holds pictures."""
    labels = (_label(layout.centre(at), name, at in pictured) for at, name in names.items())
    return tag("g", *labels, stroke_opacity=0.9) if names else ""


@lru_cache(maxsize=4096)
def _label(centre: Point, name: str, is_low: bool) -> str:
    x, y = centre
    lines, scale = fit(name, 16, most_lines=2) if is_low else fit(name, 14, most_lines=3)
    step = _LINE_HEIGHT * scale
    top = y + 33 - step * (len(lines) - 1) / 2 if is_low else y + 30 - step * (len(lines) - 1)
    return "".join(
        lettering(line, x, top + row * step, round(_SIZE * scale, 1), fill="#54432f")
        for row, line in enumerate(lines)
    )
