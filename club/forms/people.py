from django import forms

from club.forms.accounts import open_accounts
from club.forms.editing import EditForm
from club.forms.fields import LineField, class_field, country_field
from club.models import Country
from club.pickers import Picker
from club.services.players import MOST_CREDITS


class NameForm(forms.Form):
    name = LineField(label="Known as", max_length=80, help_text="Every member sees this name.")


class PlayerForm(NameForm):
    real_name = LineField(max_length=120, required=False, help_text="Only officers see it.")
    contact = LineField(
        label="Contact details", max_length=200, required=False, help_text="Only officers see them."
    )


class ChangeNameForm(EditForm, NameForm):
    pass


class ChangePlayerForm(EditForm, PlayerForm):
    pass


class AccountChoiceForm(EditForm, forms.Form):
    account = forms.ModelChoiceField(
        open_accounts(), required=False, empty_label="No account", widget=Picker("open-accounts")
    )


class NewCharacterForm(forms.Form):
    name = LineField(label="The character’s name", max_length=80)
    character_class = class_field()


class CharacterForm(EditForm, NewCharacterForm):
    retired = forms.BooleanField(
        required=False, help_text="A retired character keeps its rank, but cannot check in."
    )


class AwardCreditsForm(forms.Form):
    amount = forms.IntegerField(
        label="Credits",
        initial=1,
        min_value=-MOST_CREDITS,
        max_value=MOST_CREDITS,
        help_text="A minus sign takes credits away.",
    )
    reason = LineField(max_length=200, help_text="The player reads it in their credit history.")


class JoinForm(forms.Form):
    country = forms.ModelChoiceField(Country.objects.all(), empty_label="Choose a country")


class PlacementForm(forms.Form):
    country = country_field()
