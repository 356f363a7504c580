"""Reads a spreadsheet with a row for each hex. Other layouts go to `sheet_cells`."""

import re
from collections.abc import Callable
from itertools import islice

from club.spreadsheets import Cell, Column, Row, Sheet, Table, Unreadable, fold, table_in
from club.spreadsheets.files import quoted
from club.text import count, listing
from realm.map.files import sheet_cells
from realm.map.files.draft import MapDraft, check_count
from realm.rules.grid import Position, Stagger, hex_name, parse_hex, position

_NUMBER = ("Hex ID", "Hex number", "Hex no", "Hex ref", "Hex code", "Hex coordinates", "Hexes")
HEX = Column("Hex", (*_NUMBER, "Coordinates", "Coordinate", "Coords", "Coord", "Hex name"))
_LOOSE_HEX = Column("Hex", ("Location", "Position", "Grid", "Ref", "ID", "Number", "No"))
_COLUMN, _ROW = Column("Column", ("Col", "X")), Column("Row", ("Y",))
TERRAIN = Column("Terrain", ("Terrain type", "Primary terrain", "Hex type", "Biome", "Type"))
_EXTRAS = (
    Column("Name", ("Label", "Place", "Place name"), required=False),
    Column("Region", required=False),
    Column("Stagger", required=False),
)
_KEYS = ([HEX], [_COLUMN, _ROW], [_LOOSE_HEX])
_HEX_NAME = re.compile(r"(?:W-)?[A-Z]{1,2}-?\d+|\d{3,6}|\d+[.,]\d+", re.IGNORECASE)


def read(sheets: list[Sheet]) -> MapDraft:
    for sheet in sheets:
        for key in _KEYS:
            if table := table_in(sheet, [*key, TERRAIN, *_EXTRAS]):
                return _read_rows(table)
    sheet = max(sheets, key=lambda sheet: sum(map(len, sheet.rows.values())))
    if table := _headless(sheet):
        return _read_rows(table)
    if any(table_in(sheet, key) for key in ([HEX], [_COLUMN, _ROW])):
        raise Unreadable("No column is headed Terrain.")
    if table_in(sheet, [Column("Terrain")]):
        raise Unreadable("No column is headed Hex, nor are there two headed Column and Row.")
    return sheet_cells.read(sheet)


def _headless(sheet: Sheet) -> Table | None:
    """Rows of `0305, forest` or `3, 5, forest`, with no header above them."""
    sample = [list(map(str, values)) for values in islice(sheet.rows.values(), 20)]
    if all(
        _HEX_NAME.fullmatch(first) and not any(map(_HEX_NAME.fullmatch, rest[:1]))
        for first, *rest in sample
    ):
        places = {"Hex": 1, "Terrain": 2}
    elif all(re.fullmatch(r"-?\d+\t-?\d+\t[^\t\d][^\t]*", "\t".join(row)) for row in sample):
        places = {"Column": 1, "Row": 2, "Terrain": 3}
    else:
        return None
    places |= {extra.name: 0 for extra in _EXTRAS}
    return Table(sheet, 0, places, [Row(sheet, number, places) for number in sheet.rows])


def _read_rows(table: Table) -> MapDraft:
    check_count(len(table.rows))
    rows = [row for row in table.rows if row.text("Terrain")]
    draft = MapDraft("spreadsheet, a row to a hex", _stagger(table))
    if blank := len(table.rows) - len(rows):
        draft.notes.append(f"Left out {count(blank, 'row')} with no terrain.")
    place_of = _hex_reader(rows, draft) if "Hex" in table.places else _column_and_row
    extras = {"Name": draft.labels, "Region": draft.regions}
    extras = {heading: names for heading, names in extras.items() if table.has(heading)}
    for row in rows:
        place, word = place_of(row), draft.spelling(row.text("Terrain"))
        if draft.words.get(place, word) != word:
            raise row.problem(
                f"hex {hex_name(*place)} is {quoted(word)} here, but "
                f"{quoted(draft.words[place])} in an earlier row."
            )
        draft.put(place, word)
        for heading, names in extras.items():
            if name := row.text(heading):
                names[place] = name
    return draft


def _stagger(table: Table) -> Stagger | None:
    staggers = {fold(stagger): stagger for stagger in Stagger}
    stated, seen = None, {""}
    for row in table.rows if table.has("Stagger") else ():
        if row.text("Stagger") in seen:
            continue
        cell = row["Stagger"]
        seen.add(cell.text)
        if (stagger := staggers.get(fold(cell.text))) is None:
            raise cell.problem(f"the stagger must be {listing(Stagger, 'or')}.")
        if stated not in (None, stagger):
            raise cell.problem("another row states a different stagger.")
        stated = stagger
    return stated


def _column_and_row(row: Row) -> Position:
    column = row["Column"]
    if re.fullmatch(r"[A-Za-z]{1,3}", column.text):
        return _parse(column, f"{column.text}1")[0], row["Row"].whole_number()
    return column.whole_number(), row["Row"].whole_number()


def _hex_reader(rows: list[Row], draft: MapDraft) -> Callable[[Row], Position]:
    """Puts back the zeros that a spreadsheet drops, as the rest of the column shows them."""
    texts = [row.text("Hex") for row in rows]
    digits = 6 if any(text.isdigit() and len(text) > 4 for text in texts) else 4
    padded = any(map(re.compile(r"\d+[.,]0\d").fullmatch, texts))
    dashed = not draft.stagger and all(re.fullmatch(r"[A-Za-z]+-\d+", text) for text in texts)

    def place_of(row: Row) -> Position:
        text = row.text("Hex").strip("'#()")
        if text.isascii() and text.isdigit() and len(text) <= digits:
            return divmod(int(text), 10 ** (digits // 2))
        if padded and re.fullmatch(r"\d+[.,]\d", text):  # 03.10, saved as the number 3.1
            text += "0"
        elif dashed:  # C-5 throughout is C5, and not a map that lies wholly north of row 1
            text = text.replace("-", "")
        return _parse(row["Hex"], text)

    return place_of


def _parse(cell: Cell, text: str) -> Position:
    try:
        return position(parse_hex(text))
    except ValueError as error:
        raise cell.problem(
            f"{quoted(cell.text)} is not a hex. Write it like C5, 0305 or 3,5."
        ) from error
