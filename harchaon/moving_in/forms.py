from typing import Any

from django import forms
from django.core.files.uploadedfile import UploadedFile

from club.forms.fields import LineField
from club.spreadsheets import Unreadable
from club.text import listing
from harchaon.moving_in.drafts import MOST_BYTES, Painting, Upload
from harchaon.moving_in.roster import LONGEST_COUNTRY
from realm.forms.fields import HexesField, HexField, StonesField
from realm.rules.reference import AssetKind
from realm.rules.state import Realm


class _ManyFiles(forms.FileInput):
    allow_multiple_selected = True


class _UploadsField(forms.FileField):
    widget = _ManyFiles(attrs={"accept": ".xlsx,.csv,.tsv,.txt"})

    def clean(self, data: Any, initial: Any = None) -> list[Upload]:
        files: list[UploadedFile] = data or []
        uploads, faults = [], []
        for file in files:
            name = (file.name or "")[-80:]
            try:
                uploads.append(Upload.read(name, file.read(MOST_BYTES + 1)))
            except Unreadable as fault:
                faults.append(f"{name}: {fault.message}")
        if faults or not uploads:
            raise forms.ValidationError(faults or "Choose a file.")
        return uploads


class SpreadsheetUploadForm(forms.Form):
    uploads = _UploadsField(
        label="A workbook, or CSV files",
        help_text=f"Up to 20 files of {MOST_BYTES // 2**20} MB. Nothing changes until you confirm.",
    )


class PaintLandForm(forms.Form):
    country = LineField(
        max_length=LONGEST_COUNTRY,
        widget=forms.TextInput(attrs={"list": "countries", "autocomplete": "off"}),
    )
    capitol = HexField(required=False, max_length=20)
    balance = StonesField(
        min_value=0,
        required=False,
        help_text="Leave this and the Capitol empty if your files give them, or it is on the map.",
    )
    land = HexesField(required=False)
    founding = HexesField(label="Founding hexes", required=False)
    mines = HexesField(label="Mine", required=False)

    def __init__(self, data: Any, realm: Realm, painting: Painting | None) -> None:
        super().__init__(data)
        self.grid = realm.grid
        self.assets = [asset for asset in realm.assets.values() if asset.kind is not AssetKind.SHIP]
        for asset in sorted(self.assets, key=lambda asset: (asset.kind, asset.cost)):
            self.fields[f"asset_{asset.key}"] = HexesField(label=asset.name, required=False)
        if painting:
            built = painting.structures | painting.settlements
            self.initial = vars(painting) | {f"asset_{key}": at for key, at in built.items()}

    def brushes(self) -> list[forms.BoundField]:
        names = [name for name, field in self.fields.items() if isinstance(field, HexesField)]
        return [self[name] for name in (names[0], "capitol", *names[1:])]

    def clean(self) -> None:
        data = self.cleaned_data
        if not self.errors and bool(data["capitol"]) != (data["balance"] is not None):
            lacking = "balance" if data["capitol"] else "capitol"
            self.add_error(lacking, "A country that is new needs both a Capitol and a balance.")
        for brush in self.brushes():
            painted = data.get(brush.name) or ()
            hexes = [painted] if isinstance(painted, str) else painted
            if wet := [at for at in hexes if not self.grid.is_land(at)]:
                self.add_error(brush.name, f"Not land: {listing(wet)}.")
        if not self.errors and not self.painting().hexes:
            self.add_error("land", "Tap the country’s hexes on the map, or type them.")

    def painting(self) -> Painting:
        data = self.cleaned_data

        def built(kind: AssetKind) -> dict[str, Any]:
            return {a.key: data[f"asset_{a.key}"] for a in self.assets if a.kind is kind}

        return Painting(
            **{name: data[name] for name in self.base_fields},
            structures=built(AssetKind.STRUCTURE),
            settlements=built(AssetKind.SETTLEMENT),
        )
