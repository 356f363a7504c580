"""Worldographer's `.wxx`, once it is unpacked. Its hex (0, 0) becomes A1."""

from xml.etree.ElementTree import Element

from club.spreadsheets import Unreadable
from club.spreadsheets.files import quoted
from club.text import count
from realm.map.files.draft import MapDraft, check_count, stagger_of
from realm.map.files.pixels import Pixels
from realm.rules.grid import Stagger

_FIELDS = (6, 7, 11, 12)  # with or without a list of resources, and a background colour
_DAMAGED = "The Worldographer map is damaged"


def read(root: Element) -> MapDraft:
    orientation, tiles = root.get("hexOrientation", ""), root.find("tiles")
    if orientation not in ("COLUMNS", "ROWS"):
        raise Unreadable(f"This Worldographer map is laid out as {quoted(orientation)}, not hexes.")
    if tiles is None:
        raise Unreadable(f"{_DAMAGED}: it has no tiles.")
    stagger = stagger_of(by_column=orientation == "COLUMNS", shifted_line=2)
    draft = MapDraft("Worldographer", stagger)
    names = _terrain_names(root)
    for column, lines in enumerate(_columns(tiles), 1):
        for row, line in enumerate(lines, 1):
            fields = line.split()
            if len(fields) not in _FIELDS or fields[0] not in names:
                raise Unreadable(f"{_DAMAGED}: the hex in column {column}, row {row} is garbled.")
            draft.put((column, row), names[fields[0]])
    _read_labels(root, tiles.get("viewLevel", ""), stagger, draft)
    return draft


def _terrain_names(root: Element) -> dict[str, str]:
    parts = [part.strip() for part in root.findtext("terrainmap", "").strip().split("\t")]
    if len(parts) % 2:
        raise Unreadable(f"{_DAMAGED}: its list of terrain is missing or cut short.")
    return dict(zip(parts[1::2], parts[::2], strict=True))


def _columns(tiles: Element) -> list[list[str]]:
    """Whatever its name, each `tilerow` is a column."""
    try:
        wide, high = int(tiles.get("tilesWide", "")), int(tiles.get("tilesHigh", ""))
    except ValueError as error:
        raise Unreadable(f"{_DAMAGED}: it states no size.") from error
    check_count(wide * high)
    columns = [
        list(filter(str.strip, (column.text or "").split("\n")))
        for column in tiles.findall("tilerow")
    ]
    if len(columns) != wide or any(len(lines) != high for lines in columns):
        raise Unreadable(f"{_DAMAGED}: it does not hold the {wide} by {high} hexes that it states.")
    return columns


def _read_labels(root: Element, level: str, stagger: Stagger, draft: MapDraft) -> None:
    """A named feature names its hex, unless it is for the game master's eyes only."""
    pixels = Pixels(stagger, (1, 1), width=300, height=300, side=150)
    secret = 0
    for feature in root.findall("features/feature"):
        location, label = feature.find("location"), feature.find("label")
        if location is None or label is None or location.get("viewLevel") != level:
            continue
        if "true" in (feature.get("isGMOnly"), label.get("isGMOnly")):
            secret += 1
            continue
        try:
            place = pixels.hex_at(float(location.get("x", "")), float(location.get("y", "")))
        except ValueError as error:
            raise Unreadable(f"{_DAMAGED}: a feature has no position.") from error
        if place and (name := "".join(label.itertext()).strip()):
            draft.labels.setdefault(place, name)
    if secret:
        draft.notes.append(f"Left out {count(secret, 'feature')} for the game master only.")
