from decimal import Decimal
from itertools import islice
from typing import Any

import msgspec
from django import forms
from django.core import signing

from club.forms.editing import EditForm
from club.refusals import Refusal
from tabletop import price_lists
from tabletop.models import Purchase
from tabletop.price_lists import Upload
from tabletop.rules.prices import MARKUPS, read_pence

MOST_COLUMNS = 100
_SALT = "price list"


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
            f"CSV or XLSX, up to 5 MB and {price_lists.MOST_PRICES:,} rows. It needs a row of "
            "headings, and columns for Item and Price, in pence. Unit and Vendor are optional."
        ),
    )

    def clean_file(self) -> str:
        """The upload, packed for the preview to carry, so that the site keeps nothing meanwhile."""
        file = self.cleaned_data["file"]
        if file.size > price_lists.MOST_BYTES:
            raise forms.ValidationError("That file is over 5 MB.")
        try:
            upload = Upload.of(file.read())
        except Refusal as refusal:
            raise forms.ValidationError(refusal.message) from refusal
        packed = signing.dumps(msgspec.to_builtins(upload), salt=_SALT, compress=True)
        if len(packed) > price_lists.MOST_BYTES:
            raise forms.ValidationError("That sheet holds too much. Remove all but the prices.")
        return packed


class PriceColumnsForm(forms.Form):
    """Which column of an upload is read as what."""

    packed = forms.CharField(widget=forms.HiddenInput)

    def __init__(self, packed: str, data: Any = None) -> None:
        """With no data, it holds the columns that the headings suggest."""
        try:
            self.upload = msgspec.convert(signing.loads(packed, salt=_SALT), Upload, str_keys=True)
        except signing.BadSignature as error:
            raise Refusal("bad_input", "The file was lost. Please upload it again.") from error
        super().__init__(data or {"packed": packed, **self.upload.guess()})
        labels = list(islice(self.upload.labels().items(), MOST_COLUMNS))
        for column in price_lists.COLUMNS:
            self.fields[column.name] = forms.TypedChoiceField(
                label=f"Read {column.name} from",
                choices=[("", "Choose a column" if column.required else "No column"), *labels],
                coerce=int,
                required=column.required,
                error_messages={"required": f"Choose the column that holds the {column.name}."},
            )

    def chosen(self) -> dict[str, int]:
        return {c.name: self.cleaned_data.get(c.name) or 0 for c in price_lists.COLUMNS}

    def clean(self) -> None:
        places = [place for place in self.chosen().values() if place]
        if len(set(places)) < len(places):
            self.add_error(None, "One column is chosen twice. Choose another.")
