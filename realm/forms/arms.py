"""A country's name and arms."""

from django import forms

from club.forms.editing import EditForm
from club.forms.fields import LineField
from club.models import Country


class ArmsForm(EditForm, forms.Form):
    name = LineField(max_length=60)
    colour = forms.ChoiceField(choices=Country.Colour.choices)
    emblem = forms.ChoiceField(choices=Country.Emblem.choices)
