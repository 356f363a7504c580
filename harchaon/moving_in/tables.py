"""Identifies each sheet by its name, or else by its headings."""

from collections.abc import Mapping, Sequence

from club.spreadsheets import Row, Sheet, Table, Unreadable, find_table, fold, table_in
from club.spreadsheets.files import quoted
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

Rows = Mapping[str, Sequence[Row]]
"""By the name of their `SheetKind`."""


def entries(table: Table) -> list[Row]:
    """A table's rows, less the template's example and any line of totals."""

    def is_entry(row: Row) -> bool:
        first, second, *_ = (row[column].text for column in row.places)
        total = fold(first) in ("total", "totals", "grandtotal", "sum")
        total = total and not any(map(str.isalpha, second))
        return not (total or first.casefold().startswith(EXAMPLE))

    return [row for row in table.rows if is_entry(row)]


def recognise(sheet: Sheet) -> tuple[SheetKind, Table] | None:
    """Raises `Unreadable` for a sheet that is named for one kind and lacks its columns."""
    fitting = [(kind, table) for kind in KINDS if (table := table_in(sheet, kind.columns))]
    for kind in KINDS:
        if _title(sheet) == kind.slug:
            return kind, find_table([sheet], kind.columns)
    # The columns that Holdings needs are among those of Ships and of Building.
    return max(fitting, key=lambda fit: sum(c.required for c in fit[0].columns), default=None)


def _title(sheet: Sheet) -> str:
    """A workbook's sheet, saved alone, is often called "Campaign - Ships.csv"."""
    return fold(sheet.name.lower().removesuffix(".csv").removesuffix(".tsv").split(" - ")[-1])


def rows_by_kind(sheets: Sequence[Sheet], report: ImportReport) -> Rows:
    names = {fold(sheet.name) for sheet in sheets}
    rows: dict[str, list[Row]] = {kind.name: [] for kind in KINDS}
    for sheet in sheets:
        if not sheet.rows or fold(sheet.name) == fold(READ_ME):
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
        rows[kind.name] += entries(table)
        note_unread_columns(table, report)
        if kind.slug in names and _title(sheet) != kind.slug:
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
    if unread and lacking:
        message = f"Not read: {listing(unread[:10])}."
        # The roster's optional columns are too many to list.
        if usual := [name for name in lacking if name not in ROSTER.headings[len(ROSTER_BASICS) :]]:
            message += f" No column is headed {listing(usual, 'or')}."
        report.warnings.append(ImportMessage(table.sheet.where(table.header_row), message))
