"""Fields that several of the club's forms share."""

from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms

from club.models import CharacterClass, Country


@cache
def _zones() -> list[tuple[str, str]]:
    names = sorted(available_timezones() - {"localtime", "Factory"})
    return [(name, name.replace("_", " ")) for name in names]


class TimeZoneField(forms.ChoiceField):
    def __init__(self, **options: Any) -> None:
        super().__init__(choices=_zones, **options)


class LineField(forms.CharField):
    """One line of text: a pasted tab or line break becomes a space."""

    def to_python(self, value: Any) -> str:
        return " ".join((super().to_python(value) or "").split())


class ParagraphsField(forms.CharField):
    """Text of several lines. A browser's two-character line break is stored as one."""

    widget = forms.Textarea({"rows": 4})

    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").replace("\r\n", "\n")


class DayField(forms.DateField):
    """A date, chosen with the browser's own picker."""

    widget = forms.DateInput({"type": "date"}, format="%Y-%m-%d")


def class_field() -> forms.ModelChoiceField:
    return forms.ModelChoiceField(
        CharacterClass.objects.all(), label="Class", empty_label="Choose a class"
    )


def country_field(label: str = "Country") -> forms.ModelChoiceField:
    return forms.ModelChoiceField(
        Country.objects.all(), label=label, required=False, empty_label="No country"
    )
