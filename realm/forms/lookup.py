from typing import Any

from django import forms

from realm.forms.fields import HexField
from realm.rules.grid import Grid, Hex


class FindHexForm(forms.Form):
    """A search box that finds one hex of the map by its name."""

    at = HexField(label="Hex", max_length=20)

    def __init__(self, grid: Grid, query: Any) -> None:
        super().__init__(query if "at" in query else None)
        self.grid = grid

    def clean_at(self) -> Hex:
        at = self.cleaned_data["at"]
        if at not in self.grid:
            raise forms.ValidationError(f"{at} is not on the Realm Map.")
        return at
