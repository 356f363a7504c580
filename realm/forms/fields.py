"""Fields that the realm's forms share."""

import re
from collections.abc import Iterable
from typing import Any

from django import forms

from club.forms.fields import LineField
from realm.rules.grid import Hex, parse_hex
from realm.rules.ledger import MOST_STONES

_PLAIN_TYPING = {"autocapitalize": "characters", "autocomplete": "off", "spellcheck": "false"}


def _parsed(text: str) -> Hex:
    try:
        return parse_hex(text)
    except ValueError as error:
        raise forms.ValidationError(str(error), code="invalid") from error


class HexField(forms.CharField):
    """Takes `C5`, `c5`, `0305` or `3,5`, and gives `C5`, or "" if it is optional and empty."""

    widget = forms.TextInput(attrs=_PLAIN_TYPING)

    def to_python(self, value: Any) -> Hex:
        text = super().to_python(value)
        return _parsed(text) if text else ""


class HexesField(forms.CharField):
    """Hexes with spaces between them, or commas where they are not part of one as in `3,5`."""

    widget = forms.TextInput(attrs=_PLAIN_TYPING)

    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=4000, **options)

    def prepare_value(self, value: Any) -> Any:
        return " ".join(value) if isinstance(value, list | tuple) else value

    def clean(self, value: Any) -> tuple[Hex, ...]:
        words = re.findall(r"(?<![\w-])-?\d{1,2},-?\d{1,2}(?!\w)|[^\s,;]+", super().clean(value))
        return tuple(map(_parsed, words))


class StonesField(forms.IntegerField):
    """A whole number of stones, with or without its thousands set off."""

    widget = forms.TextInput(attrs={"inputmode": "numeric", "autocomplete": "off"})
    default_error_messages = {"invalid": "Give a whole number, such as 2,500."}

    def __init__(self, *, min_value: int = 1, **options: Any) -> None:
        super().__init__(min_value=min_value, max_value=MOST_STONES, **options)

    def to_python(self, value: Any) -> int | None:
        if isinstance(value, str) and re.fullmatch(r"\d{1,3}([,.\s]\d{3})+", value.strip()):
            value = re.sub(r"\D", "", value)
        return super().to_python(value)


def note_field(label: str) -> LineField:
    return LineField(
        label=label, max_length=500, required=False, widget=forms.Textarea({"rows": 3})
    )


def choice_or_none(blank: str, choices: Iterable[tuple[Any, str]], **options: Any) -> forms.Field:
    """A menu whose first entry, labelled `blank`, gives None."""
    options.setdefault("required", False)
    return forms.TypedChoiceField(choices=[("", blank), *choices], empty_value=None, **options)
