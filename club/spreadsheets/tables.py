"""Finding the header among title rows, and reading the rows under it by column name."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice

from openpyxl.utils import get_column_letter

from club.spreadsheets.cells import Cell, Sheet, Value
from club.spreadsheets.files import Unreadable, quoted
from club.text import listing

_HEADER_WITHIN = 50


def fold(text: str) -> str:
    """For comparing headings and keywords whatever their case, spacing and punctuation."""
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", text).casefold())


@dataclass(frozen=True)
class Column:
    name: str
    aliases: Sequence[str] = ()
    required: bool = True

    def places(self, header: Sequence[Value]) -> list[int]:
        """The columns headed by this name or, failing that, by the first alias that is used."""
        exact = [fold(str(value)) for value in header]
        without_notes = [fold(str(value).partition("(")[0]) for value in header]
        for name in map(fold, (self.name, *self.aliases)):
            for headings in (exact, without_notes):
                if name in headings:
                    return [place for place, found in enumerate(headings, 1) if found == name]
        return []


@dataclass(frozen=True, slots=True)
class Row:
    sheet: Sheet
    number: int
    places: Mapping[str, int]
    header_row: int = 0

    def __getitem__(self, name: str) -> Cell:
        """The cell under a `Column`'s name. It is empty where the sheet lacks that column."""
        return self.sheet.cell(self.number, self.places[name], name)

    def text(self, name: str) -> str:
        """The same as `row[name].text`, for a loop over a great many rows."""
        values, place = self.sheet.rows[self.number], self.places[name]
        return str(values[place - 1]) if 0 < place <= len(values) else ""

    @property
    def overflows(self) -> bool:
        """Whether it runs on past the last heading."""
        return len(self.sheet.rows[self.number]) > len(self.sheet.rows.get(self.header_row, ()))

    def problem(self, message: str) -> Unreadable:
        return Unreadable(f"{self.sheet.where(self.number)}: {message}")


@dataclass(frozen=True)
class Table:
    sheet: Sheet
    header_row: int
    places: Mapping[str, int]
    rows: list[Row]

    def has(self, name: str) -> bool:
        return bool(self.places[name])

    @property
    def left_out(self) -> list[str]:
        """The labels of the columns that hold something and are not read."""
        labels = column_labels(self.sheet, self.header_row)
        return [label for place, label in labels.items() if place not in self.places.values()]

    @property
    def renamings(self) -> list[str]:
        """A sentence for each column that is read under another name than its heading."""
        labels = column_labels(self.sheet, self.header_row)
        return [
            f"{labels[place]} is read as {name}."
            for name, place in self.places.items()
            if place in labels and fold(labels[place]) != fold(name)
        ]


def column_labels(sheet: Sheet, header_row: int) -> dict[int, str]:
    """Each column that holds anything, named by its heading or else by its letter."""
    rows = (values for number, values in sheet.rows.items() if number >= header_row)
    filled = {place for values in rows for place, value in enumerate(values, 1) if value != ""}
    headings = {place: sheet.cell(header_row, place).text for place in sorted(filled)}
    return {
        place: quoted(heading) if heading else f"column {get_column_letter(place)}"
        for place, heading in headings.items()
    }


def has_columns(sheet: Sheet, columns: Sequence[Column]) -> bool:
    """Whether the sheet has all the required columns."""
    return not _missing(columns, likeliest_header(sheet, columns)[1])


def table_in(sheet: Sheet, columns: Sequence[Column]) -> Table | None:
    """The table that has all the required columns, if this sheet holds one."""
    number, found = likeliest_header(sheet, columns)
    if not any(found.values()) or _missing(columns, found):
        return None
    for name, places in found.items():
        if len(places) > 1:
            raise sheet.cell(number, places[1]).problem(
                f"a second column is headed {name}. Rename or remove one of them."
            )
    first = {name: places[0] if places else 0 for name, places in found.items()}
    used = {place - 1: sheet.cell(number, place).value for place in first.values() if place}
    rows = [
        Row(sheet, row, first, number)
        for row, values in sheet.rows.items()
        # Neither empty, nor the header again at the top of each printed page.
        if row > number
        and any(values[at] not in ("", heading) for at, heading in used.items() if at < len(values))
    ]
    return Table(sheet, number, first, rows)


def find_table(sheets: Iterable[Sheet], columns: Sequence[Column]) -> Table:
    """The first such table in a file, or an error that names the headings that are missing."""
    lacking = []
    for sheet in sheets:
        if table := table_in(sheet, columns):
            return table
        lacking.append(_missing(columns, likeliest_header(sheet, columns)[1]))
    missing = min(lacking, key=len, default=[]) or [column.name for column in columns]
    raise Unreadable(
        f"No column is headed {listing(missing, 'or')}. "
        f"One row must name the columns: {listing(column.name for column in columns)}."
    )


def likeliest_header(sheet: Sheet, columns: Sequence[Column]) -> tuple[int, dict[str, list[int]]]:
    """The number of the row of headings, and the places that each column may be in."""
    candidates = [
        (number, {column.name: column.places(values) for column in columns})
        for number, values in islice(sheet.rows.items(), _HEADER_WITHIN)
    ]
    number, found = max(
        candidates,
        key=lambda row: (
            not _missing(columns, row[1]),
            sum(map(bool, row[1].values())),
            len(sheet.rows[row[0]]) > 1,  # If no heading is known, a title is passed over.
        ),
        default=(0, {}),
    )
    for name in found.keys() & sheet.chosen.keys():
        found[name] = [sheet.chosen[name]] if sheet.chosen[name] else []
    return number, found


def _missing(columns: Sequence[Column], found: Mapping[str, list[int]]) -> list[str]:
    return [column.name for column in columns if column.required and not found.get(column.name)]
