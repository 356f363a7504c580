"""Draws the parts that are fixed in one version of the map: land, sea, regions and frame."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import product
from random import Random

from realm.map.drawing import compass, geometry, glyphs
from realm.map.drawing.geometry import MARGIN, Layout, Loop, Point
from realm.map.drawing.labels import hex_labels
from realm.map.drawing.svg import FADED_INK, INK, PAPER, PARCHMENT, lettering, sheet, tag, use
from realm.rules.grid import HARCHAON_HILL, Grid, Hex, Terrain, hex_name, position

_SHALLOWS = (
    (62, "#9bbab8"),
    (60, "#b4cdc5"),
    (36, "#91b3b5"),
    (34, "#c0d6ca"),
    (16, "#86a9ac"),
    (14, "#d5e2d0"),
)
"""Strokes along the coast, the widest first, which draw rings in the water."""
NO_HEX = "#d6d2c9"


@dataclass(frozen=True)
class BaseMap:
    """The terrain, drawn once. Countries go between its ground and its lettering."""

    layout: Layout
    ground: str
    names: str

    @classmethod
    def of(cls, grid: Grid, forbidden_region: str = HARCHAON_HILL) -> "BaseMap":
        layout = Layout.of(grid)
        ground = _ground(grid.with_region_renamed(forbidden_region, HARCHAON_HILL), layout)
        names = _names(grid.with_region_renamed(HARCHAON_HILL, forbidden_region), layout)
        return cls(layout, ground + _frame(layout), names)

    def svg(self, under: str = "", over: str = "") -> str:
        """A whole `<svg>`, as static/js/map/viewer.js expects it."""
        return sheet(
            self.ground,
            under,
            self.names,
            over,
            viewBox=self.layout.box.view_box,
            class_="map-sheet",
            role="img",
            aria_label="The Realm Map",
            data_stagger=self.layout.stagger,
        )


def terrain_svg(grid: Grid, forbidden_region: str = HARCHAON_HILL) -> str:
    """The terrain alone, as an `<svg>`. Its ids are fixed, so a page can hold only one."""
    base = BaseMap.of(grid, forbidden_region)
    return base.svg(over=hex_labels(base.layout, grid.labels))


def _ground(grid: Grid, layout: Layout) -> str:
    centres: dict[Terrain, list[Point]] = defaultdict(list)
    for at, terrain in grid.terrain.items():
        centres[terrain].append(layout.centre(at))
    hexes = geometry.straight(layout.outline(c for found in centres.values() for c in found))
    sea = centres.pop(Terrain.SEA, []) + _beyond_edge(filter(grid.is_sea, grid.terrain), layout)
    has_gaps = len(grid.terrain) < len(layout.columns) * len(layout.rows)
    if has_gaps:
        mapped = [*map(layout.centre, grid.terrain), *_beyond_edge(grid.terrain, layout)]
        # The sea runs on into a gap, where it is clipped off, so that it has no coast there.
        sea += sorted(_neighbours(sea, layout).difference(mapped))
    # With a frame that is out of sight, the same path also encloses the land.
    coast = layout.field.grown(300).path
    coast += geometry.straight(map(_roughened_coast, layout.outline(sea)))
    field, water = layout.field.path, compass.open_water(grid, layout)
    definitions = tag(
        "defs",
        glyphs.PARTS,
        glyphs.tiles(layout),
        tag("path", id="coast", d=coast),
        tag("clipPath", tag("path", d=field), id="field"),
        *(
            tag("path", id=f"all-{terrain}", d=geometry.rounded(layout.outline(found)))
            for terrain, found in centres.items()
        ),
    )
    drawn = tag(
        "g",
        tag("path", d=field, fill=glyphs.WASHES[Terrain.SEA]),
        tag("path", d=field, fill="url(#tile-sea)"),
        *(use("coast", stroke=colour, stroke_width=str(width)) for width, colour in _SHALLOWS),
        use("coast", fill=PARCHMENT, fill_rule="evenodd"),
        *(use(f"all-{terrain}", fill=glyphs.WASHES[terrain]) for terrain in centres),
        _harchaon_hill(grid, layout),
        *(use(f"all-{terrain}", fill=f"url(#tile-{terrain})") for terrain in centres),
        tag("path", id="hexes", d=hexes, fill="url(#ruled)", fill_opacity=0.38),
        use("coast", stroke=INK, stroke_width="2.4"),
        compass.rose(*water, 92, "#4f7375", "#e3ebd9") if water else "",
        clip_path="url(#field)",
    )
    if has_gaps:
        clip = tag(
            "clipPath", tag("path", d=geometry.straight(layout.outline(mapped))), id="mapped"
        )
        definitions += tag("defs", clip)
        drawn = tag("path", d=field, fill=NO_HEX) + tag("g", drawn, clip_path="url(#mapped)")
    return definitions + tag("path", d=layout.box.path, fill=PAPER) + drawn


def _neighbours(centres: list[Point], layout: Layout) -> set[Point]:
    corners = layout.corners
    sides = zip(corners, corners[1:] + corners[:1], strict=True)
    steps = [(ax + bx, ay + by) for (ax, ay), (bx, by) in sides]
    return {(x + across, y + down) for x, y in centres for across, down in steps}


def _beyond_edge(hexes: Iterable[Hex], layout: Layout) -> list[Point]:
    """The places beyond those hexes that are on the map's edge, so they run on under the frame."""
    columns, rows = layout.columns, layout.rows

    def beyond(line: int, lines: range) -> range:
        return range(line - 3 * (line == lines[0]), line + 3 * (line == lines[-1]) + 1)

    return [
        layout.point(place)
        for column, row in map(position, hexes)
        if column in (columns[0], columns[-1]) or row in (rows[0], rows[-1])
        for place in product(beyond(column, columns), beyond(row, rows))
    ]


def _roughened_coast(shore: Loop) -> Loop:
    """A shore with its corners worn off, and small capes that reach into the sea's hexes."""
    random, worn = Random(len(shore)), []
    for (px, py), (x, y), (nx, ny) in geometry.bends(shore):
        for before, after in ((0.5, 0), (0.22, 0.055), (0.055, 0.22)):
            cape = random.choice((0.02, 0.045, 0.1))
            worn.append(
                (
                    x + round((px - x) * before + (nx - x) * after - (ny - py) * cape),
                    y + round((py - y) * before + (ny - y) * after + (nx - px) * cape),
                )
            )
    return worn


def _harchaon_hill(grid: Grid, layout: Layout) -> str:
    centres = [layout.centre(at) for at, region in grid.regions.items() if region == HARCHAON_HILL]
    return tag(
        "path",
        d=geometry.rounded(layout.outline(centres)),
        fill="#9a6a4c",
        fill_opacity=0.24,
        stroke="#7d4a32",
        stroke_width=2.5,
        stroke_dasharray="1 7",
    )


def _names(grid: Grid, layout: Layout) -> str:
    regions: dict[str, list[Point]] = defaultdict(list)
    for at, region in grid.regions.items():
        regions[region].append(layout.centre(at))
    labels = []
    for region, centres in regions.items():
        x, y = geometry.middle(centres)
        size = min(30, 15 + len(centres) // 3)
        labels.append(
            lettering(region.upper(), x, y + 7, size, fill="#6b3f2a", letter_spacing=size / 7)
        )
    return tag("g", *labels, stroke_opacity=0.75)


def _frame(layout: Layout) -> str:
    """A chequered border, with the columns' letters and the rows' numbers."""
    field, (across, down) = layout.field, layout.step
    nudge = (0, 17) if layout.stagger.by_column else (17, 0)
    letters = [
        tag("text", hex_name(column, 1)[:-1], x=column * across + nudge[0], y=y)
        for y in (field.top - 18, field.bottom + 30)
        for column in layout.columns
    ]
    numbers = [
        tag("text", str(row), x=x, y=row * down + nudge[1] + 6)
        for x in (field.left - 24, field.right + 24)
        for row in layout.rows
    ]
    band = field.grown(3).path
    return (
        tag("path", d=band, stroke=INK, stroke_width=8, stroke_linejoin="miter")
        + tag(
            "path",
            d=band,
            stroke=PAPER,
            stroke_width=4.5,
            stroke_dasharray="35",
            stroke_linecap="butt",
        )
        + tag("path", d=field.grown(MARGIN - 4).path, stroke=INK, stroke_width=1.5)
        + tag("g", *letters, *numbers, fill=FADED_INK, font_size=18)
    )
