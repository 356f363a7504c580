import re
from itertools import pairwise
from typing import Any

from django import forms

from club.forms.editing import EditForm
from club.forms.fields import LineField, TimeZoneField
from club.models import MapAudience
from club.text import count


class LadderField(forms.CharField):
    def prepare_value(self, value: Any) -> Any:
        return ", ".join(map(str, value)) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[int]:
        rungs = re.findall(r"[^\s,;]+", super().clean(value))
        if not all(re.fullmatch(r"[0-9]{1,5}", rung) for rung in rungs):
            raise forms.ValidationError("Give whole numbers below 100000, such as 5, 12, 21.")
        ladder = [int(rung) for rung in rungs]
        if any(low >= high for low, high in pairwise([0, *ladder])):
            raise forms.ValidationError("Each rank must need more credits than the one before it.")
        return ladder

    def has_changed(self, initial: Any, data: Any) -> bool:
        return super().has_changed(self.prepare_value(initial), data)


class ClubSettingsForm(EditForm, forms.Form):
    name = LineField(label="The club’s name", max_length=80)
    time_zone = TimeZoneField(
        help_text="If you change it, check the start times of the events on the calendar."
    )
    map_audience = forms.ChoiceField(
        label="Who sees the map, wars and gazette",
        choices=MapAudience.choices,
        help_text="Officers always see them. Each country’s money and plans stay secret.",
    )
    tabletop = forms.BooleanField(label="Show the game master’s table", required=False)
    takes_replies = forms.BooleanField(label="Ask members whether they are coming", required=False)
    reminder_days = forms.TypedChoiceField(
        label="Remind members of each event",
        choices=[(0, "Never"), *((days, f"{count(days, 'day')} before") for days in range(1, 8))],
        coerce=int,
        required=False,
        empty_value=0,  # type: ignore[arg-type]
    )
    rank_ladder = LadderField(
        max_length=300,
        required=False,
        help_text="The total credits for rank 2, rank 3 and so on, such as 5, 12, 21. "
        "Leave it empty for even steps.",
    )
    credits_per_rank = forms.IntegerField(
        label="Credits for each rank after those",
        min_value=1,
        max_value=1000,
        help_text="House rule: the rulebook gives no figure, and the default is 5.",
    )


class NewClassForm(forms.Form):
    name = LineField(max_length=40)
    casts = forms.BooleanField(
        label="Casts spells",
        required=False,
        help_text="House rule: by default Mages, Druids and Clerics cast.",
    )


class ClassForm(EditForm, NewClassForm):
    pass
