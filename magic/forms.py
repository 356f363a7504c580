from typing import Any

from django import forms
from django.db.models import QuerySet

from club.forms.editing import EditForm
from club.models import CharacterClass
from magic.models import Spell
from magic.services.catalogue import FIELDS
from magic.services.taps import TAPS


class SpellForm(EditForm, forms.ModelForm[Spell]):
    character_class = forms.ModelChoiceField(
        CharacterClass.objects.order_by("-casts", "name"),
        label="Class",
        help_text="Classes that cast come first. Another’s spells wait until it is set to cast.",
    )

    class Meta:
        model = Spell
        fields = FIELDS
        widgets = {"effect": forms.Textarea(attrs={"rows": 3})}
        labels = {"meditation": "Or meditation"}


class SpellsField(forms.ModelMultipleChoiceField[Spell]):
    def clean(self, value: Any) -> QuerySet[Spell]:
        try:
            return super().clean(value)
        except OverflowError as error:  # Django hands SQLite an id of any size.
            raise forms.ValidationError("There is no such spell.") from error


class TallyForm(forms.Form):
    """What each of the tally page's small forms may send."""

    tap = forms.ChoiceField(choices=[(tap, tap) for tap in TAPS])
    spell = forms.ModelChoiceField(Spell.objects.all(), required=False)
    in_effect = SpellsField(Spell.objects.all(), required=False)
    entry = forms.CharField(required=False, max_length=32)
    entry_key = forms.CharField(required=False, max_length=200)
    at = forms.DateTimeField(required=False, label="Time")


class IncantationForm(forms.Form):
    spell = forms.ModelChoiceField(Spell.objects.all())
    text = forms.CharField(required=False, strip=False)
