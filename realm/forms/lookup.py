from typing import Any

from django import forms

from realm.forms.fields import HexField
from realm.rules.grid import Grid, Hex


class FindHexForm(forms.Form):
    """Leads from a list to one hex's page."""

    at = HexField(label="Hex", max_length=20)

    def __init__(self, grid: Grid, query: Any) -> None:
        super().__init__(query if "at" in query else None)
        self.grid = grid

    def clean_at(self) -> Hex:
        at = self.cleaned_data["at"]
        if at not in self.grid:
            raise forms.ValidationError(f"{at} is not on the Realm Map.")
        return at
