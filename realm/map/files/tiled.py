"""Tiled's hexagonal maps, as TMX or JSON. Its tile (0, 0) becomes A1."""

import base64
import struct
from collections.abc import Iterator, Sequence
from itertools import compress
from pathlib import PurePosixPath

from club.spreadsheets import Unreadable
from club.spreadsheets.files import check_size, quoted
from club.text import count
from realm.map.files.choices import ReadingChoices
from realm.map.files.draft import MapDraft, check_count, some_of, stagger_of, tidy_name
from realm.map.files.packing import unpack
from realm.map.files.pixels import Pixels
from realm.map.files.tiled_document import Chunk, Document, Layer
from realm.rules.grid import Position, Stagger, parse_hex, position

FIRST_HEX = "first hex"
"""A custom property of the map: the name of tile (0, 0), where that is not A1."""
LABEL, REGION = "hex name", "region"
"""The classes of the objects that carry these."""

TILE_ID = 0x0FFFFFFF  # the four bits above it flip and turn the picture
_MOST_NOTES = 10


def read(document: Document, choices: ReadingChoices) -> MapDraft:
    first = _first_hex(document)
    stagger = _stagger(document, first)
    draft = MapDraft("Tiled", stagger, tile_names=dict(_tile_names(document)))
    layers = list(_opened(document.layers))
    tiles = _top_tiles(_chosen_layers(layers, choices.layers, draft), draft.notes)
    for (x, y), tile in tiles.items():
        draft.put((x + first[0], y + first[1]), str(tile))
    pixels = Pixels(stagger, first, document.tilewidth, document.tileheight, document.hexsidelength)
    others = 0
    for marker in (marker for layer, visible in layers if visible for marker in layer.objects):
        if marker.kind in (LABEL, REGION) and (place := pixels.hex_at(marker.x, marker.y)):
            (draft.labels if marker.kind == LABEL else draft.regions)[place] = marker.name
        else:
            others += 1
    if others:
        draft.notes.append(
            f"Left out {count(others, 'object')} whose class is not “{LABEL}” or “{REGION}”."
        )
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


def _opened(layers: list[Layer]) -> Iterator[tuple[Layer, bool]]:
    """Every layer and whether it is visible, from the bottom to the top, with groups opened."""
    waiting = [(layer, layer.visible) for layer in reversed(layers)]
    while waiting:
        layer, visible = waiting.pop()
        yield layer, visible
        waiting += [(inner, visible and inner.visible) for inner in reversed(layer.layers)]


def _chosen_layers(
    layers: list[tuple[Layer, bool]], chosen: list[int], draft: MapDraft
) -> list[Layer]:
    """The tile layers to read: the chosen ones, or else all that are visible."""
    tiled = [(layer, shown) for layer, shown in layers if layer.chunks or layer.data is not None]
    taken = set(chosen) or {index for index, (_, visible) in enumerate(tiled) if visible}
    draft.outline.layers = [tidy_name(layer.name) for layer, _ in tiled]
    draft.outline.taken.layers = sorted(taken)
    unread = [layer for index, (layer, _) in enumerate(tiled) if index not in taken]
    unread += [layer for layer, visible in layers if layer.objects and not visible]
    if unread:
        kind = count(len(unread), "layer" if chosen else "hidden layer")
        draft.notes.append(f"Left out {kind}: {some_of([layer.name for layer in unread])}.")
    return [layer for index, (layer, _) in enumerate(tiled) if index in taken]


def _top_tiles(layers: list[Layer], notes: list[str]) -> dict[Position, int]:
    chunks = [chunk for layer in layers for chunk in layer.chunks or [layer]]
    check_size(sum(4 * abs(chunk.width * chunk.height) for chunk in chunks))
    tiles: dict[Position, int] = {}
    for layer in layers:
        above = _tiles(layer)
        covered = sum(tiles.get(place, tile) != tile for place, tile in above.items())
        if covered and len(notes) < _MOST_NOTES:
            notes.append(
                f"The layer {quoted(layer.name)} covers the terrain of "
                f"{count(covered, 'hex', 'hexes')}, and its tiles were taken instead. "
                "If it shows roads or other markings, leave it out."
            )
        tiles |= above
        check_count(len(tiles))
    return tiles


def _tiles(layer: Layer) -> dict[Position, int]:
    tiles = {}
    for chunk in layer.chunks or [layer]:
        cells = [] if chunk.data is None else _cells(layer, chunk)
        check_count(len(cells) - cells.count(0))
        for index in compress(range(len(cells)), cells):
            if tile := cells[index] & TILE_ID:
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
