from typing import Any

from django import forms

from club.viewer import Viewer
from tabletop import selectors
from tabletop.forms.actions import seed_field
from tabletop.models import GAMES
from tabletop.rules.scene import Game

LARGEST_ID = 2**31 - 1


class FightForm(forms.Form):
    name = forms.CharField(max_length=80, help_text="Such as Ambush at the ford.")
    game = forms.ChoiceField(
        label="Rules",
        choices=[(game, label) for game, label in GAMES.items() if game != Game.CHARACTER],
        initial=Game.HARN.value,
        widget=forms.RadioSelect,
    )
    seed = seed_field()


class EnlistForm(forms.Form):
    def __init__(self, viewer: Viewer, data: Any = None) -> None:
        super().__init__(data)
        finished = [sheet for sheet in selectors.characters(viewer) if sheet.state.get("people")]
        self.is_empty = not finished
        self.fields["characters"] = forms.MultipleChoiceField(
            choices=[(sheet.uid, sheet.name) for sheet in finished],
            widget=forms.CheckboxSelectMultiple,
            error_messages={"required": "Tick at least one."},
        )
        self.fields["side"] = forms.CharField(max_length=30, required=False, initial="Party")


class StepForm(forms.Form):
    step = forms.IntegerField(min_value=1, max_value=LARGEST_ID)


class UndoForm(StepForm):
    """With a position, only that answer is taken back. With `redo`, the step is put back."""

    position = forms.IntegerField(min_value=0, max_value=LARGEST_ID, required=False)
    answered = forms.IntegerField(min_value=0, max_value=LARGEST_ID, required=False)
    redo = forms.BooleanField(required=False)


class AnswerForm(StepForm):
    position = forms.IntegerField(min_value=0, max_value=LARGEST_ID)
    answer = forms.CharField(max_length=400)
