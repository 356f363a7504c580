"""The form that says which sheet, columns or layers of an uploaded file hold the map."""

from typing import Any

from django import forms

from realm.forms.map_editing import STAGGERS
from realm.map.files import sheet_columns
from realm.map.files.choices import FileOutline, ReadingChoices, SheetLayout
from realm.rules.grid import Stagger

_LAYOUTS = [
    (SheetLayout.ROWS.value, "A row"),
    (SheetLayout.CELLS.value, "A cell"),
]
_COLUMN_HELP = {
    "Hex": "Such as C5 or 0305",
    "Column": "With Row, instead of Hex",
    "Q": "Axial, with R, instead of Hex",
}


class ReadingForm(forms.Form):
    """It starts with what was taken. It has no fields for a file that offers no choice."""

    def __init__(self, data: Any, *, outline: FileOutline) -> None:
        super().__init__(data, prefix="reading", label_suffix="")
        self.taken = taken = outline.taken
        self.summary = ", ".join(
            f"{name} from {outline.columns[place]}"
            for name, place in taken.columns.items()
            if place in outline.columns
        )
        if len(outline.sheets) > 1:
            sheets = [(name, name) for name in outline.sheets]
            self.fields["sheet"] = forms.ChoiceField(choices=sheets, initial=taken.sheet)
        if outline.columns:
            self.fields["layout"] = forms.TypedChoiceField(
                label="Each hex has", choices=_LAYOUTS, coerce=SheetLayout, initial=taken.layout
            )
        for name in sheet_columns.NAMES if taken.layout is SheetLayout.ROWS else ():
            self.fields[name] = forms.TypedChoiceField(
                label=name,
                help_text=_COLUMN_HELP.get(name, ""),
                choices=[(0, "None"), *outline.columns.items()],
                coerce=int,
                initial=taken.columns.get(name, 0),
            )
        if taken.axial_stagger:
            self.fields["axial_stagger"] = forms.TypedChoiceField(
                label="How the hexes lie",
                choices=STAGGERS,
                coerce=Stagger,
                initial=taken.axial_stagger,
            )
        if outline.offers_layers:
            names = [name or f"Layer {number}" for number, name in enumerate(outline.layers, 1)]
            self.fields["layers"] = forms.TypedMultipleChoiceField(
                label="Layers that hold terrain",
                help_text="Where they overlap, the one that is later in this list is used.",
                choices=list(enumerate(names)),
                coerce=int,
                initial=taken.layers,
                widget=forms.CheckboxSelectMultiple,
                error_messages={"required": "Choose at least one layer."},
            )

    def choices(self) -> ReadingChoices:
        answers = self.cleaned_data
        sheet = answers.get("sheet", self.taken.sheet)
        if sheet != self.taken.sheet:  # The other answers were about the old sheet.
            return ReadingChoices(sheet)
        return ReadingChoices(
            sheet,
            answers.get("layout"),
            {name: answers[name] for name in sheet_columns.NAMES if name in answers},
            answers.get("axial_stagger"),
            answers.get("layers", []),
        )
