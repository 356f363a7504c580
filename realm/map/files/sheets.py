"""Chooses the sheet of a spreadsheet that holds the map, and the layout to read it in."""

from dataclasses import replace
from itertools import islice

from club.spreadsheets import Sheet, Table, Unreadable
from club.spreadsheets.files import quoted
from club.spreadsheets.tables import column_labels
from realm.map.files import sheet_cells, sheet_columns, sheet_rows
from realm.map.files.choices import FileOutline, ReadingChoices, SheetLayout, UnreadableAsChosen
from realm.map.files.draft import MapDraft, some_of

_COLUMNS_OFFERED = 200


def read(sheets: list[Sheet], choices: ReadingChoices) -> MapDraft:
    sheets = [sheet for sheet in sheets if sheet.rows]
    sheet = replace(_map_sheet(sheets, choices.sheet), chosen=choices.columns)
    outline = FileOutline([found.name for found in sheets], taken=ReadingChoices(sheet.name))
    header_row = sheet_columns.header_row(sheet)
    outline.columns = _offered(sheet, header_row)
    outline.taken.columns = {
        column.name: places[0]
        for column in sheet_columns.COLUMNS
        if (places := column.places(sheet.rows[header_row]))
    } | choices.columns
    try:
        draft = _read_sheet(sheet, choices, outline)
    except Unreadable as error:
        raise UnreadableAsChosen(error.message, outline) from error
    if others := [name for name in outline.sheets if name != sheet.name]:
        draft.notes.insert(0, f"Read the sheet {quoted(sheet.name)}, and not {some_of(others)}.")
    draft.outline = outline
    return draft


def _map_sheet(sheets: list[Sheet], chosen: str) -> Sheet:
    """The chosen sheet, else the first with the headings of a map, else the largest."""
    for sheet in sheets:
        if sheet.name.casefold() == chosen.casefold() if chosen else _has_headings(sheet):
            return sheet
    if chosen:
        raise Unreadable(f"The file has no sheet called {quoted(chosen)}.")
    return max(sheets, key=lambda sheet: sum(map(len, sheet.rows.values())))


def _has_headings(sheet: Sheet) -> bool:
    top = replace(sheet, rows=dict(islice(sheet.rows.items(), 500)))
    try:
        return sheet_columns.headed_table(top) is not None
    except Unreadable:  # One of them heads two columns, which reading the sheet will report.
        return True


def _read_sheet(sheet: Sheet, choices: ReadingChoices, outline: FileOutline) -> MapDraft:
    """Records in the outline what it takes, so that the outline is right even if it fails."""
    if choices.layout is not SheetLayout.CELLS:
        outline.taken.layout = SheetLayout.ROWS
        if table := sheet_columns.headed_table(sheet) or sheet_columns.headless_table(sheet):
            return _read_table(table, choices, outline)
        if reason := sheet_columns.why_unreadable(sheet):
            raise Unreadable(reason)
        if choices.layout or choices.columns:
            raise Unreadable("Say which columns hold the hex and its terrain.")
    draft = sheet_cells.read(sheet, chosen=choices.layout is SheetLayout.CELLS)
    outline.taken.layout, outline.taken.columns = SheetLayout.CELLS, {}
    return draft


def _read_table(table: Table, choices: ReadingChoices, outline: FileOutline) -> MapDraft:
    outline.columns = _offered(table.sheet, table.header_row)
    outline.taken.columns = {name: place for name, place in table.places.items() if place}
    draft = sheet_rows.read(table, choices.axial_stagger)
    if "Q" in table.places:
        outline.taken.axial_stagger = draft.stagger
    return draft


def _offered(sheet: Sheet, header_row: int) -> dict[int, str]:
    return dict(islice(column_labels(sheet, header_row).items(), _COLUMNS_OFFERED))
