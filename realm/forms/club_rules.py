"""The forms for the club's own rulebook and rulings."""

from django import forms
from django.core.validators import URLValidator

from club.forms.editing import EditForm
from club.forms.fields import LineField, ParagraphsField

LARGEST_PDF_MB = 10
WEB_ADDRESS = URLValidator(["http", "https"], message="Enter a web address, starting https://.")


class ClubRulingForm(EditForm, forms.Form):
    title = LineField(max_length=120, help_text="For example: Shields in a siege")
    text = ParagraphsField(label="Ruling", max_length=5_000)


class RulebookForm(EditForm, forms.Form):
    link = LineField(
        label="Link to the rulebook",
        required=False,
        max_length=500,
        validators=[WEB_ADDRESS],
        widget=forms.URLInput,
    )
    pdf = forms.FileField(
        label="Rulebook as a PDF",
        required=False,
        help_text=f"It can be up to {LARGEST_PDF_MB} MB, and replaces any earlier PDF.",
        widget=forms.FileInput({"accept": ".pdf,application/pdf"}),
    )
    remove_pdf = forms.BooleanField(label="Remove the PDF that is there now", required=False)

    def clean_pdf(self) -> bytes | None:
        upload = self.cleaned_data["pdf"]
        if not upload:
            return None
        if upload.size > LARGEST_PDF_MB * 2**20:
            raise forms.ValidationError(
                f"This file is larger than {LARGEST_PDF_MB} MB. Put it online and link to it."
            )
        content: bytes = upload.read()
        if not content.startswith(b"%PDF-"):
            raise forms.ValidationError("This file is not a PDF. Save the rulebook as a PDF first.")
        return content
