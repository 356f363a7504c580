"""Parts of the map as pictures for an `<img>`. A frame is three units wide for two high."""

from base64 import b64encode
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from functools import cache
from itertools import product

from django.conf import settings

from realm.map.drawing import countries, geometry, glyphs, heraldry, overlay, pictures
from realm.map.drawing.features import Arms, MapFeatures
from realm.map.drawing.geometry import Box, Layout, Point
from realm.map.drawing.svg import BLOOD, FADED_INK, INK, PAPER, PARCHMENT, sheet, tag, use
from realm.map.drawing.terrain import BaseMap
from realm.rules.grid import Grid, Hex, Position, Stagger, Terrain, hex_name, position

_SURROUNDINGS = 95
"""How much is shown beyond the outermost hex of a country."""
_OUT_OF_VIEW = 3
"""The lines of hexes that are drawn beyond a picture's edge, so that no cut shows."""


def frame_around(centres: Collection[Point], least_height: int = 440) -> Box:
    xs, ys = zip(*centres, strict=True)
    wide, tall = (max(axis) - min(axis) + 2 * _SURROUNDINGS for axis in (xs, ys))
    height = max(least_height, tall, wide * 2 // 3)
    width = height * 3 // 2
    return Box((min(xs) + max(xs) - width) // 2, (min(ys) + max(ys) - height) // 2, width, height)


def kept_on(frame: Box, page: Box) -> Box:
    """The frame, moved so that it shows as little as it can beyond the page's edges."""

    def along(start: int, length: int, low: int, high: int) -> int:
        if length > high - low:
            return (low + high - length) // 2
        return max(low, min(start, high - length))

    return replace(
        frame,
        left=along(frame.left, frame.width, page.left, page.right),
        top=along(frame.top, frame.height, page.top, page.bottom),
    )


def cut_out(grid: Grid, frame: Box) -> Grid:
    """The part of a map that a frame shows, so that a picture's size does not grow with the map."""
    places = product(*_lines_in(Layout(grid.stagger), frame, _OUT_OF_VIEW))
    kept = [at for place in places if (at := hex_name(*place)) in grid]
    return replace(
        grid,
        terrain={at: grid.terrain[at] for at in kept},
        regions={at: grid.regions[at] for at in kept if at in grid.regions},
    )


def corner(base: BaseMap, features: MapFeatures, frame: Box) -> str:
    """What the map shows within a frame."""
    layout, near = base.layout, frame.grown(2 * geometry.ALONG)

    def is_near(at: Hex) -> bool:
        x, y = layout.centre(at)
        return near.left <= x <= near.right and near.top <= y <= near.bottom

    holdings = {at: holding for at, holding in features.holdings.items() if is_near(at)}
    names = {at: name for at, name in features.hex_names.items() if is_near(at)}
    under, over = overlay.layers(layout, replace(features, holdings=holdings, hex_names=names))
    paper = tag("path", d=frame.path, fill=PAPER)
    return _picture(frame, paper, base.ground, under, base.names, over)


def whole(base: BaseMap, features: MapFeatures) -> str:
    """The whole map, which keeps its own shape."""
    under, over = overlay.layers(base.layout, features)
    return _picture(base.layout.box, base.ground, under, base.names, over)


def lands_alone(stagger: Stagger, terrain: Mapping[Hex, Terrain], arms: Arms) -> str:
    """A country's shape and terrain, without its buildings, its neighbours or its position."""
    layout, places = Layout(stagger), {position(at): kind for at, kind in terrain.items()}
    # An even shift keeps each hex beside the same neighbours.
    left, top = (min(axis) // 2 * 2 - 4 for axis in zip(*places, strict=True))
    moved = {(column - left, row - top): kind for (column, row), kind in sorted(places.items())}
    land = tuple(sorted(map(layout.point, moved)))
    frame = frame_around(land, least_height=360)
    layout = Layout(stagger, *_lines_in(layout, frame))
    return _picture(
        frame,
        tag("defs", heraldry.definitions([arms])),
        _island(layout, moved, frame),
        countries.territory(layout, arms, land),
        countries.name(layout, arms, land, ()),
    )


@cache
def countryside() -> str:
    """An imaginary place, for somebody who has no country or no map to look at."""
    layout = Layout(Stagger.EVEN_COLUMNS)
    rows = {4: ".mmf.", 5: "mhhhf", 6: "ffhsf"}
    kinds = {terrain[0]: terrain for terrain in Terrain}
    places = {
        (column, row): kinds[letter]
        for row, letters in rows.items()
        for column, letter in enumerate(letters, start=4)
        if letter != "."
    }
    frame = frame_around([*map(layout.point, places)], least_height=340)
    standing = {(6, 5): "castle", (7, 5): "village", (7, 6): "caravel", (6, 6): "party"}
    drawn = (
        use(f"draw-{name}", x, y + 16, 1.15, color=BLOOD)
        for name, (x, y) in zip(standing.values(), map(layout.point, standing), strict=True)
    )
    island = _island(layout, places, frame, cleared=standing)
    return _picture(frame, tag("defs", pictures.DEFINITIONS), island, *drawn)


def _island(
    layout: Layout,
    places: Mapping[Position, Terrain],
    frame: Box,
    cleared: Collection[Position] = (),
) -> str:
    """Some hexes, among blank ones that fade away. It suits a light page and a dark one."""
    blank = map(layout.point, product(*_lines_in(layout, frame, 1)))
    fade = tag(
        "radialGradient",
        tag("stop", offset=0.45, stop_color=FADED_INK, stop_opacity=0.5),
        tag("stop", offset=1, stop_color=FADED_INK, stop_opacity=0),
        id="fade",
        r=0.42,
    )
    edge = geometry.straight(layout.outline(map(layout.point, places)))
    drawn = [
        tag("defs", glyphs.PARTS, fade),
        tag("path", d=_hexes(layout, blank), stroke="url(#fade)"),
        tag("path", d=edge, fill=PARCHMENT, stroke=PARCHMENT, stroke_width=12),
    ]
    for variety, (place, terrain) in enumerate(places.items()):
        x, y = centre = layout.point(place)
        style = {"fill": glyphs.WASHES[terrain], "stroke": FADED_INK, "stroke_opacity": "0.35"}
        drawn.append(tag("path", d=_hexes(layout, [centre]), **style))
        if place not in cleared:
            drawn.append(tag("g", glyphs.glyph(terrain, variety), transform=f"translate({x} {y})"))
    return "".join(drawn) + tag("path", d=edge, stroke=INK, stroke_width=1.6)


def _hexes(layout: Layout, centres: Iterable[Point]) -> str:
    return geometry.straight([(x + dx, y + dy) for dx, dy in layout.corners] for x, y in centres)


def _lines_in(layout: Layout, frame: Box, beyond: int = 0) -> tuple[range, range]:
    across, down = layout.step
    return (
        range(frame.left // across - beyond, frame.right // across + beyond + 1),
        range(frame.top // down - beyond, frame.bottom // down + beyond + 1),
    )


def _picture(frame: Box, *parts: str) -> str:
    return sheet(_font(), *parts, viewBox=frame.view_box, width=frame.width, height=frame.height)


@cache
def _font() -> str:
    """An `<img>` can load no other file, so it carries the font."""
    file = settings.ASSETS_DIR / "static/fonts/alegreya-latin-700-normal.woff2"
    source = f"url(data:font/woff2;base64,{b64encode(file.read_bytes()).decode()})"
    return tag("style", f"@font-face{{font-family:Alegreya;font-weight:700;src:{source}}}")
