"""Validates spreadsheet rows, collecting every problem so that all are listed at once."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import date
from difflib import get_close_matches
from typing import TypeVar

from django.core.exceptions import ValidationError

from club.refusals import Refusal
from club.spreadsheets import Row, Unreadable, fold
from club.spreadsheets.files import quoted
from club.text import listing
from harchaon.moving_in.questions import YES, ImportQuestion
from realm.forms.fields import HexesField
from realm.rules.grid import Grid, Hex, parse_hex

T = TypeVar("T")

_NOTHING = {"-", "–", "—", "none", "n/a"}
_FORMULA_ERROR = re.compile(r"#(?:N/A|REF!|VALUE!|NAME\?|DIV/0!|NUM!|NULL!|ERROR!)|Err:\d{3}")
_HEXES = HexesField(required=False)


@dataclass(frozen=True)
class ImportMessage:
    where: str
    message: str
    ruling: str = ""

    def __str__(self) -> str:
        return f"{self.where}: {self.message}" if self.where else self.message


@dataclass
class ImportReport:
    problems: list[ImportMessage] = field(default_factory=list)
    """If there are any problems, nothing is imported."""
    warnings: list[ImportMessage] = field(default_factory=list)
    answers: Mapping[str, str] = field(default_factory=dict)
    """What the user has answered, by each question's key."""
    makes_changes: bool = False
    """Whether every change to somebody on the roster is agreed to."""
    questions: dict[str, ImportQuestion] = field(default_factory=dict)

    @property
    def unanswered(self) -> list[ImportQuestion]:
        """The questions that hold the import up."""
        asked = self.questions.values()
        return [each for each in asked if each.needs_answer and each.key not in self.answers]

    def lines(self, rows: Iterable[Row]) -> list["ImportLine"]:
        return [ImportLine(row, self) for row in rows]


def suggestion(word: str, known: Iterable[str]) -> str:
    """Suggests a known word if this one looks misspelt. Otherwise the empty string."""
    close = get_close_matches(word.title(), list(known), n=1, cutoff=0.7)
    return f" Is it {close[0]}?" if close else ""


@dataclass
class ImportLine:
    """One row. A bad cell is reported, is read as empty, and makes the row invalid."""

    row: Row
    report: ImportReport
    is_valid: bool = True

    @property
    def where(self) -> str:
        return self.row.sheet.where(self.row.number)

    def refuse(self, column: str, message: str, ruling: str = "") -> None:
        self.is_valid = False
        self.report.problems.append(ImportMessage(self.row[column].where, message, ruling))

    def warn(self, column: str, message: str, ruling: str = "") -> None:
        self.report.warnings.append(ImportMessage(self.row[column].where, message, ruling))

    def ask(
        self, column: str, text: str, yes: str, no: str, advice: str, **kind: bool
    ) -> bool | None:
        """Lists the question, and says whether the answer is yes. None if it has none yet."""
        question = ImportQuestion(self.row[column].where, text, yes, no, advice, **kind)
        self.report.questions.setdefault(question.key, question)
        if question.is_change and self.report.makes_changes:
            return True
        answer = self.report.answers.get(question.key)
        return None if answer is None else answer == YES

    @contextmanager
    def catching_refusals(self, column: str) -> Iterator[None]:
        """Catches a refusal in the block, and reports it as a problem with this cell."""
        try:
            yield
        except Unreadable as fault:
            self.refuse(column, fault.message.removeprefix(f"{self.row[column].where}: "))
        except Refusal as refusal:
            self.refuse(column, refusal.message, refusal.ruling)

    def given(self, column: str) -> bool:
        """Whether the cell has a value. A dash or "none" counts as empty."""
        return bool(self.row[column]) and self.row[column].text.casefold() not in _NOTHING

    def _present(self, column: str, required: bool) -> bool:
        if required and not self.given(column):
            text = self.row[column].text
            fault = f"{quoted(text)} will not do here" if text else "This cell is empty"
            self.refuse(column, f"{fault}. Fill it in, or delete the row.")
        return self.given(column)

    def name(self, column: str, longest: int, *, required: bool = True) -> str:
        if not self._present(column, required):
            return ""
        text = self.row[column].text
        if _FORMULA_ERROR.fullmatch(text):
            self.refuse(column, f"{quoted(text)} comes from a broken formula. Type the value.")
            return ""
        if len(text) > longest:
            self.refuse(column, f"{quoted(text)} is longer than {longest} characters.")
            return ""
        return text

    def number(
        self,
        column: str,
        least: int,
        most: int,
        default: int | None = None,
        units: Iterable[str] = (),
    ) -> int:
        if self._present(column, required=default is None) and self._not_split_by_comma(column):
            with self.catching_refusals(column):
                number = self.row[column].whole_number(units=units)
                if least <= number <= most:
                    return number
                self.refuse(column, f"Give a number from {least:,} to {most:,}, not {number:,}.")
        elif default is not None and self.row[column].text.casefold() == "n/a":
            self.warn(column, f"{quoted(self.row[column].text)} is taken as {default}.")
        return least if default is None else default

    def _not_split_by_comma(self, column: str) -> bool:
        """Reports an unquoted 1,250 in a CSV file, which is read as two cells."""
        cell = self.row[column]
        after = self.row.sheet.cell(cell.row, cell.column + 1)
        joined = f"{cell.text},{after.text}"
        pushed = self.row.overflows or after.column == self.row.places.get("Country")
        if split := bool(pushed and re.fullmatch(r"[1-9]\d{0,2},\d{3}", joined)):
            plain = joined.replace(",", "")
            self.refuse(column, f"{quoted(joined)} is split in two by its comma. Write {plain}.")
        return not split

    def yes(self, column: str) -> bool:
        with self.catching_refusals(column):
            return self.given(column) and self.row[column].yes_or_no()
        return False

    def day(self, column: str) -> date | None:
        """None for a cell that is empty or says no."""
        if self.given(column) and not self.row[column].says_no:
            with self.catching_refusals(column):
                return self.row[column].date()
        return None

    def choice(self, column: str, options: Mapping[str, T], *, required: bool = True) -> T | None:
        """Where several names mean one thing, the first is the one to recommend."""
        if not self._present(column, required):
            return None
        text, names = self.row[column].text, dict[T, str]()
        for name, option in options.items():
            if fold(name) == fold(text):
                return option
            names.setdefault(option, name)
        self.refuse(column, f"{quoted(text)} is not known. Write {listing(names.values(), 'or')}.")
        return None

    def hexes(self, column: str, grid: Grid, *, required: bool = True) -> tuple[Hex, ...]:
        """Those that are on the map, each once."""
        if not self._present(column, required):
            return ()
        cell = self.row[column]
        if isinstance(cell.value, float):
            message = f"The spreadsheet made {cell.text} a number, in which 3,1 and 3,10 are alike."
            self.refuse(column, f"{message} Write it like C10.")
            return ()
        try:
            named = _HEXES.clean(cell.text)
        except ValidationError as error:
            try:
                named = (parse_hex(cell.text),)  # one hex with a space in it
            except ValueError:
                self.refuse(column, error.messages[0][:200])
                return ()
        if outside := [at for at in named if at not in grid]:
            self.refuse(column, f"The map has no {listing(outside, 'or')}.")
        return tuple(dict.fromkeys(at for at in named if at in grid))

    def hex(self, column: str, grid: Grid, *, required: bool = True) -> Hex:
        named = self.hexes(column, grid, required=required)
        if len(named) > 1:
            self.refuse(column, "Name one hex here.")
        return named[0] if len(named) == 1 else ""
