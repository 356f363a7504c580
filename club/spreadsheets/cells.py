"""Sheets, and cells that know where they are."""

import datetime
from collections.abc import Iterable
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cached_property

from openpyxl.utils import get_column_letter

from club.spreadsheets import spellings
from club.spreadsheets.files import Unreadable, quoted

Value = str | float
"""Trimmed text, or a float from a workbook, which must not be read like `75.000`."""

_YES = {"yes", "y", "true", "x", "1", "✓", "✔"}
_NO = {"no", "n", "false", "0", "-", ""}


@dataclass(frozen=True)
class Sheet:
    name: str
    """Empty for a CSV file that was given no name."""
    rows: dict[int, list[Value]] = field(repr=False)
    """The rows that hold anything, by the number that a spreadsheet shows beside them."""
    chosen: dict[str, int] = field(default_factory=dict)
    """Where the user says that each named column is, whatever the headings say. 0 is nowhere."""
    read_as: str = ""
    """The kind of table that the user says it is, for an importer that reads several kinds."""

    def cell(self, row: int, column: int, heading: str = "") -> "Cell":
        """Rows and columns count from 1. Column 0 stands for one that the sheet lacks."""
        values = self.rows.get(row, [])
        value = values[column - 1] if 0 < column <= len(values) else ""
        return Cell(self, row, column, value, heading)

    def where(self, row: int) -> str:
        return f"{self.name}, row {row}" if self.name else f"Row {row}"

    @cached_property
    def groups_by_dots(self) -> bool:
        """Whether any of its numbers is written like 75.000."""
        texts = (value for row in self.rows.values() for value in row if isinstance(value, str))
        return any(map(spellings.GROUPED_BY_DOTS.fullmatch, texts))

    @cached_property
    def day_first(self) -> bool | None:
        """Whether the day comes first, if all of the sheet's unambiguous dates agree."""
        cells = (str(value) for values in self.rows.values() for value in values)
        shown = {spellings.shows_day_first(text) for text in cells} - {None}
        return shown.pop() if len(shown) == 1 else None


@dataclass(slots=True)  # not frozen, which is slow for a million of them
class Cell:
    sheet: Sheet
    row: int
    column: int
    value: Value
    heading: str = ""

    def __bool__(self) -> bool:
        return self.value != ""

    @property
    def text(self) -> str:
        return str(self.value)

    @property
    def where(self) -> str:
        """Such as "Roster, row 7, column D (Credits)"."""
        column = f", column {get_column_letter(self.column)}" if self.column else ""
        heading = f" ({self.heading})" if self.heading else ""
        return f"{self.sheet.where(self.row)}{column}{heading}"

    def problem(self, message: str) -> Unreadable:
        """An error to raise or collect, which begins with where this cell is."""
        return Unreadable(f"{self.where}: {message}")

    def whole_number(self, default: int | None = None, units: Iterable[str] = ()) -> int:
        if not self and default is not None:
            return default
        try:
            if isinstance(self.value, float):
                return spellings.exactly(Decimal(self.value))
            dots_group = "." in self.value and self.sheet.groups_by_dots
            return spellings.whole_number(self.value, units, dots_group=dots_group)
        except ValueError as error:
            raise self._misspelt(str(error)) from error

    def date(self, day_first: bool | None = None) -> datetime.date:
        """01/02/2026 is read as `day_first` says, else as the sheet's other dates show."""
        try:
            return spellings.calendar_date(
                self.text, self.sheet.day_first if day_first is None else day_first
            )
        except ValueError as error:
            raise self._misspelt(str(error)) from error

    @property
    def says_yes(self) -> bool:
        return self.text.casefold() in _YES

    @property
    def says_no(self) -> bool:
        return self.text.casefold() in _NO

    def yes_or_no(self) -> bool:
        """An empty cell is no."""
        if not (self.says_yes or self.says_no):
            raise self._misspelt("is neither yes nor no")
        return self.says_yes

    def _misspelt(self, fault: str) -> Unreadable:
        return self.problem(f"{quoted(self.text)} {fault}." if self else "this cell is empty.")
