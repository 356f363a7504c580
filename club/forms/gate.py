"""The forms of the check-in page and of an event's QR code."""

from typing import Any

from django import forms

from club.forms.fields import LineField, class_field
from club.models import Character, Player


class GateTapForm(forms.Form):
    """Optional fields for the time of a tap at the gate, and the day that it is for."""

    at = forms.DateTimeField(label="Time of the tap", required=False)
    day = forms.DateField(required=False)


class CheckInForm(GateTapForm):
    character = forms.ModelChoiceField(Character.objects.all())


class ShownCheckInForm(GateTapForm):
    shown = forms.IntegerField(label="The check-in that the page showed", required=False)


class UndoTapForm(ShownCheckInForm, CheckInForm):
    pass


class UndoCheckInForm(ShownCheckInForm):
    player = forms.ModelChoiceField(Player.objects.all())


class NamesakeForm(GateTapForm):
    namesake = forms.BooleanField(label="Another person with the same name", required=False)


class ConfirmArrivalForm(NamesakeForm):
    character = forms.ModelChoiceField(Character.objects.all(), required=False)


class NewcomerForm(forms.Form):
    name = LineField(max_length=80)
    character_class = class_field()


class WalkUpForm(NamesakeForm, NewcomerForm):
    pass


class OwnArrivalForm(forms.Form):
    def __init__(self, *args: Any, player: Player, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        playing = player.characters.filter(retired=False)
        self.fields["character"] = forms.ModelChoiceField(
            playing, label="Today I play", widget=forms.RadioSelect, initial=playing.first()
        )
