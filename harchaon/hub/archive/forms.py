from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile

from club.forms.fields import LineField

MOST_UPLOAD_MB = 500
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


class UploadForm(forms.Form):
    archive = forms.FileField(
        label="Archive or backup",
        help_text=f"A .zip file that Harchaon made, of up to {MOST_UPLOAD_MB} MB.",
        widget=forms.FileInput(attrs={"accept": ".zip"}),
    )

    def clean_archive(self) -> UploadedFile:
        archive = self.cleaned_data["archive"]
        if archive.size > MOST_UPLOAD_MB * 2**20:
            raise forms.ValidationError(
                f"This file is over {MOST_UPLOAD_MB} MB. Restore it with the restore_realm command."
            )
        return archive


class ConfirmForm(forms.Form):
    confirmation = LineField(
        label=f"Type “{CONFIRMATION}” to go on",
        max_length=100,
        widget=forms.TextInput(attrs={"autocomplete": "off", "autocapitalize": "none"}),
    )

    def clean_confirmation(self) -> str:
        if self.cleaned_data["confirmation"].casefold() != CONFIRMATION:
            raise forms.ValidationError(f"Type the words “{CONFIRMATION}”, or cancel.")
        return CONFIRMATION
