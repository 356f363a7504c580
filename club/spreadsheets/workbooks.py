"""The rows of an XLSX workbook, read without building the whole of it in memory."""

import io
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing

from openpyxl.reader.excel import ExcelReader
from openpyxl.utils import column_index_from_string

from club.spreadsheets.files import Unreadable, check_size

SAVE_AGAIN = "Save it as XLSX or CSV."

Records = Iterable[Sequence[object]]

_UNCALCULATED = re.compile(rb'<c r="([A-Z]+\d+)"(?: s="\d+")?><f>[^<]*</f>(?:<v ?/>|<v></v>)?</c>')
_MERGED = re.compile(rb'mergeCell ref="([A-Z]+)(\d+):[A-Z]+(\d+)"')


def visible_sheets(data: bytes) -> Iterator[tuple[str, Records]]:
    _inspect(zipfile.ZipFile(io.BytesIO(data)))
    reader = ExcelReader(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    reader.read()
    paths = {sheet.name: link.target for sheet, link in reader.parser.find_sheets()}
    with closing(reader.wb) as book:
        for sheet in book.worksheets:
            if sheet.sheet_state != "visible":
                continue
            source = reader.archive.read(paths[sheet.title])
            if formula := _UNCALCULATED.search(source):
                raise Unreadable(
                    f"{sheet.title}: cell {formula[1].decode()} holds a formula that was never "
                    "worked out. Open the workbook in a spreadsheet program and save it again."
                )
            sheet.reset_dimensions()  # some programs state the wrong size
            yield sheet.title, _unmerged(sheet.values, source)


def _inspect(archive: zipfile.ZipFile) -> None:
    # zipfile never unpacks more than the size that an entry states.
    check_size(sum(entry.file_size for entry in archive.infolist()))
    names = archive.namelist()
    if "[Content_Types].xml" not in names or not any(name.startswith("xl/") for name in names):
        raise Unreadable(f"This is not an XLSX workbook. {SAVE_AGAIN}")


def _unmerged(records: Records, source: bytes) -> Records:
    """A cell merged down a column, such as a country beside its players, is in each of its rows."""
    starts: dict[int, list[tuple[int, int]]] = defaultdict(list)
    for letters, top, bottom in _MERGED.findall(source):
        starts[int(top)].append((column_index_from_string(letters.decode()) - 1, int(bottom)))
    running: dict[int, tuple[int, object]] = {}
    for number, record in enumerate(records, 1):
        values = list(record)
        running = {index: merge for index, merge in running.items() if merge[0] >= number}
        for index, (_, value) in running.items():
            values += [None] * (index + 1 - len(values))
            values[index] = value
        for index, bottom in starts.get(number, ()):
            running[index] = bottom, values[index] if index < len(values) else None
        yield values
