"""The form for an action, built from its signature."""

from collections.abc import Mapping
from enum import Enum
from typing import Any

from django import forms

from club.refusals import Refusal
from club.submissions import Terms
from club.text import listing
from tabletop.rules.people import Fighter
from tabletop.rules.play import running
from tabletop.rules.play.actions import Action, Input
from tabletop.rules.scene import Scene


def seed_field() -> forms.CharField:
    return forms.CharField(
        label="Seed for the app’s dice",
        max_length=40,
        required=False,
        help_text="Any word. The same seed and the same steps give the same rolls.",
    )


class ActionForm(forms.Form):
    def __init__(
        self,
        action: Action,
        data: Mapping[str, Any] | None = None,
        scene: Scene | None = None,
        who: Fighter | None = None,
        seeded: bool = False,
    ) -> None:
        super().__init__(data, initial=starting_values(action, scene, who), label_suffix="")
        self.fields = {
            item.name: _field(item, choices)
            for item in action.inputs
            if (choices := item.choices(scene, who)) != {}
        }
        self._folded = {"seed", *(item.name for item in action.inputs if item.ask.folded)}
        if seeded:
            self.fields["seed"] = seed_field()

    @property
    def plain(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in self._folded]

    @property
    def folded(self) -> list[forms.BoundField]:
        return [field for field in self if field.name in self._folded]

    @property
    def has_folded_errors(self) -> bool:
        return any(field.errors for field in self.folded)


def starting_values(action: Action, scene: Scene | None, who: Fighter | None) -> dict[str, Any]:
    values = {}
    for item in action.inputs:
        choices = item.choices(scene, who)
        first = next(iter(choices), None) if choices and not item.optional else None
        values[item.name] = first if item.default is None else item.default
    values |= action.current(who or scene) if action.current else {}
    return {
        name: value.value if isinstance(value, Enum) else value for name, value in values.items()
    }


def terms_of(action: Action, scene: Scene, who: Fighter | None) -> Terms:
    """What the action would overwrite if the sheet had changed since its form was opened."""
    if action in (running.end_turn, running.end_round):
        return {"Round": str(scene.round), "Whose turn": str(scene.current or "")}
    values = action.current(who or scene) if action.current else {}
    labels = {item.name: item.ask.label for item in action.inputs}
    return {labels[name]: _in_words(value) for name, value in values.items()}


def _in_words(value: object) -> str:
    if isinstance(value, bool):
        return "Yes" if value else "No"
    return "" if value is None else str(value)


def clean_inputs(
    action: Action, scene: Scene | None, who: Fighter | None, given: Mapping[str, Any]
) -> dict[str, Any]:
    """For callers with no form of their own."""
    values = starting_values(action, scene, who)
    if unknown := given.keys() - values.keys():
        takes = listing(values) or "nothing"
        raise Refusal("invalid", f"There is no input “{min(unknown)}”. This takes {takes}.")
    form = ActionForm(action, values | dict(given), scene, who)
    if not form.is_valid():
        faults = (f"{name}: {' '.join(map(str, errors))}" for name, errors in form.errors.items())
        raise Refusal("invalid", " ".join(faults))
    return form.cleaned_data


def _field(item: Input, choices: Mapping[str, Any] | None) -> forms.Field:
    ask = item.ask
    common: dict[str, Any] = {
        "label": ask.label,
        "help_text": ask.help,
        "required": not item.optional,
    }
    if choices is not None:
        options = [(name, name[:1].upper() + name[1:]) for name in choices]
        blank = [("", "—")] if item.optional else []
        return forms.ChoiceField(choices=blank + options, **common)
    if item.type is bool:
        return forms.BooleanField(label=ask.label, help_text=ask.help, required=False)
    if item.type is str:
        return forms.CharField(max_length=int(ask.high), **common)
    if item.type is float:
        return forms.FloatField(min_value=ask.low, max_value=ask.high, **common)
    return forms.IntegerField(min_value=int(ask.low), max_value=int(ask.high), **common)
