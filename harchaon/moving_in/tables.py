"""Identifies each sheet by its name, or else by its headings."""

from collections.abc import Sequence
from itertools import islice

from club.spreadsheets import Row, Sheet, Table, Unreadable, find_table, fold
from club.spreadsheets.files import quoted
from club.spreadsheets.tables import has_columns
from club.text import listing
from harchaon.moving_in.layout import (
    EXAMPLE,
    KINDS,
    NOTES,
    READ_ME,
    ROSTER,
    ROSTER_BASICS,
    SheetKind,
)
from harchaon.moving_in.validation import ImportMessage, ImportReport

Rows = dict[SheetKind, list[Row]]
LEAVE_OUT = "Nothing"
"""As a sheet's `read_as`, it means that the user does not want it imported."""


def entries(table: Table) -> list[Row]:
    """A table's rows, less the template's example and any line of totals."""
    return [row for row in table.rows if not (_is_total(row) or _is_example(row))]


def _is_total(row: Row) -> bool:
    first, second = map(row.text, islice(row.places, 2))
    is_word = fold(first) in ("total", "totals", "grandtotal", "sum")
    return is_word and not any(map(str.isalpha, second))


def _is_example(row: Row) -> bool:
    return row.text(next(iter(row.places))).casefold().startswith(EXAMPLE)


def kind_of(sheet: Sheet) -> SheetKind | None:
    """The kind that the user chose, or that the sheet is named for, or that its headings fit."""
    if sheet.read_as:
        return next((kind for kind in KINDS if kind.name == sheet.read_as), None)
    if named := next((kind for kind in KINDS if kind.slug == _title(sheet)), None):
        return named
    fitting = [kind for kind in KINDS if has_columns(sheet, kind.columns)]
    # The columns that Holdings needs are among those of Ships and of Building.
    return max(fitting, key=lambda kind: sum(c.required for c in kind.columns), default=None)


def recognise(sheet: Sheet) -> tuple[SheetKind, Table] | None:
    """Raises `Unreadable` for a sheet that lacks the columns of its kind."""
    kind = kind_of(sheet)
    return (kind, find_table([sheet], kind.columns)) if kind else None


def holds_records(sheet: Sheet) -> bool:
    return bool(sheet.rows) and fold(sheet.name) != fold(READ_ME)


def _title(sheet: Sheet) -> str:
    """A workbook's sheet, saved alone, is often called "Campaign - Ships.csv"."""
    return fold(sheet.name.lower().removesuffix(".csv").removesuffix(".tsv").split(" - ")[-1])


def rows_by_kind(sheets: Sequence[Sheet], report: ImportReport) -> Rows:
    names = {fold(sheet.name) for sheet in sheets}
    rows: Rows = {kind: [] for kind in KINDS}
    for sheet in sheets:
        if not holds_records(sheet) or sheet.read_as == LEAVE_OUT:
            continue
        try:
            found = recognise(sheet)
        except Unreadable as fault:
            where = "" if fault.message.startswith(sheet.name) else sheet.name
            report.problems.append(ImportMessage(where, fault.message))
            continue
        if found is None:
            message = "This sheet is not imported: its headings match none of the template’s."
            report.warnings.append(ImportMessage(sheet.name, message))
            continue
        kind, table = found
        rows[kind] += entries(table)
        note_unread_columns(table, report)
        if not sheet.read_as and kind.slug in names and _title(sheet) != kind.slug:
            message = f"This is read as {kind.name} too. If it is an old copy, hide or delete it."
            report.warnings.append(ImportMessage(sheet.name, message))
    return rows


def note_unread_columns(table: Table, report: ImportReport) -> None:
    """An extra column is harmless, unless it is a misspelling of one that the sheet lacks."""
    lacking = [name for name in table.places if not table.has(name)]
    unread = [
        quoted(str(heading))
        for place, heading in enumerate(table.sheet.rows[table.header_row], 1)
        if place not in table.places.values() and fold(str(heading)) not in ("", fold(NOTES))
    ]
    if unread and lacking and not table.sheet.chosen:
        message = f"Not read: {listing(unread[:10])}."
        # The roster's optional columns are too many to list.
        if usual := [name for name in lacking if name not in ROSTER.headings[len(ROSTER_BASICS) :]]:
            message += f" No column is headed {listing(usual, 'or')}."
        report.warnings.append(ImportMessage(table.sheet.where(table.header_row), message))


def rows_left_out(table: Table) -> list[int]:
    """The numbers of the rows under the headings that are not read, apart from examples."""
    read = {row.number for row in table.rows if not _is_total(row)}
    return [
        number for number in table.sheet.rows if number > table.header_row and number not in read
    ]
