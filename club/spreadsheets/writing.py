"""CSV and XLSX in which no text can become a formula. The first row of a sheet is its header."""

import csv
import datetime
import io
import re
from collections.abc import Iterable, Mapping, Sequence

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

CSV_TYPE = "text/csv; charset=utf-8"
XLSX_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

Written = str | int | float | datetime.date | None
Rows = Iterable[Sequence[Written]]

# A leading apostrophe is escaped too, so that `unguarded` always restores the text.
_FORMULA = re.compile(r"""['"\s]*[=+\-@＝＋－＠]""")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def unguarded(text: str) -> str:
    """Takes off the apostrophe that `to_csv` puts before text that looks like a formula."""
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def to_csv(rows: Rows) -> bytes:
    """UTF-8 with a byte-order mark, without which Excel garbles accents."""
    out = io.StringIO()
    csv.writer(out).writerows([_guarded(value) for value in row] for row in rows)
    return out.getvalue().encode("utf-8-sig")


def _guarded(value: Written) -> Written:
    if not isinstance(value, str):
        return value
    text = _NOT_IN_XML.sub("", value)
    # Where Excel splits at semicolons or tabs, a cell can also begin after one of those.
    text = re.sub(r"(?<=[;\t\r\n])(?=[=+\-@])", "\u200b", text)
    return f"'{text}" if _FORMULA.match(text) else text


def to_xlsx(sheets: Mapping[str, Rows]) -> bytes:
    book = Workbook(write_only=True)
    for name, source in sheets.items():
        sheet = book.create_sheet(re.sub(r"[\\/*?:\[\]]", " ", _NOT_IN_XML.sub("", name))[:31])
        rows = list(source)
        sheet.freeze_panes = "A2"
        for column, width in _widths(rows[:200]).items():
            sheet.column_dimensions[get_column_letter(column)].width = width
        for number, row in enumerate(rows):
            cells = [WriteOnlyCell(sheet) for _ in row]
            for cell, value in zip(cells, row, strict=True):
                cell.value = _storable(value)
                if isinstance(cell.value, str):
                    cell.data_type = "s"
                if number == 0:
                    cell.font = Font(bold=True)
            sheet.append(cells)
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()


def _storable(value: Written) -> Written:
    if isinstance(value, datetime.datetime):
        return value.replace(tzinfo=None)  # a workbook knows no time zones
    return _NOT_IN_XML.sub("", value) if isinstance(value, str) else value


def _widths(rows: Rows) -> dict[int, int]:
    widths: dict[int, int] = {}
    for row in rows:
        for column, value in enumerate(row, 1):
            widths[column] = min(60, max(widths.get(column, 10), len(str(value)) + 2))
    return widths
