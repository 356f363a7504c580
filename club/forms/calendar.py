from datetime import time
from typing import Any

from django import forms
from django.core.validators import URLValidator

from club.forms.editing import EditForm
from club.forms.fields import DayField, LineField, ParagraphsField
from club.recurrence import Pattern
from club.selectors.calendar import MOST_DAYS

LONGEST_TEXT = 4000
WEB_ADDRESS = URLValidator(["http", "https"], message="Give a web address, starting with https://.")


class WebAddressField(forms.URLField):
    default_validators = [WEB_ADDRESS]
    default_error_messages = {"invalid": WEB_ADDRESS.message}

    def __init__(self, **options: Any) -> None:
        super().__init__(assume_scheme="https", **options)


class EventForm(forms.Form):
    day = DayField(label="Date")
    start = forms.TimeField(
        label="Starts at",
        initial=time(12),
        widget=forms.TimeInput({"type": "time"}, format="%H:%M"),
        help_text="By the club’s clock.",
    )
    days = forms.IntegerField(
        label="Days it lasts",
        initial=1,
        min_value=1,
        max_value=MOST_DAYS,
        help_text="A weekend is 2 days, and counts as one event.",
    )
    name = LineField(label="Name, if it has one", max_length=80, required=False)
    place = LineField(max_length=120, required=False)
    place_link = WebAddressField(
        label="Link to the place",
        max_length=500,
        required=False,
        help_text="Such as a map or the park’s own page.",
    )
    fee = LineField(max_length=120, required=False, help_text="Such as “$5, first day free”.")
    description = ParagraphsField(max_length=LONGEST_TEXT, required=False)
    schedule = ParagraphsField(
        max_length=LONGEST_TEXT,
        required=False,
        help_text="One item to a line, such as “11:00 Weapon check”.",
    )
    land_play = forms.BooleanField(
        initial=True,
        required=False,
        help_text="Untick it for a social day: players earn a credit, but the land game waits.",
    )


class ChangeEventForm(EditForm, EventForm):
    pass


class ScheduleForm(EventForm):
    repeat = forms.ChoiceField(label="Repeats", choices=Pattern.choices, initial=Pattern.ONCE)
    until = DayField(
        label="Repeats until",
        required=False,
        help_text="Dates that already have an event are skipped.",
    )
    field_order = ["day", "start", "repeat", "until"]
