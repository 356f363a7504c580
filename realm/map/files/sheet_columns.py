"""Works out which column is which, in a spreadsheet with a row for each hex."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import islice, pairwise

from club.spreadsheets import Column, Row, Sheet, Table, Unreadable, table_in
from club.spreadsheets.tables import likeliest_header
from club.text import listing

_NUMBER = ("Hex ID", "Hex number", "Hex no", "Hex ref", "Hex code", "Hex key", "Hex coordinates")
HEX = Column("Hex", (*_NUMBER, "Hexes", "Coordinates", "Coordinate", "Coords", "Coord"))
_OFFSET = [Column("Column", ("Col", "X", "X index")), Column("Row", ("Y", "Y index"))]
_AXIAL = [Column("Q", ("Axial Q",)), Column("R", ("Axial R",))]
_VAGUE = [
    Column("Hex", (heading,))
    for heading in ("Hex name", "Location", "Position", "Grid", "Ref", "ID", "Number", "No")
]
"""Headings that stand for the hex only if nothing else does, and hexes are written under them."""
_KEYS = [[HEX], _OFFSET, _AXIAL]
TERRAIN = Column("Terrain", ("Terrain type", "Primary terrain", "Hex type", "Biome", "Type"))
_EXTRAS = [
    Column("Name", ("Hex name", "Label", "Place", "Place name"), required=False),
    Column("Region", required=False),
    Column("Stagger", required=False),
]
COLUMNS = [TERRAIN, HEX, *_OFFSET, *_AXIAL, *_EXTRAS]
NAMES = [column.name for column in COLUMNS]

_HEX_NAME = re.compile(r"(?:W-)?[A-Z]{1,2}-?\d+|\d{3,6}|\d+[.,]\d+", re.IGNORECASE)
_NUMERAL = re.compile(r"-?\d+")
_SAMPLE = 20


def headed_table(sheet: Sheet) -> Table | None:
    """The table of hexes, by the columns that the user chose and the headings of the others."""
    for key in _possible_keys(sheet.chosen):
        table = table_in(sheet, [*key, TERRAIN, *_EXTRAS])
        if table is None or (key[0] in _VAGUE and not _names_hexes(table)):
            continue
        places = _distinct(table.places, sheet.chosen)
        key_place = places[key[-1].name]
        if _is_position(sheet.cell(table.header_row, key_place).text):  # That row is no header.
            first = next(n for n in sheet.rows if _is_position(sheet.cell(n, key_place).text))
            return _table_under(sheet, max((n for n in sheet.rows if n < first), default=0), places)
        if places == table.places:
            return table
        return replace(table, places=places, rows=[replace(r, places=places) for r in table.rows])
    return None


def header_row(sheet: Sheet) -> int:
    """The likeliest row of headings. X and R are no clue, since they are also marks and codes."""
    return likeliest_header(sheet, [TERRAIN, HEX, *_EXTRAS])[0]


def _is_position(text: str) -> bool:
    return bool(_HEX_NAME.fullmatch(text) or _NUMERAL.fullmatch(text))


def _possible_keys(chosen: Mapping[str, int]) -> list[list[Column]]:
    keys = [key for key in _KEYS if any(chosen.get(column.name) for column in key)]
    if len(keys) > 1:
        raise Unreadable("Choose only one of these: Hex, or Column and Row, or Q and R.")
    return keys or [*_KEYS, *([column] for column in _VAGUE)]


def _names_hexes(table: Table) -> bool:
    """Whether the Hex column holds hexes, and not names or serial numbers."""
    texts = [row.text("Hex").strip("'#()") for row in table.rows]
    if len(texts) > 1 and all(_NUMERAL.fullmatch(text) and len(text) < 10 for text in texts):
        return not all(int(after) == int(before) + 1 for before, after in pairwise(texts))
    return any(re.search(r"\d", text) for text in texts[:_SAMPLE])


def _distinct(places: Mapping[str, int], chosen: Mapping[str, int]) -> dict[str, int]:
    """An optional column is not guessed to be in a place that another column has."""
    guessed = {extra.name for extra in _EXTRAS} - chosen.keys()
    owners: dict[int, list[str]] = {}
    for name, place in places.items():
        if place and name not in guessed:
            owners.setdefault(place, []).append(name)
    if shared := next((names for names in owners.values() if len(names) > 1), None):
        raise Unreadable(f"{listing(shared)} cannot be the same column.")
    return {**places, **{name: 0 for name in guessed if places[name] in owners}}


def headless_table(sheet: Sheet) -> Table | None:
    """Rows of `0305, forest` or `3, 5, forest`, with no header above them."""
    sample = [list(map(str, values)) for values in islice(sheet.rows.values(), _SAMPLE)]
    if all(
        _HEX_NAME.fullmatch(first) and not any(map(_HEX_NAME.fullmatch, rest[:1]))
        for first, *rest in sample
    ):
        places = {"Hex": 1, "Terrain": 2}
    elif all(re.fullmatch(r"-?\d+\t-?\d+\t(?!-1$)[^\t\d][^\t]*", "\t".join(row)) for row in sample):
        places = {"Column": 1, "Row": 2, "Terrain": 3}
    else:
        return None
    places |= {extra.name: sheet.chosen.get(extra.name, 0) for extra in _EXTRAS}
    places["Terrain"] = sheet.chosen.get("Terrain") or places["Terrain"]
    return _table_under(sheet, 0, places)


def _table_under(sheet: Sheet, header: int, places: Mapping[str, int]) -> Table:
    rows = [Row(sheet, number, places) for number in sheet.rows if number > header]
    return Table(sheet, header, places, rows)


def why_unreadable(sheet: Sheet) -> str | None:
    """What is missing from a sheet that seems to have a row for each hex, but gave no table."""
    if table_in(sheet, [HEX]):
        return "No column is headed Terrain."
    if table_in(sheet, [Column("Terrain")]):
        return "No column is headed Hex, nor are there two headed Column and Row, or Q and R."
    header = header_row(sheet)
    headings = list(map(str, sheet.rows[header]))
    below = [values for number, values in sheet.rows.items() if number > header][:_SAMPLE]
    lettered = "" in headings[:1] or {"A", "B"} <= set(headings)  # as above a cell for each hex
    if not lettered and _lists_positions(headings, below):
        return "It is not clear from the headings which columns hold the hex and its terrain."
    return None


def _lists_positions(header: Sequence[object], rows: Sequence[Sequence[object]]) -> bool:
    """Whether words head a column of different hexes, or two columns of numbers."""
    columns = [
        [str(value) for value in values]
        for heading, *values in zip(header, *rows, strict=False)
        if any(map(str.isalpha, str(heading)))
    ]
    hexes = any(
        all(map(_HEX_NAME.fullmatch, texts)) and len(set(texts)) == len(texts) for texts in columns
    )
    numbers = sum(all(map(_NUMERAL.fullmatch, texts)) for texts in columns)
    return bool(rows) and len(columns) > 1 and (hexes or 2 <= numbers < len(columns))
