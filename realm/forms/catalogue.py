"""The catalogue of assets, the land settings and the register of relics."""

from dataclasses import replace
from hashlib import sha256
from typing import Any

from django import forms
from django.utils.text import slugify

from club.forms.editing import AS_OPENED
from club.forms.fields import LineField
from club.text import fold
from realm.forms.amendments import AmendmentChangeForm
from realm.forms.base import ChangeForm
from realm.forms.fields import StonesField, choice_or_none, note_field
from realm.forms.rewards import country_field
from realm.rules.asset_checks import LONGEST_BUILD
from realm.rules.catalogue import SaveAsset
from realm.rules.muster import LARGEST_SIDE
from realm.rules.reference import Asset, AssetKind
from realm.rules.relics import SaveRelic

_SHIP_FIGURES = ("capacity", "siege_weapons", "hits_to_sink", "minutes_to_sink")
_FIELDS_OF = {
    AssetKind.STRUCTURE: ("upkeep", "extra_defenders", "shelter"),
    AssetKind.SETTLEMENT: ("income",),
    AssetKind.SHIP: ("income", *_SHIP_FIGURES),
}


def _count_field(label: str, least: int = 0, **options: Any) -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=least, max_value=LARGEST_SIDE, **options)


class AssetForm(AmendmentChangeForm):
    name = LineField(max_length=40)
    cost = StonesField(label="Cost to build", min_value=0)
    events = forms.IntegerField(label="Events to build", min_value=1, max_value=LONGEST_BUILD)
    income = StonesField(label="Income each season", min_value=0)
    upkeep = StonesField(label="Upkeep each season")
    extra_defenders = _count_field("Extra allies in a siege")
    shelter = _count_field(
        "Defenders it shelters", required=False, help_text="Leave it empty if it shelters them all."
    )
    capacity = _count_field("Warriors it holds", 1)
    siege_weapons = _count_field("Siege weapons")
    hits_to_sink = _count_field("Hits to sink it", 1)
    minutes_to_sink = _count_field("Minutes to sink", 1)

    def __init__(self, *args: Any, kind: AssetKind, old: Asset | None, **options: Any) -> None:
        super().__init__(*args, **options)
        self.kind, self.old = kind, old
        wanted = ("name", "cost", "events", *_FIELDS_OF[kind], *self.VOTE_FIELDS, AS_OPENED)
        self.fields = {name: self.fields[name] for name in wanted}
        if old:
            self.initial = dict(vars(old))
            self.offer_to_put_back({n: str(self[n].label) for n in self.fields}, old)
            return
        if kind is not AssetKind.SHIP:
            smaller = [(a.key, a.name) for a in self.realm.assets.values() if a.kind is kind]
            label = "Is the next size up from"
            self.fields["upgrades_from"] = choice_or_none("Nothing", smaller, label=label)
        self.fields["approval"] = self.fields.pop("passed_by")
        self.fields["approval"].required = True
        self.order_fields([name for name in self.fields if name not in self.VOTE_FIELDS])

    def clean_name(self) -> str:
        name = self.cleaned_data["name"]
        if any(fold(a.name) == fold(name) for a in self.realm.assets.values() if a != self.old):
            raise forms.ValidationError(f"Countries can already build a {name}.")
        return name

    def command(self) -> SaveAsset:
        if self.old:
            asset = replace(self.old, **self.amended())
            return SaveAsset(asset=asset, restated=self.restated(), **self.vote())
        name = self.cleaned_data["name"]
        key = slugify(name).replace("-", "_")[:50]
        # A name in another alphabet has no slug, and a renamed asset keeps its old key.
        if not key or key in self.realm.assets:
            key += sha256(name.encode()).hexdigest()[:8]
        return SaveAsset(asset=Asset(key=key, kind=self.kind, **self.amended()), **self.vote())


class RelicForm(ChangeForm):
    rule = SaveRelic
    name = LineField(max_length=80)
    note = note_field("What it does")
    holder = LineField(label="Who holds it", max_length=80, required=False)

    def prepare(self) -> None:
        self.fields["held_for"] = country_field(self.realm, "For which country", "None")
