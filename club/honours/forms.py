from django import forms

from club.forms.fields import DayField, LineField
from club.models import Honour


class HonourForm(forms.Form):
    kind = forms.ChoiceField(
        label="What are you granting?",
        widget=forms.RadioSelect,
        choices=[
            (Honour.Kind.AWARD, "An award, such as Best Costume"),
            (
                Honour.Kind.TITLE,
                "A title that stands under their name, such as Knight of the Realm",
            ),
        ],
        initial=Honour.Kind.AWARD,
    )
    name = LineField(label="Its name", max_length=80)
    reason = LineField(
        label="What it is for",
        max_length=300,
        required=False,
        help_text="Every member can read this.",
    )
    granted_on = DayField(label="Date", required=False, help_text="Leave it empty for today.")
