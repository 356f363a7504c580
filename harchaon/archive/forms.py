from typing import Any

from django import forms
from django.conf import settings

from club.forms.fields import LineField

CONFIRMATION = "replace everything"


class DownloadForm(forms.Form):
    reason = LineField(
        label="Why do you need it?",
        max_length=300,
        help_text="The other officers and every rival country will read this.",
    )

    def __init__(self, *args: Any, impartial: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if impartial:
            del self.fields["reason"]


class ArchiveUploadForm(forms.Form):
    archive = forms.FileField(
        label="Archive or backup",
        help_text=(
            f"A .zip file that Harchaon made, of up to {settings.MAX_REQUEST_BYTES // 2**20} MB. "
            "For a larger one, use the restore_realm command."
        ),
        widget=forms.FileInput(attrs={"accept": ".zip"}),
    )


class ConfirmRestoreForm(forms.Form):
    confirmation = LineField(
        label=f"Type “{CONFIRMATION}” to go on",
        max_length=100,
        widget=forms.TextInput(attrs={"autocomplete": "off", "autocapitalize": "none"}),
    )

    def clean_confirmation(self) -> str:
        if self.cleaned_data["confirmation"].casefold() != CONFIRMATION:
            raise forms.ValidationError(f"Type the words “{CONFIRMATION}”, or cancel.")
        return CONFIRMATION
