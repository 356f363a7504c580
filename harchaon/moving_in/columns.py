"""Which column of a sheet is read as what: shown in the preview, and changed in a form."""

from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any

from django import forms
from django.utils.html import escape

from club.spreadsheets import Sheet, Unreadable
from club.spreadsheets.files import quoted
from club.spreadsheets.tables import column_labels, likeliest_header
from club.text import listing
from harchaon.moving_in import tables
from harchaon.moving_in.layout import KINDS

MOST_COLUMNS = 100
_EXAMPLES = 3


@dataclass(frozen=True)
class SheetReading:
    name: str
    kind: str = ""
    """Empty if it is not imported."""
    rows: int = 0
    taken: dict[str, str] = field(default_factory=dict)
    """The label of the sheet's column that each of ours is read from."""
    left_out: list[str] = field(default_factory=list)


def reading_of(sheet: Sheet) -> SheetReading | None:
    """None for a sheet that has nothing to import, such as a template that is not filled in."""
    if not tables.holds_records(sheet):
        return None
    try:
        found = tables.recognise(sheet)
    except Unreadable:  # The preview lists it with the other problems.
        found = None
    if found is None:
        return SheetReading(sheet.name)
    kind, table = found
    rows, passed_over = len(tables.entries(table)), tables.rows_left_out(table)
    labels = column_labels(sheet, table.header_row)
    taken = {name: labels[place] for name, place in table.places.items() if place in labels}
    left_out = table.left_out + [f"row {number}" for number in passed_over]
    return (
        SheetReading(sheet.name, kind.name, rows, taken, left_out) if rows or passed_over else None
    )


class ColumnsForm(forms.Form):
    """Has a choice for each column of the sheet, once its kind is known."""

    kind = forms.ChoiceField(
        label="This sheet holds",
        choices=[
            (tables.LEAVE_OUT, "Nothing to import"),
            *((kind.name, kind.name) for kind in KINDS),
        ],
        help_text="If you change this, you are then asked about its columns.",
    )

    def __init__(self, data: Any, sheet: Sheet) -> None:
        super().__init__(data)
        self.sheet, self.read_as = sheet, tables.kind_of(sheet)
        self.initial["kind"] = self.read_as.name if self.read_as else tables.LEAVE_OUT
        self.places: dict[str, int] = {}
        if self.read_as is None:
            return
        header_row, found = likeliest_header(sheet, self.read_as.columns)
        names = {places[0]: name for name, places in found.items() if places}
        choices = [("", "Leave it out"), *((name, name) for name in self.read_as.headings)]
        for place, label in islice(column_labels(sheet, header_row).items(), MOST_COLUMNS):
            cells = (sheet.cell(row, place) for row in sheet.rows if row > header_row)
            examples = ", ".join(
                quoted(cell.text) for cell in islice(filter(None, cells), _EXAMPLES)
            )
            self.places[f"column_{place}"] = place
            self.fields[f"column_{place}"] = forms.ChoiceField(
                label=f"Read {label} as",
                choices=choices,
                required=False,
                initial=names.get(place),
                help_text=escape(examples),
            )

    @property
    def changes_kind(self) -> bool:
        return bool(self.cleaned_data.get("kind") != self.initial["kind"])

    def clean(self) -> None:
        if self.errors or self.changes_kind or self.read_as is None:
            return
        used = set()
        for key in self.places:
            name = self.cleaned_data[key]
            if name and name in used:
                self.add_error(key, f"Another column is read as {name}. Choose one of them.")
            used.add(name)
        if lacking := [c.name for c in self.read_as.columns if c.required and c.name not in used]:
            self.add_error(None, f"Choose a column for {listing(lacking)}.")

    def chosen_sheet(self) -> Sheet:
        chosen = {}
        if self.read_as and not self.changes_kind:
            picked = {self.cleaned_data[key]: place for key, place in self.places.items()}
            chosen = {name: picked.get(name, 0) for name in self.read_as.headings}
        return replace(self.sheet, read_as=self.cleaned_data["kind"], chosen=chosen)
