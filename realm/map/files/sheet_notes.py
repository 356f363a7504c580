"""Separates legends and remarks from the map, in a sheet that has a cell for each hex."""

from collections import Counter
from itertools import groupby, permutations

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
    for axis in (_ROW, _COLUMN):
        for key in _take_keys(texts, axis):
            notes.append(f"Left out a key, which begins {quoted(' '.join(key[:2]))}.")
    remarks = _take_remarks(texts, _ROW) + _take_remarks(texts, _COLUMN)
    if remarks:
        cells = count(len(remarks), "cell")
        notes.append(f"Left out {cells} of notes beside the map, such as {quoted(remarks[0])}.")
    return {
        row: {place[_COLUMN]: texts[place] for place in places}
        for row, places in groupby(texts, key=lambda place: place[_ROW])
    }


def _take_keys(texts: Texts, axis: int) -> list[list[str]]:
    """Removes each key that stands apart from the map, on any side, and returns its texts."""
    blocks = sorted(_blocks(texts, axis).values(), key=len)
    uses = Counter(text.casefold() for text in texts.values())
    keys = [block for block in blocks if _is_key(block, uses)]
    if len(keys) == len(blocks):  # a very small map can look like a key to its own key
        keys.pop()
    return [[texts.pop(place) for place in key] for key in keys]


def _is_key(block: Texts, uses: Counter[str]) -> bool:
    """A key lists the map's words once each, beside explanations that the map does not use."""
    own = Counter(text.casefold() for text in block.values())
    for axis in (_COLUMN, _ROW):
        lines: dict[int, list[str]] = {}
        for place, text in block.items():
            lines.setdefault(place[axis], []).append(text.casefold())
        if len(lines) != 2 or any(not 1 < len(set(line)) == len(line) for line in lines.values()):
            continue
        for words, explanations in permutations(lines.values()):
            if (
                any(uses[word] > own[word] for word in words)
                and sum(uses[text] > own[text] for text in explanations) < len(explanations) / 2
                and not any(text.lstrip("-").isdigit() for text in explanations)
            ):
                return True
    return False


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
