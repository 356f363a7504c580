"""Importing and exporting map files. Reading uses no database and follows no links."""

from club.spreadsheets import Unreadable, decode_text, read_sheets
from realm.map.files import sheets, text_mapper, tiled, tiled_document, worldographer
from realm.map.files.choices import ReadingChoices, UnreadableAsChosen
from realm.map.files.draft import MapDraft, check_bounds
from realm.map.files.packing import GZIP, parse_xml, unpack

__all__ = ["MapDraft", "read_map"]

_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_PICTURES = (b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"RIFF", b"%PDF")


def read_map(data: bytes, choices: ReadingChoices | None = None) -> MapDraft:
    """Parses a map, detecting its format by content. Raises `Unreadable` with the cause."""
    draft = _read(
        unpack(data, "gzip") if data.startswith(GZIP) else data, choices or ReadingChoices()
    )
    try:
        check_bounds(draft.words)
    except Unreadable as error:
        if draft.outline.columns or draft.outline.offers_layers:
            raise UnreadableAsChosen(error.message, draft.outline) from error
        raise
    return draft


def _read(data: bytes, choices: ReadingChoices) -> MapDraft:
    if data.startswith(_WORKBOOKS):
        return sheets.read(read_sheets(data), choices)
    if data.startswith(_PICTURES):
        raise Unreadable("This is a picture, not a map file. Trace over it in the painter.")
    text = decode_text(data)
    # JSON or XML with something in front of it is damaged, and must not pass for a spreadsheet.
    first = text.lstrip()[0]
    if first == "{" or '"orientation":' in text:
        return tiled.read(tiled_document.from_json(text), choices)
    if text_mapper.recognises(text):
        return text_mapper.read(text)
    if first != "<" and "</map>" not in text:
        return sheets.read(read_sheets(data), choices)
    root = parse_xml(text)
    if root.tag != "map":
        raise Unreadable("This XML file is not a map from Tiled or Worldographer.")
    if "hexOrientation" in root.attrib:
        return worldographer.read(root)
    return tiled.read(tiled_document.from_xml(root), choices)
