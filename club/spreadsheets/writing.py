"""CSV and XLSX in which no text can become a formula. The first row of a sheet is its header."""

import csv
import datetime
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from xml.sax.saxutils import escape
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook
from openpyxl.cell import Cell, WriteOnlyCell
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter
from openpyxl.utils.datetime import to_excel
from openpyxl.worksheet._write_only import WriteOnlyWorksheet

from club import long_work

CSV_TYPE = "text/csv; charset=utf-8"
XLSX_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

Written = str | int | float | datetime.date | None
Rows = Iterable[Sequence[Written]]

# A leading apostrophe is escaped too, so that `unguarded` always restores the text.
_FORMULA = re.compile(r"""['"\s]*[=+\-@＝＋－＠]""")
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_LONGEST_TEXT = 32_767
_END_OF_ROWS = b"</sheetData>"


def unguarded(text: str) -> str:
    """Takes off the apostrophe that `to_csv` puts before text that looks like a formula."""
    return text[1:] if text.startswith("'") and _FORMULA.match(text) else text


def to_csv(rows: Rows) -> bytes:
    """UTF-8 with a byte-order mark, without which Excel garbles accents."""
    out = io.StringIO()
    csv.writer(out).writerows([_guarded(value) for value in row] for row in long_work.paced(rows))
    return out.getvalue().encode("utf-8-sig")


def _guarded(value: Written) -> Written:
    if not isinstance(value, str):
        return value
    text = _NOT_IN_XML.sub("", value)
    # Where Excel splits at semicolons or tabs, a cell can also begin after one of those.
    text = re.sub(r"(?<=[;\t\r\n])(?=[=+\-@])", "\u200b", text)
    return f"'{text}" if _FORMULA.match(text) else text


def to_xlsx(sheets: Mapping[str, Rows]) -> bytes:
    """openpyxl writes the workbook and its headers. The other rows are then added as XML.

    That is ten times as fast as making each cell an object of openpyxl's.
    """
    book, bodies = Workbook(write_only=True), []
    for name, source in sheets.items():
        sheet = book.create_sheet(re.sub(r"[\\/*?:\[\]]", " ", _NOT_IN_XML.sub("", name))[:31])
        rows = list(long_work.paced(source))
        sheet.freeze_panes = "A2"
        for column, width in _widths(rows[:200]).items():
            sheet.column_dimensions[get_column_letter(column)].width = width
        sheet.append([_heading(sheet, value) for value in (rows[0] if rows else [])])
        bodies.append(_rows_as_xml(sheet, rows[1:]))
    headers_only, out = io.BytesIO(), io.BytesIO()
    book.save(headers_only)
    missing = {sheet.path[1:]: body for sheet, body in zip(book.worksheets, bodies, strict=True)}
    with ZipFile(headers_only) as saved, ZipFile(out, "w", ZIP_DEFLATED) as whole:
        for part in saved.namelist():
            rows_and_end = missing.get(part, b"") + _END_OF_ROWS
            whole.writestr(part, saved.read(part).replace(_END_OF_ROWS, rows_and_end))
    return out.getvalue()


def _heading(sheet: WriteOnlyWorksheet, value: Written) -> Cell:
    cell = WriteOnlyCell(sheet, _NOT_IN_XML.sub("", str(value or "")))
    cell.data_type, cell.font = "s", Font(bold=True)
    return cell


def _rows_as_xml(sheet: WriteOnlyWorksheet, rows: Sequence[Sequence[Written]]) -> bytes:
    @lru_cache(maxsize=None, typed=True)  # Names and dates recur on many rows.
    def contents(value: Written) -> str:
        """All of a cell's element that follows its address."""
        if isinstance(value, str):
            text = escape(_NOT_IN_XML.sub("", value)[:_LONGEST_TEXT], {"\r": "&#13;"})
            return f' t="inlineStr"><is><t xml:space="preserve">{text}</t></is></c>'
        if isinstance(value, datetime.datetime):
            value = value.replace(tzinfo=None)  # A workbook knows no time zones.
        if isinstance(value, datetime.date):
            cell = WriteOnlyCell(sheet, value)  # type: ignore[arg-type]
            return f' s="{cell.style_id}"><v>{to_excel(value)}</v></c>'
        if isinstance(value, bool):
            return f' t="b"><v>{value:d}</v></c>'
        return f"><v>{value}</v></c>"

    lines = []
    for number, row in enumerate(long_work.steps(rows), 2):
        cells = [
            f'<c r="{get_column_letter(column)}{number}"{contents(value)}'
            for column, value in enumerate(row, 1)
            if value not in (None, "")
        ]
        lines.append(f'<row r="{number}">{"".join(cells)}</row>'.encode())
    return b"".join(lines)


def _widths(rows: Rows) -> dict[int, int]:
    widths: dict[int, int] = {}
    for row in rows:
        for column, value in enumerate(row, 1):
            widths[column] = min(60, max(widths.get(column, 10), len(str(value)) + 2))
    return widths
