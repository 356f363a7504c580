"""Reads a spreadsheet with a row for each hex, once its columns are known."""

import re
from collections.abc import Callable, Iterable

from club.spreadsheets import Cell, Row, Table, fold
from club.spreadsheets.files import quoted
from club.spreadsheets.tables import column_labels
from club.text import count, listing
from realm.map.files.draft import DEFAULT_STAGGER, MapDraft, check_count, region_name, some_of
from realm.rules.grid import Position, Stagger, hex_name, parse_hex, position

_MOST_NAMED = 20


def read(table: Table, axial_stagger: Stagger | None) -> MapDraft:
    check_count(len(table.rows))
    rows = [row for row in table.rows if row.text("Terrain")]
    draft = MapDraft("spreadsheet, a row to a hex", _stagger(table))
    draft.notes += _column_notes(table)
    if blank := len(table.rows) - len(rows):
        draft.notes.append(f"Left out {count(blank, 'row')} with no terrain.")
    if "Q" in table.places:
        draft.stagger = draft.stagger or axial_stagger or DEFAULT_STAGGER
        draft.notes.append(
            f"Took Q and R for axial coordinates, with 0, 0 at A1 and the stagger {draft.stagger}."
        )
        place_of = _axial_reader(draft.stagger)
    else:
        place_of = _hex_reader(rows, draft) if "Hex" in table.places else _column_and_row
    extras = {"Name": draft.labels, "Region": draft.regions}
    extras = {heading: names for heading, names in extras.items() if table.has(heading)}
    for row in rows:
        place, word = place_of(row), draft.spelling(row.text("Terrain"))
        if draft.words.get(place, word) != word:
            raise row.problem(
                f"hex {hex_name(*place)} is {quoted(word)} here, but "
                f"{quoted(draft.words[place])} in an earlier row."
            )
        draft.put(place, word)
        for heading, names in extras.items():
            if name := row.text(heading):
                names[place] = name
    draft.notes += _region_notes(draft.regions.values())
    return draft


def _region_notes(regions: Iterable[str]) -> list[str]:
    """Warns of regions whose names differ only in capitals, spaces or punctuation."""
    spellings: dict[str, set[str]] = {}
    for region in set(regions):
        spellings.setdefault(fold(region), set()).add(region_name(region))
    alike = sorted(sorted(names) for names in spellings.values() if len(names) > 1)
    return [
        f"{some_of(names)} will be different regions. If they are one, spell them alike."
        for names in alike[:_MOST_NAMED]
    ]


def _column_notes(table: Table) -> list[str]:
    """Names the columns that were taken for something other than their heading, or not read."""
    labels = column_labels(table.sheet, table.header_row)
    guesses = [
        f"{labels[place]} for {name}"
        for name, place in table.places.items()
        if place in labels and fold(labels[place]) != fold(name)
    ]
    notes = [f"Took {listing(guesses)}."] if guesses else []
    if unread := table.left_out:
        more = [f"{len(unread) - _MOST_NAMED:,} more"] if len(unread) > _MOST_NAMED else []
        notes.append(
            f"Left out {count(len(unread), 'column')}: {listing(unread[:_MOST_NAMED] + more)}."
        )
    return notes


def _stagger(table: Table) -> Stagger | None:
    staggers = {fold(stagger): stagger for stagger in Stagger}
    stated, seen = None, {""}
    for row in table.rows if table.has("Stagger") else ():
        if row.text("Stagger") in seen:
            continue
        cell = row["Stagger"]
        seen.add(cell.text)
        if (stagger := staggers.get(fold(cell.text))) is None:
            raise cell.problem(f"the stagger must be {listing(Stagger, 'or')}.")
        if stated not in (None, stagger):
            raise cell.problem("another row states a different stagger.")
        stated = stagger
    return stated


def _column_and_row(row: Row) -> Position:
    column = row["Column"]
    if re.fullmatch(r"[A-Za-z]{1,3}", column.text):
        return _parse(column, f"{column.text}1")[0], row["Row"].whole_number()
    return column.whole_number(), row["Row"].whole_number()


def _axial_reader(stagger: Stagger) -> Callable[[Row], Position]:
    def place_of(row: Row) -> Position:
        q, r = row["Q"].whole_number(), row["R"].whole_number()
        line, along = (q, r) if stagger.by_column else (r, q)
        place = line + 1, along + 1 + (line + stagger.shifts(1)) // 2
        return place if stagger.by_column else place[::-1]

    return place_of


def _hex_reader(rows: list[Row], draft: MapDraft) -> Callable[[Row], Position]:
    """Puts back the zeros that a spreadsheet drops, as the rest of the column shows them."""
    texts = [row.text("Hex") for row in rows]
    digits = 6 if any(text.isdigit() and len(text) > 4 for text in texts) else 4
    padded = any(map(re.compile(r"\d+[.,]0\d").fullmatch, texts))
    dashed = not draft.stagger and all(re.fullmatch(r"[A-Za-z]+-\d+", text) for text in texts)

    def place_of(row: Row) -> Position:
        text = row.text("Hex").strip("'#()")
        if text.isascii() and text.isdigit() and len(text) <= digits:
            return divmod(int(text), 10 ** (digits // 2))
        if padded and re.fullmatch(r"\d+[.,]\d", text):  # 03.10, saved as the number 3.1
            text += "0"
        elif dashed:  # C-5 throughout is C5, and not a map that lies wholly north of row 1
            text = text.replace("-", "")
        return _parse(row["Hex"], text)

    return place_of


def _parse(cell: Cell, text: str) -> Position:
    try:
        return position(parse_hex(text))
    except ValueError as error:
        raise cell.problem(
            f"{quoted(cell.text)} is not a hex. Write it like C5, 0305 or 3,5."
        ) from error
