"""The form for the land settings. It has fields for every row of `FIGURES`."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from django import forms

from club.forms.fields import LineField
from club.models import CharacterClass
from realm.forms.amendments import AmendmentChangeForm
from realm.forms.fields import StonesField
from realm.rules import figures
from realm.rules.catalogue import SaveSettings
from realm.rules.figures import FIGURES, FigureGroup
from realm.rules.reference import RULEBOOK, Settings
from realm.rules.season_dates import day_name

MAX_CRITERIA = 30
_CHOSEN_FROM_A_LIST = ("lock_weekday", "lock_hour")
_HINTS = {
    "money_singular": "As in “1 crown”.",
    "money_plural": "As in “500 crowns”.",
    "forbidden_region": "The hexes that are marked on the map take the new name.",
    "season_dates": "Put commas between them. The next season moves to the nearest new date.",
    "mine_income": "Mines that are already found keep their own income.",
    "transfer_percent": "Give a percentage.",
    "coin_percent": "Give a percentage.",
    "founding_criteria": "One point to a line. An officer ticks each to approve a founding.",
    "leader_ranks": "Give the lowest rank that may lead. Leave a class empty if it may not.",
    "lock_days": "The deadline is never later than the start of the event.",
}


class SeasonDatesField(forms.CharField):
    """Takes days such as "25 May, Nov 25", and gives them as the settings store them."""

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(map(day_name, value)) if isinstance(value, tuple) else value

    def clean(self, value: Any) -> tuple[str, ...]:
        typed = (part.strip() for part in re.split(r"[,;]|\band\b", super().clean(value)))
        return tuple(self._month_day(part) for part in typed if part)

    def _month_day(self, typed: str) -> str:
        plain = re.sub(r"(?<=\d)(st|nd|rd|th)\b", "", typed)
        for spelling in ("%d %B", "%d %b", "%B %d", "%b %d"):
            with suppress(ValueError):
                return f"{datetime.strptime(f'{plain} 2001', f'{spelling} %Y'):%m-%d}"
        raise forms.ValidationError(
            f"“{typed}” is not a day that every year has. Write it like 1 March."
        )


class ChecklistField(forms.CharField):
    widget = forms.Textarea({"rows": 4})

    def clean(self, value: Any) -> str:
        lines = (" ".join(line.split()) for line in super().clean(value).splitlines())
        points = dict.fromkeys(filter(None, lines))
        if len(points) > MAX_CRITERIA:
            raise forms.ValidationError(f"Keep the checklist to {MAX_CRITERIA} points.")
        return "\n".join(points)


@dataclass(frozen=True)
class SettingRow:
    """One setting on the page. One for each terrain or class has several fields."""

    label: str
    help_text: str
    fields: list[forms.BoundField]
    is_table: bool

    def cells(self) -> list[tuple[str, forms.BoundField]]:
        """A table's fields, each with its label shortened to the terrain or class."""
        return [(str(f.label).removeprefix(f"{self.label}: "), f) for f in self.fields]


class SettingsForm(AmendmentChangeForm):
    template_name = "realm/catalogue/settings_fields.html"

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.initial = {}
        self.entries: dict[str, dict[str, str]] = {}
        """For each setting that is a table, the name of the field for each terrain or class."""
        # A page from an earlier release has fewer fields, and must leave the others as they are.
        whole = not self.is_bound or "money_plural" in self.data
        self.offered = [name for name in FIGURES if whole or name in self.data]
        others, self.fields = self.fields, {}
        classes = self._classes()
        for name in self.offered:
            if name == "terrain_points":
                self._add_table(name, {key: key.capitalize() for key in RULEBOOK.terrain_points})
            elif name in ("leader_ranks", "swift_classes"):
                self._add_table(name, classes)
            else:
                self._add_field(name)
        self.fields |= others
        self.offer_to_put_back({name: FIGURES[name].label for name in self.offered})

    def _classes(self) -> dict[str, str]:
        """The club's classes, and any that the settings name but the club has removed."""
        settings = self.realm.settings
        named = {
            k: figures.class_name(k) for k in (*settings.leader_ranks, *settings.swift_classes)
        }
        named.update(CharacterClass.objects.values_list("key", "name"))
        return dict(sorted(named.items(), key=lambda entry: entry[1].casefold()))

    def _add_field(self, name: str) -> None:
        value = getattr(self.realm.settings, name)
        self.initial[name] = "\n".join(value) if name == "founding_criteria" else value
        self.fields[name] = field = _field(name)
        field.label, field.help_text = FIGURES[name].label, _help(name)

    def _add_table(self, name: str, labels: dict[str, str]) -> None:
        value = getattr(self.realm.settings, name)
        self.entries[name] = {key: f"{name}_{key}" for key in labels}
        for key, field_name in self.entries[name].items():
            label = f"{FIGURES[name].label}: {labels[key]}"
            field: forms.Field
            if name == "swift_classes":
                field = forms.BooleanField(label=label, required=False)
                self.initial[field_name] = key in value
            else:
                field = forms.IntegerField(label=label, required=name == "terrain_points")
                self.initial[field_name] = value.get(key)
            self.fields[field_name] = field

    def groups(self) -> Iterator[tuple[FigureGroup, list[SettingRow], bool]]:
        """Each group, its rows, and whether it is unfolded to show a fault."""
        for group in FigureGroup:
            rows = [self._row(name) for name in self.offered if FIGURES[name].group is group]
            if rows:
                yield group, rows, any(field.errors for row in rows for field in row.fields)

    def _row(self, name: str) -> SettingRow:
        fields = [self[each] for each in self._field_names(name)]
        return SettingRow(FIGURES[name].label, _help(name), fields, name in self.entries)

    def _field_names(self, name: str) -> list[str]:
        return list(self.entries[name].values()) if name in self.entries else [name]

    def vote_fields(self) -> list[forms.BoundField]:
        return [self[name] for name in (*self.VOTE_FIELDS, *self.changing)]

    def clean(self) -> None:
        super().clean()
        if not self.errors:
            for name, fault in dict(figures.faults(self.typed_settings())).items():
                self.add_error(self._field_names(name)[0] if name in self.offered else None, fault)

    def typed_settings(self) -> Settings:
        typed = self.cleaned_data
        values = {name: typed[name] for name in self.offered if name not in self.entries}
        for name, entries in self.entries.items():
            given = {key: typed[field] for key, field in entries.items()}
            if name == "swift_classes":
                values[name] = tuple(key for key, ticked in given.items() if ticked)
            else:
                values[name] = {key: number for key, number in given.items() if number is not None}
        if "founding_criteria" in values:
            values["founding_criteria"] = tuple(values["founding_criteria"].splitlines())
        return replace(self.realm.settings, **values)

    def command(self) -> SaveSettings:
        return SaveSettings(settings=self.typed_settings(), restated=self.restated(), **self.vote())


def _field(name: str) -> forms.Field:
    figure = FIGURES[name]
    if figure.is_money:
        return StonesField(min_value=1 if name == "mine_income" else 0)
    if figure.limits and name in _CHOSEN_FROM_A_LIST:
        values = range(figure.limits[0], figure.limits[1] + 1)
        choices = [(value, figure.words(RULEBOOK, value)) for value in values]
        return forms.TypedChoiceField(choices=choices, coerce=int)
    if figure.limits:
        return forms.IntegerField(min_value=figure.limits[0], max_value=figure.limits[1])
    if name == "season_dates":
        return SeasonDatesField(max_length=1000)
    if name == "founding_criteria":
        return ChecklistField(max_length=3000, required=False)
    if isinstance(getattr(RULEBOOK, name), bool):
        return forms.BooleanField(required=False)
    return LineField(max_length=figures.LONGEST_WORD)


def _help(name: str) -> str:
    figure, usual = FIGURES[name], getattr(RULEBOOK, name)
    words = f"{usual:,}" if figure.is_money else figures.say(RULEBOOK, name)
    source = "House rule." if figure.house else f"The rulebook says {words}."
    return f"{_HINTS.get(name, '')} {source}".strip()
