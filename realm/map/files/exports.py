"""The map as CSV and as Tiled JSON. Both import again unchanged."""

import io
import json
from collections.abc import Mapping
from typing import Any

from PIL import Image, ImageDraw

from club.spreadsheets import to_csv
from realm.map.files import tiled
from realm.map.files.draft import extent
from realm.map.files.pixels import Pixels
from realm.rules.grid import Grid, Hex, Terrain, hex_name, in_order, position

TILESET_FILE = "realm-tiles.png"
COLOURS = {
    Terrain.HILLS: "#dcd29c",
    Terrain.WASTELAND: "#c79a72",
    Terrain.FOREST: "#6f9c5e",
    Terrain.MOUNTAINS: "#8b8279",
    Terrain.SEA: "#9cc3d5",
}
_TILE_IDS = {terrain: tile for tile, terrain in enumerate(Terrain, 1)}
_LONG, _SHORT = 64, 56


def as_csv(grid: Grid) -> bytes:
    rows = (
        [at, grid.terrain[at], grid.regions.get(at, ""), grid.labels.get(at, ""), grid.stagger]
        for at in in_order(grid.terrain)
    )
    return to_csv([["Hex", "Terrain", "Region", "Name", "Stagger"], *rows])


def as_tiled_json(grid: Grid) -> bytes:
    tiles = {position(at): _TILE_IDS[terrain] for at, terrain in grid.terrain.items()}
    columns, rows = extent(tiles)
    width, height = _tile_size(grid)
    pixels = Pixels(grid.stagger, (columns[0], rows[0]), width, height, _LONG // 2)
    size = {"width": len(columns), "height": len(rows)}
    data = [tiles.get((column, row), 0) for row in rows for column in columns]
    layers: list[dict[str, Any]] = [
        {"type": "tilelayer", "name": "Terrain", "data": data, **size},
        _markers("Regions", tiled.REGION, grid.regions, pixels, first_id=1),
        _markers("Names", tiled.LABEL, grid.labels, pixels, first_id=len(grid.regions) + 1),
    ]
    first_line = columns[0] if grid.stagger.by_column else rows[0]
    document = {
        "type": "map",
        "version": "1.10",
        "orientation": "hexagonal",
        "renderorder": "right-down",
        "infinite": False,
        **size,
        "tilewidth": width,
        "tileheight": height,
        "hexsidelength": pixels.side,
        "staggeraxis": "x" if grid.stagger.by_column else "y",
        "staggerindex": "even" if grid.stagger.shifts(first_line) else "odd",
        "properties": [
            {"name": tiled.FIRST_HEX, "type": "string", "value": hex_name(*pixels.first)}
        ],
        "tilesets": [_tileset(width, height)],
        "nextlayerid": len(layers) + 1,
        "nextobjectid": len(grid.regions) + len(grid.labels) + 1,
        "layers": [
            {"id": number, "x": 0, "y": 0, "opacity": 1, "visible": True, **layer}
            for number, layer in enumerate(layers, 1)
        ],
    }
    return json.dumps(document, separators=(",", ":")).encode()


def tileset_picture(grid: Grid) -> bytes:
    """What Tiled draws the exported map with, when it is kept beside it as `TILESET_FILE`."""
    width, height = _tile_size(grid)
    picture = Image.new("RGBA", (width * len(Terrain), height))
    for index, terrain in enumerate(Terrain):
        ImageDraw.Draw(picture).regular_polygon(
            ((index + 0.5) * width, height / 2, _LONG / 2),
            n_sides=6,
            rotation=0 if grid.stagger.by_column else 30,
            fill=COLOURS[terrain],
        )
    out = io.BytesIO()
    picture.save(out, "PNG")
    return out.getvalue()


def _tile_size(grid: Grid) -> tuple[int, int]:
    return (_LONG, _SHORT) if grid.stagger.by_column else (_SHORT, _LONG)


def _tileset(width: int, height: int) -> dict[str, Any]:
    return {
        "firstgid": 1,
        "name": "Terrain",
        "image": TILESET_FILE,
        "imagewidth": width * len(Terrain),
        "imageheight": height,
        "tilewidth": width,
        "tileheight": height,
        "tilecount": len(Terrain),
        "columns": len(Terrain),
        "margin": 0,
        "spacing": 0,
        "tiles": [{"id": tile - 1, "type": terrain} for terrain, tile in _TILE_IDS.items()],
    }


def _markers(
    title: str, kind: str, names: Mapping[Hex, str], pixels: Pixels, first_id: int
) -> dict[str, Any]:
    common = {"type": kind, "point": True, "visible": True, "width": 0, "height": 0, "rotation": 0}
    objects = []
    for number, at in enumerate(in_order(names), first_id):
        x, y = pixels.centre(position(at))
        objects.append({"id": number, "name": names[at], "x": x, "y": y, **common})
    return {"type": "objectgroup", "name": title, "draworder": "topdown", "objects": objects}
