"""The terrain's drawings.

A terrain is one shape, filled with a tile of four hexes by four. So the browser holds a few dozen
elements however large the map is, and neighbouring hexes never show the same glyph.
"""

from itertools import product
from random import Random

from realm.map.drawing.geometry import Layout, line
from realm.map.drawing.svg import FADED_INK, tag, use
from realm.rules.grid import Terrain

WASHES = {
    Terrain.HILLS: "#efe4bb",
    Terrain.WASTELAND: "#e8d3b0",
    Terrain.FOREST: "#d3d6a6",
    Terrain.MOUNTAINS: "#dfd3b8",
    Terrain.SEA: "#abc6c1",
}
TILE = 4

# Each has its base at the origin, and is lit from the west.
PARTS = """
<g id="peak"><path d="M-19 0l7-12 3-1 8-16 5 8 3 2L19 0Q0 4-19 0" fill="#f4ecd9"/>
<path d="M-1-29l5 8 3 2L19 0 5 2 1-6l2-5-4-7 1-4z" fill="#a8977c"/>
<path d="M-19 0l7-12 3-1 8-16 5 8 3 2L19 0" stroke="#54432f" stroke-width="1.4"/>
<path d="M-1-29l1 7-1 4 4 7-2 5 3 6M-9-13l1 5-3 5M6-14l3 6M7-5l2 4M11-7l3 6"
 stroke="#54432f" stroke-width=".7"/></g>
<g id="crag"><path d="M-18 0l8-17 4 3 7-11 6 12 3 1 8 12Q0 4-18 0" fill="#efe5cf"/>
<path d="M1-25l6 12 3 1 8 12-12 2-4-8 1-6-3-6zM-10-17l4 3-1 6 2 6-5-7z" fill="#a8977c"/>
<path d="M-18 0l8-17 4 3 7-11 6 12 3 1 8 12" stroke="#54432f" stroke-width="1.4"/>
<path d="M1-25l-1 7 3 6-1 6 3 6M-6-14l-2 4M7-8l3 6M11-6l2 4" stroke="#54432f"
 stroke-width=".7"/></g>
<g id="hill"><path d="M-16 0q7-12 15-12T16 0Q0 3-16 0" fill="#f3ecc8"/>
<path d="M0-12q8 1 16 12L5 1q2-8-5-13" fill="#c6bb80"/>
<path d="M-16 0q7-12 15-12T16 0" stroke="#7d6d3e" stroke-width="1.2"/>
<path d="M4-8l1 4M7-6l1 4M10-4l1 3" stroke="#7d6d3e" stroke-width=".6"/></g>
<g id="tuft" stroke="#8d7f4c" stroke-width=".7"><path d="M-1 0l-2-3M0 0v-4M1 0l2-3"/></g>
<g id="oak" stroke="#44502c"><path d="M0 0v-6" stroke-width="1.5"/>
<path d="M-4-5c-5 0-6-6-2-7-1-7 9-8 10-3 5 0 5 5 3 6 0 4-4 5-6 4z" fill="#a3b56e"
 stroke-width="1.8"/>
<path d="M5-14c4 2 3 4 2 5 0 4-4 5-6 4h-4c6-1 8-4 8-9" fill="#7e9655" stroke="none"/></g>
<g id="pine" stroke="#39492e"><path d="M0 0v-4" stroke-width="1.5"/>
<path d="M0-20l4 7H2.5l3.5 5H4l3 4H-7l3-4h-2l3.5-5H-4z" fill="#89a36b" stroke-width="1.7"/>
<path d="M0-20l4 7H2.5l3.5 5H4l3 4H1z" fill="#648354" stroke="none"/></g>
<g id="snag" stroke="#7a5b3c"><path d="M0 0l1-8-2-7" stroke-width="1.6"/>
<path d="M1-7l5-4 1-5M6-11l3-1M0-10l-5-3-1-4M-1-15l2-4M-6 0H7" stroke-width=".9"/></g>
<g id="rock" stroke="#86694a" stroke-width=".9"><path d="M-7 0l2-6 5-2 4 3 2 5" fill="#f1e2c4"/>
<path d="M0-8l4 3 2 5H1z" fill="#c2a57d" stroke="none"/><path d="M-10 0H9M8 0l1-3 3 1 1 2"/></g>
<g id="crack" stroke="#a5845c" stroke-width=".8">
<path d="M-13-1l6 2 5-3 6 2 9-2M-2-2l-1-4M4 0l3 4 4 1M-7 1l-2 4"/></g>
<g id="dust" stroke="#a5845c" stroke-width="1.2"><path d="M-7 0h.1M-2 2h.1M1-2h.1M6 1h.1"/></g>
<g id="wave" stroke="#6f9a9f" stroke-width="1.1"><path d="M-12 0q4 1 6-4 3 6 7 0 3 5 8 4"/></g>
""".replace("\n", " ")

Sprig = tuple[str, float, float, float]
"""A part, where it stands, and its size."""

_GROVE = ((-9, -10), (8, -11), (-19, 5), (0, 3), (19, 4), (-10, 19), (9, 20))
_SCENES: dict[Terrain, list[list[Sprig]]] = {
    Terrain.MOUNTAINS: [
        [("peak", 4, 9, 1.2), ("crag", -11, 19, 0.8)],
        [("crag", -5, 7, 1.25), ("peak", 10, 20, 0.8)],
        [("crag", -12, 1, 0.75), ("crag", 13, 3, 0.75), ("peak", 0, 20, 1.15)],
        [("peak", 0, 13, 1.35), ("crag", 9, 22, 0.55)],
        [("peak", -8, 4, 0.95), ("crag", 5, 19, 1.1)],
    ],
    Terrain.HILLS: [
        [("hill", -7, -2, 1), ("hill", 8, 13, 1), ("tuft", -15, 15, 1)],
        [("hill", 7, -3, 1), ("hill", -7, 12, 1.1), ("tuft", 15, 16, 1)],
        [("hill", 0, 6, 1.25), ("tuft", -9, 18, 1), ("tuft", 12, -14, 1)],
        [("hill", 1, -8, 0.8), ("hill", -12, 7, 0.8), ("hill", 9, 16, 0.9)],
        [("hill", -4, 10, 1.1), ("tuft", 16, -2, 1), ("tuft", -6, -13, 1)],
    ],
    Terrain.WASTELAND: [
        [("snag", -6, 4, 1.1), ("crack", 6, 15, 1), ("dust", 13, -8, 1)],
        [("rock", 3, -2, 1.1), ("dust", -11, 10, 1), ("dust", 9, 18, 1)],
        [("crack", -4, -8, 1.1), ("rock", 4, 16, 0.8), ("dust", -15, 6, 1)],
        [("snag", 9, 8, 0.9), ("dust", -10, -10, 1), ("crack", -6, 16, 0.9)],
        [("crack", 0, 3, 1.4), ("dust", 4, -15, 1), ("dust", -4, 19, 1)],
    ],
    Terrain.FOREST: [
        [
            ("pine" if kind == "p" else "oak", x, y, 0.95)
            for kind, (x, y) in zip(trees, _GROVE, strict=True)
            if kind != "-"
        ]
        for trees in ("ooooooo", "ppopopo", "pp-pppp", "opoo-oo", "p-poooo")
    ],
    Terrain.SEA: [[("wave", -4, -3, 1), ("wave", 7, 7, 0.8)], [], [], [("wave", 0, 4, 1)], []],
}


def glyph(terrain: Terrain, variety: int = 0) -> str:
    """What is drawn in one hex, about its centre. Each variety is a little different."""
    scenes, chance = _SCENES[terrain], Random(variety)
    return "".join(
        use(part, x + chance.randint(-2, 2), y + chance.randint(-2, 2), size)
        for part, x, y, size in scenes[variety % len(scenes)]
    )


def tiles(layout: Layout) -> str:
    """An SVG pattern for each terrain, and one for the grid lines."""
    spots = {
        (column, row): layout.point((column, row))
        for column, row in product(range(TILE + 1), repeat=2)
    }
    # A shifted row or column leaves half a hex at the tile's near edge.
    spots |= {place: layout.point(place) for n in range(TILE + 1) for place in ((n, -1), (-1, n))}
    width, height = (TILE * step for step in layout.step)
    spots = {place: (x, y) for place, (x, y) in spots.items() if x > -40 and y > -40}

    def tile(name: str, *content: str) -> str:
        return tag(
            "pattern", *content, id=name, width=width, height=height, patternUnits="userSpaceOnUse"
        )

    def scenery(terrain: Terrain) -> str:
        return "".join(
            tag("g", drawn, transform=f"translate({x} {y})")
            for (column, row), (x, y) in spots.items()
            if (drawn := glyph(terrain, column % TILE * 7 + row % TILE))
        )

    sides = "".join(
        line([(x + dx, y + dy) for dx, dy in layout.corners[:4]])
        for x, y in map(layout.point, product(range(-1, TILE + 1), range(-1, TILE + 1)))
    )
    ruled = tag("path", d=sides, stroke=FADED_INK, stroke_width=0.9)
    return tile("ruled", ruled) + "".join(tile(f"tile-{t}", scenery(t)) for t in Terrain)
