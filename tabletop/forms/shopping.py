from decimal import Decimal

from django import forms

from club.forms.editing import EditForm
from club.refusals import Refusal
from tabletop import price_lists
from tabletop.models import Price, Purchase
from tabletop.rules.prices import MARKUPS, read_pence


class WareForm(forms.Form):
    item = forms.CharField(max_length=100)
    pence = forms.CharField(label="Price", max_length=20, help_text="In pence, such as 24 or 1½d.")
    unit = forms.CharField(max_length=30, required=False)
    vendor = forms.CharField(max_length=60, required=False)

    def clean_pence(self) -> Decimal:
        try:
            return read_pence(self.cleaned_data["pence"])
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from refusal


class TermsForm(EditForm, forms.ModelForm[Purchase]):
    class Meta:
        model = Purchase
        fields = ["quantity", *MARKUPS]
        help_texts = {
            "chandler": "Up to 30, for goods that another guild makes.",
            "salted": "Up to 100.",
            "black_market": "900 is ten times the price. It can be more.",
        }


class PriceListForm(forms.Form):
    file = forms.FileField(
        label="Spreadsheet",
        help_text=(
            f"CSV or XLSX, up to 5 MB and {price_lists.MOST_PRICES:,} rows. It needs columns "
            "headed Item and Price, in pence. Unit and Vendor are optional."
        ),
    )

    def clean_file(self) -> tuple[list[Price], list[str]]:
        file = self.cleaned_data["file"]
        if file.size > price_lists.MOST_BYTES:
            raise forms.ValidationError("That file is over 5 MB.")
        try:
            return price_lists.read(file.read())
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from refusal
