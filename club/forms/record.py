from typing import Any

from django import forms
from django.core.validators import MaxValueValidator, MinValueValidator

from club.forms.fields import DayField, LineField
from club.models import Country, User
from club.pickers import Picker
from club.services.calendar import EARLIEST, LATEST
from club.viewer import Viewer

PLAUSIBLE = [MinValueValidator(EARLIEST), MaxValueValidator(LATEST)]


class JournalSearchForm(forms.Form):
    words = forms.CharField(required=False, max_length=100, widget=forms.SearchInput)
    actor = forms.ModelChoiceField(
        User.objects.order_by("username"),
        label="Done by",
        required=False,
        empty_label="Anyone",
        widget=Picker("accounts"),
    )
    country = forms.ModelChoiceField(
        Country.objects.all(), label="For", required=False, empty_label="Anyone"
    )
    since = DayField(label="From", required=False, validators=PLAUSIBLE)
    until = DayField(label="To", required=False, validators=PLAUSIBLE)


class RevealForm(forms.Form):
    reason = LineField(label="Why you need to look", max_length=300)

    def __init__(self, viewer: Viewer, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["country"] = forms.ModelChoiceField(
            Country.objects.exclude(pk__in=viewer.countries),
            label="Whose secrets",
            required=False,
            empty_label="What unclaimed hexes hold",
        )
        self.order_fields(["country"])
