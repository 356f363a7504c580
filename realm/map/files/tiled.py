"""Tiled's hexagonal maps, as TMX or JSON. Its tile (0, 0) becomes A1."""

import base64
import struct
from collections.abc import Iterator, Sequence
from itertools import compress
from pathlib import PurePosixPath
from xml.etree.ElementTree import Element

from club.spreadsheets import Unreadable
from club.spreadsheets.files import check_size, quoted
from realm.map.files.draft import MapDraft, check_count, stagger_of, tidy_name
from realm.map.files.packing import unpack
from realm.map.files.pixels import Pixels
from realm.map.files.tiled_document import Chunk, Document, Layer, from_json, from_xml
from realm.rules.grid import Position, Stagger, parse_hex, position

FIRST_HEX = "first hex"
"""A custom property of the map: the name of tile (0, 0), where that is not A1."""
LABEL, REGION = "hex name", "region"
"""The classes of the objects that carry these."""

_TILE_ID = 0x0FFFFFFF  # the four bits above it flip and turn the picture


def read_json(text: str) -> MapDraft:
    return _read(from_json(text))


def read_xml(root: Element) -> MapDraft:
    return _read(from_xml(root))


def _read(document: Document) -> MapDraft:
    first = _first_hex(document)
    stagger = _stagger(document, first)
    draft = MapDraft("Tiled", stagger, tile_names=dict(_tile_names(document)))
    layers = list(_visible(document.layers, draft.notes))
    for (x, y), tile in _top_tiles(layers).items():
        draft.put((x + first[0], y + first[1]), str(tile))
    pixels = Pixels(stagger, first, document.tilewidth, document.tileheight, document.hexsidelength)
    for marker in (marker for layer in layers for marker in layer.objects):
        if marker.kind in (LABEL, REGION) and (place := pixels.hex_at(marker.x, marker.y)):
            (draft.labels if marker.kind == LABEL else draft.regions)[place] = marker.name
    return draft


def _first_hex(document: Document) -> Position:
    try:
        return position(parse_hex(str(document.custom(FIRST_HEX) or "A1")))
    except ValueError as error:
        raise Unreadable(f"The map’s property “{FIRST_HEX}” must name a hex, like A1.") from error


def _stagger(document: Document, first: Position) -> Stagger:
    if not document.orientation:
        raise Unreadable("This is not a Tiled map: it states no orientation.")
    if document.orientation != "hexagonal":
        kind = "isometric" if document.orientation == "staggered" else document.orientation
        raise Unreadable(f"This Tiled map is {quoted(kind)}, not hexagonal.")
    axis, index = document.staggeraxis or "y", document.staggerindex or "odd"  # Tiled's defaults
    if axis not in ("x", "y") or index not in ("odd", "even"):
        raise Unreadable("The Tiled map is damaged: its stagger axis or index is unknown.")
    return stagger_of(by_column=axis == "x", shifted_line=first[axis == "y"] + (index == "odd"))


def _tile_names(document: Document) -> Iterator[tuple[str, str]]:
    """What a tileset inside the file calls its tiles. One outside it is never opened."""
    for tileset in document.tilesets:
        for tile in tileset.tiles if isinstance(tileset.tiles, list) else ():
            if name := tile.custom("terrain") or tile.kind or PurePosixPath(tile.image).stem:
                yield str(tileset.firstgid + tile.id), tidy_name(str(name))


def _visible(layers: list[Layer], notes: list[str]) -> Iterator[Layer]:
    """From the bottom to the top, with groups opened."""
    waiting = layers[::-1]
    while waiting:
        layer = waiting.pop()
        if layer.visible:
            yield layer
            waiting += layer.layers[::-1]
        elif len(notes) < 10:
            notes.append(f"Left out the hidden layer {quoted(layer.name)}.")


def _top_tiles(layers: list[Layer]) -> dict[Position, int]:
    chunks = [
        (layer, chunk)
        for layer in layers
        for chunk in layer.chunks or [layer]
        if chunk.data is not None
    ]
    check_size(sum(4 * abs(chunk.width * chunk.height) for _, chunk in chunks))
    tiles = {}
    for layer, chunk in chunks:
        cells = _cells(layer, chunk)
        check_count(len(cells) - cells.count(0))
        for index in compress(range(len(cells)), cells):
            if tile := cells[index] & _TILE_ID:
                y, x = divmod(index, chunk.width)
                tiles[chunk.x + x, chunk.y + y] = tile
        check_count(len(tiles))
    return tiles


def _cells(layer: Layer, chunk: Chunk) -> Sequence[int]:
    damaged = f"The Tiled map is damaged: layer {quoted(layer.name)}"
    try:
        cells = _decode(chunk.data, layer) if isinstance(chunk.data, str) else chunk.data or []
    except (ValueError, struct.error) as error:
        raise Unreadable(f"{damaged} is not whole {quoted(layer.encoding)} data.") from error
    if chunk.width < 0 or len(cells) != chunk.width * chunk.height:
        raise Unreadable(
            f"{damaged} has {len(cells):,} tiles where it states {chunk.width} by {chunk.height}."
        )
    if cells and not 0 <= min(cells) <= max(cells) < 2**32:
        raise Unreadable(f"{damaged} has a tile id out of range.")
    return cells


def _decode(data: str, layer: Layer) -> Sequence[int]:
    if layer.encoding == "csv":
        return list(map(int, data.rstrip(",").split(",")))
    if layer.encoding != "base64":
        raise ValueError(layer.encoding)
    packed = base64.b64decode("".join(data.split()), validate=True)
    plain = unpack(packed, layer.compression) if layer.compression else packed
    return struct.unpack(f"<{len(plain) // 4}I", plain)
