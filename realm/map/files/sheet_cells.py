"""A spreadsheet laid out like the map itself, with a cell to each hex."""

import re
from collections import Counter
from itertools import pairwise

from openpyxl.utils import get_column_letter

from club.spreadsheets import Sheet, Unreadable
from club.spreadsheets.files import quoted
from club.text import count
from realm.map.files import meanings
from realm.map.files.draft import MapDraft, check_count, some_of
from realm.map.files.sheet_notes import without_remarks
from realm.map.files.tiled import TILE_ID
from realm.rules.grid import position

Cells = dict[int, str]
"""The filled cells of one row, by their column in the sheet."""

_NO_TILE = "-1"
_NOT_A_MAP = (
    "This is not a map that Harchaon can read. It takes Text Mapper, Tiled and Worldographer "
    "files, and spreadsheets that have the columns Hex and Terrain, or a cell to each hex."
)


def read(sheet: Sheet, *, chosen: bool) -> MapDraft:
    """Unless this layout was `chosen`, a sheet whose cells do not look like terrain is refused."""
    check_count(sum(len(values) - values.count("") for values in sheet.rows.values()) // 2)
    draft = MapDraft("spreadsheet, a cell to a hex")
    filled = without_remarks(sheet, draft.notes)
    rows = list(filled.values())
    header, columns = _column_names(rows)
    if _is_from_tiled(rows) and not (columns and _row_numbers(rows[header + 1 :])[0]):
        return _read_tile_ids(rows, draft)
    if columns:
        if titles := [" ".join(cells.values()) for cells in rows[:header]]:
            draft.notes.append(f"Took {some_of(titles)} for a title.")
        draft.notes.append(f"Took row {list(filled)[header]} for the names of the map’s columns.")
    rows = rows[header + 1 :] if columns else _without_titles(rows, draft.notes)
    margin, numbers = _row_numbers(rows, gaps=bool(columns))
    columns.pop(margin, None)
    lines = list(filled)[-len(rows) :]
    if columns and not margin:
        _refuse_broken_numbering(sheet, lines, min(columns) - 1)
    if margin:
        draft.notes.append(f"Took column {get_column_letter(margin)} for the map’s row numbers.")
    elif empty := lines[-1] - lines[0] + 1 - len(lines):
        draft.notes.append(f"Closed up {count(empty, 'empty row')}.")
    outside = []
    for number, cells in zip(numbers, rows, strict=True):
        for column, word in cells.items():
            if column in columns or (not columns and column > margin):
                draft.put((columns.get(column, column - margin), number), word)
            elif column != margin:
                outside.append(word)
    if outside:
        draft.notes.append(f"Left out {some_of(outside, 3)}, outside the map’s named columns.")
    words = set(draft.words.values())
    if not chosen and len(words) > len(draft.words) / 2 and not _mostly_terrain(words):
        raise Unreadable(_NOT_A_MAP)
    return draft


def _refuse_broken_numbering(sheet: Sheet, lines: list[int], margin: int) -> None:
    """Ignoring row numbers because one is missing would move hexes to other rows."""
    cells = [sheet.cell(line, margin) for line in lines]
    unnumbered = [cell for cell in cells if not cell.text.lstrip("-").isdigit()]
    if 0 < len(unnumbered) < len(cells) / 2:
        raise unnumbered[0].problem("this row has no number, and the other rows have one.")


def _is_from_tiled(rows: list[Cells]) -> bool:
    """Tiled exports a layer as a full rectangle of tile ids or names, with -1 for no tile."""
    return all(cells.keys() == rows[0].keys() for cells in rows) and any(
        _NO_TILE in cells.values() for cells in rows
    )


def _read_tile_ids(rows: list[Cells], draft: MapDraft) -> MapDraft:
    for number, cells in enumerate(rows, 1):
        for column, word in cells.items():
            if word != _NO_TILE:
                numeric = re.fullmatch(r"-?[0-9]{1,10}", word)
                draft.put((column, number), str(int(word) & TILE_ID) if numeric else word)
    empty = count(sum(map(len, rows)) - len(draft.words), "cell")
    draft.notes.append(f"Left out {empty} of {_NO_TILE}, which Tiled writes for no tile.")
    return draft


def _mostly_terrain(words: set[str]) -> bool:
    return sum(meanings.guess(word) is not None for word in words) > len(words) / 2


def _column_names(rows: list[Cells]) -> tuple[int, dict[int, int]]:
    """Finds a row of A, B, C or 1, 2, 3: its index, and the map's column for each of its cells."""
    for index, cells in enumerate(rows[:10]):
        numbers = [(column, _line_number(text)) for column, text in cells.items()]
        columns = _counting_up(numbers) or _counting_up(numbers[1:])  # the corner may say anything
        if len(columns) < 2:
            continue
        # A short run such as 1, 2 may be terrain codes, unless the rows are numbered too.
        numbered = _row_numbers(rows[index + 1 :], gaps=True)[0]
        if numbered or len(columns) > 4 or cells[min(columns)] in "Aa":
            return index, columns
    return 0, {}


def _counting_up(numbers: list[tuple[int, int | None]]) -> dict[int, int]:
    """The run of consecutive numbers at the start, if it is all there is but for a few notes."""
    run: dict[int, int] = {}
    for column, number in numbers:
        if number is None:
            break
        run[column] = number
    steady = all(after == before + 1 for before, after in pairwise(run.values()))
    return run if steady and len(run) > len(numbers) / 2 else {}


def _line_number(text: str) -> int | None:
    if re.fullmatch(r"-?[0-9]{1,5}", text):
        return int(text)
    return position(f"{text.upper()}1")[0] if re.fullmatch(r"(?:W-)?[A-Za-z]{1,2}", text) else None


def _row_numbers(rows: list[Cells], *, gaps: bool = False) -> tuple[int, list[int]]:
    """The sheet's column that numbers the rows (or 0), and the map's number for each row."""
    margin = min((min(cells) for cells in rows), default=0)
    texts = [cells.get(margin, "") for cells in rows]
    if len(rows) > 1 and all(re.fullmatch(r"-?[0-9]{1,5}", text) for text in texts):
        numbers = list(map(int, texts))
        steps = {after - before for before, after in pairwise(numbers)}
        if steps == {1} or (gaps and min(steps) > 0):
            return margin, numbers
    return 0, list(range(1, len(rows) + 1))


def _without_titles(rows: list[Cells], notes: list[str]) -> list[Cells]:
    """A title is a short row on top, of text that is found nowhere else and is not terrain."""
    uses = Counter(word.casefold() for cells in rows for word in cells.values())
    widest = max(map(len, rows))
    for index, cells in enumerate(rows[:10]):
        if len(cells) > min(2, widest - 1) or any(
            uses[word.casefold()] > 1 or (" " not in word and meanings.guess(word))
            for word in cells.values()
        ):
            return rows[index:]
        notes.append(f"Took {quoted(' '.join(cells.values()))} for a title.")
    return rows[10:]
