"""Parses a file into sheets. The format is detected from its contents, not its name."""

import csv
import datetime
import io
import re
import unicodedata
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

from club.spreadsheets.cells import Sheet, Value
from club.spreadsheets.files import Unreadable, check_size, decode_text
from club.spreadsheets.workbooks import SAVE_AGAIN, Records, visible_sheets
from club.spreadsheets.writing import unguarded

MAX_ROWS = 1_048_576
MAX_COLUMNS = 16_384
MAX_CELLS = 5_000_000

_DELIMITERS = "\t;,|"  # in order of preference: commas also turn up in names and numbers
_INVISIBLE = re.compile("[\u200b\u2060\ufeff\xad\x00-\x08\x0e-\x1b]")


def read_sheets(data: bytes, name: str = "") -> list[Sheet]:
    """A workbook's visible sheets, or the one sheet of a CSV or TSV file, called `name`."""
    check_size(len(data))
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Unreadable(f"This is an old XLS workbook, or one with a password. {SAVE_AGAIN}")
    if data.startswith(b"PK\x03\x04"):
        return _workbook(data)
    return _sheets([(name, _records(decode_text(data)))])


def _sheets(sources: Iterable[tuple[str, Records]]) -> list[Sheet]:
    sheets, cells = [], 0
    for name, records in sources:
        rows = {}
        for number, record in enumerate(records, 1):
            cells += len(record) or 1
            if number > MAX_ROWS or len(record) > MAX_COLUMNS or cells > MAX_CELLS:
                raise Unreadable(
                    f"The file is too large: the limits are {MAX_ROWS:,} rows, "
                    f"{MAX_COLUMNS:,} columns and {MAX_CELLS:,} cells."
                )
            values = [_value(raw) for raw in record]
            while values and values[-1] == "":
                values.pop()
            if values:
                rows[number] = values
        sheets.append(Sheet(name, rows))
    if not any(sheet.rows for sheet in sheets):
        raise Unreadable("The file is empty.")
    return sheets


def _value(raw: object) -> Value:
    match raw:
        case None | "":
            return ""
        case str() if raw.isascii() and raw.isalnum():  # most cells, with nothing to tidy
            return raw
        case float():
            return str(int(raw)) if raw.is_integer() else raw
        case datetime.datetime() if raw.time() == datetime.time():
            return raw.date().isoformat()
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", str(raw))).split())


def _records(text: str) -> Iterator[list[str]]:
    if stated := re.match(r'"?sep=(.)"?[,;\t]*\n', text, re.IGNORECASE):  # Excel's own hint
        text = text[stated.end() :]
    if text.count("\n") > MAX_ROWS:
        raise Unreadable(f"The file is too large: the limit is {MAX_ROWS:,} rows.")
    lines = io.StringIO(text).readlines()
    delimiter = stated[1] if stated and stated[1] in _DELIMITERS else _delimiter(lines)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    done = 0
    try:
        for record in reader:
            if "\n" in "".join(record):
                # A stray quotation mark would hide the rows after it. Only strict mode detects
                # that.
                span = lines[done : reader.line_num]
                list(csv.reader(span, delimiter=delimiter, skipinitialspace=True, strict=True))
            done = reader.line_num
            yield list(map(unguarded, record))
    except csv.Error as error:
        raise Unreadable(
            f"Line {done + 1} has a quotation mark that is never closed, or too long a cell."
        ) from error


def _delimiter(lines: list[str]) -> str:
    """The one that splits the most of the first rows, and splits them most evenly."""
    sample = list(islice((line for line in lines if line.strip()), 200))

    def merit(delimiter: str) -> tuple[int, int]:
        widths: Counter[int] = Counter()
        with suppress(csv.Error):
            records = csv.reader(sample, delimiter=delimiter, skipinitialspace=True)
            widths.update(len(record) for record in records if len(record) > 1)
        return widths.total(), max(widths.values(), default=0)

    best = max(_DELIMITERS, key=merit)
    return best if merit(best)[0] * 2 >= len(sample) else max("\t;,", key=merit)


def _workbook(data: bytes) -> list[Sheet]:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # openpyxl remarks on each feature that it skips
            return _sheets(visible_sheets(data))
    except Unreadable:
        raise
    except Exception as error:  # openpyxl has no error of its own: damage raises nearly anything
        raise Unreadable("The workbook is damaged. Open it and save it again.") from error
