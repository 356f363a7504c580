"""Checking each section of a rules file, with the limits that the API has."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from rest_framework import serializers

from club.forms.settings import LadderField
from club.models import Club
from club.spreadsheets.files import Unreadable, quoted
from club.text import count, fold
from magic.models import Spell
from magic.services.catalogue import FIELDS
from realm.rules.reference import Asset, ChartRow, Settings
from realm.rules.state import Realm
from realm.web.api.writing.serializers import (
    AssetSerializer,
    ChartRowSerializer,
    SettingsSerializer,
)

OWN_SETTINGS = ("coinage",)
"""Facts about one club, which are not rules. They are neither exported nor adopted."""
SPELL_FIELDS = tuple(name for name in FIELDS if name not in ("character_class", "withdrawn"))
MOST_ENTRIES = 1_000
FAULTS_SHOWN = 5


class _NoUnknownFields(serializers.Serializer[Any]):
    def to_internal_value(self, data: Any) -> Any:
        if isinstance(data, dict) and (unknown := data.keys() - self.fields.keys()):
            raise serializers.ValidationError(dict.fromkeys(unknown, "There is no such field."))
        return super().to_internal_value(data)


class SettingsSection(SettingsSerializer):
    def validate(self, data: dict[str, Any]) -> Settings:
        """May name a class that the file itself brings, so `adoption` checks the classes."""
        return self.context["realm"].settings.changed(**data)


class RanksSection(_NoUnknownFields):
    ladder = serializers.ListField(child=serializers.IntegerField(), max_length=100)
    credits_per_rank = serializers.IntegerField(min_value=1, max_value=1000)

    def validate_ladder(self, ladder: list[int]) -> list[int]:
        return LadderField(required=False).clean(" ".join(map(str, ladder)))


class ClassEntry(_NoUnknownFields):
    key = serializers.SlugField(max_length=50)
    name = serializers.CharField(max_length=40)
    casts = serializers.BooleanField(default=False)


class SpellEntry(_NoUnknownFields, serializers.ModelSerializer[Spell]):
    class Meta:
        model = Spell
        fields = SPELL_FIELDS

    def get_fields(self) -> dict[str, Any]:
        return super().get_fields() | {"class": serializers.SlugField(max_length=50)}

    def validate(self, data: dict[str, Any]) -> tuple[str, Spell]:
        """The key of its class, and the spell."""
        class_key, spell = data.pop("class"), Spell(**data)
        spell.clean()
        return class_key, spell


def _entries(entry: serializers.Serializer[Any]) -> serializers.ListSerializer[Any]:
    return serializers.ListSerializer(child=entry, required=False, max_length=MOST_ENTRIES)


class RulesFile(_NoUnknownFields):
    """A section that is left out changes nothing."""

    settings = SettingsSection(required=False)
    catalogue = _entries(AssetSerializer())
    charts = _entries(ChartRowSerializer())
    ranks = RanksSection(required=False)
    classes = _entries(ClassEntry())
    spells = _entries(SpellEntry())

    def validate_catalogue(self, assets: list[Asset]) -> list[Asset]:
        """Puts each asset after the one that it is an upgrade of."""
        _require_distinct(asset.key for asset in assets)
        smaller = {asset.key: asset.upgrades_from for asset in assets}

        def size(asset: Asset) -> int:
            chain, key = set(), asset.upgrades_from
            while key in smaller and key not in chain:
                chain.add(key)
                key = smaller[key]
            return len(chain)

        return sorted(assets, key=size)

    def validate_charts(self, rows: list[ChartRow]) -> list[ChartRow]:
        return [replace(row, id="") for row in rows]

    def validate_classes(self, classes: list[dict[str, Any]]) -> list[dict[str, Any]]:
        _require_distinct(entry["key"] for entry in classes)
        _require_distinct(fold(entry["name"]) for entry in classes)
        return classes

    def validate_spells(self, spells: list[tuple[str, Spell]]) -> list[tuple[str, Spell]]:
        _require_distinct(f"{key}: {spell.name.lower()}" for key, spell in spells)
        return spells


def _require_distinct(names: Iterable[str]) -> None:
    for name, times in Counter(names).items():
        if times > 1:
            raise serializers.ValidationError(f"{quoted(name)} is listed {times} times.")


def read(content: dict[str, Any], realm: Realm, club: Club) -> dict[str, Any]:
    """The checked sections of a file. A refusal names the place of each fault."""
    checked = RulesFile(data=content, context={"realm": realm, "club": club})
    if checked.is_valid():
        return dict(checked.validated_data)
    faults = list(_faults(checked.errors, content, ()))
    more = len(faults) - FAULTS_SHOWN
    rest = [f"The file has {count(more, 'more fault')}."] if more > 0 else []
    raise Unreadable(" ".join([*faults[:FAULTS_SHOWN], *rest]))


def _faults(errors: Any, content: Any, place: tuple[str, ...]) -> Iterator[str]:
    if isinstance(errors, str):
        yield f"{' → '.join(place)}: {errors[:200]}"
        return
    for key, inner in errors.items() if isinstance(errors, dict) else enumerate(errors):
        if key == "non_field_errors" or (isinstance(inner, str) and isinstance(key, int)):
            yield from _faults(inner, content, place)
        elif isinstance(content, list) and isinstance(key, int):
            entry = content[key]
            name = entry.get("name") if isinstance(entry, dict) else None
            step = f"entry {key + 1}" + (f", {quoted(name)}" if isinstance(name, str) else "")
            yield from _faults(inner, entry, (*place, step))
        else:
            value = content.get(key) if isinstance(content, dict) else None
            yield from _faults(inner, value, (*place, str(key)[:40]))
