"""Separates legends and remarks from the map, in a sheet that has a cell for each hex."""

from itertools import groupby

from club.spreadsheets import Sheet
from club.spreadsheets.files import quoted
from club.text import count
from realm.map.files import meanings

Texts = dict[tuple[int, int], str]
"""Filled cells, by the sheet's row and column."""

_ROW, _COLUMN = 0, 1


def without_remarks(sheet: Sheet, notes: list[str]) -> dict[int, dict[int, str]]:
    """The filled cells of each row, less what stands apart from the map and is not terrain."""
    texts = {
        (row, column): str(value)
        for row, values in sheet.rows.items()
        for column, value in enumerate(values, 1)
        if value != ""
    }
    remarks = _take_remarks(texts, _ROW) + _take_remarks(texts, _COLUMN)
    if remarks:
        cells = count(len(remarks), "cell")
        notes.append(f"Left out {cells} of notes beside the map, such as {quoted(remarks[0])}.")
    return {
        row: {place[_COLUMN]: texts[place] for place in places}
        for row, places in groupby(texts, key=lambda place: place[_ROW])
    }


def _take_remarks(texts: Texts, axis: int) -> list[str]:
    """Removes remarks below or right of the map. Titles and numbering are above or left."""
    blocks = _blocks(texts, axis)
    main = max(blocks, key=lambda block: len(blocks[block]))
    terrain = {word.casefold() for word in blocks[main].values()}
    return [
        texts.pop(place)
        for block, cells in blocks.items()
        if block > main and _are_remarks(list(cells.values()), terrain)
        for place in cells
    ]


def _blocks(texts: Texts, axis: int) -> dict[int, Texts]:
    """The parts that empty rows (or columns) divide a sheet into, by their first line."""
    starts: dict[int, int] = {}
    for line in sorted({place[axis] for place in texts}):
        starts[line] = starts.get(line - 1, line)
    blocks: dict[int, Texts] = {start: {} for start in starts.values()}
    for place, text in texts.items():
        blocks[starts[place[axis]]][place] = text
    return blocks


def _are_remarks(texts: list[str], terrain: set[str]) -> bool:
    """A separate block is an island if it uses the map's words or starts with a row number."""
    foreign = [text for text in texts if text.casefold() not in terrain]
    numbered = texts[0].lstrip("-").isdigit()
    return not numbered and len(foreign) > len(texts) / 2 and any(map(_is_prose, foreign))


def _is_prose(text: str) -> bool:
    if any(mark in text for mark in "=:") or text.count(" ") > 2:
        return True
    return len(text) > 2 and not text.isdigit() and meanings.guess(text) is None
