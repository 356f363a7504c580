from typing import Any

from rest_framework import serializers

from club.api.base import id_of
from magic.models import LONGEST_INCANTATION, Entry, Spell
from magic.selectors import SpellbookPage
from magic.services.catalogue import FIELDS
from magic.services.taps import TAPS


class SpellSerializer(serializers.ModelSerializer[Spell]):
    class_name = serializers.CharField(source="character_class.name", read_only=True)

    class Meta:
        model = Spell
        fields = ["id", *FIELDS, "class_name"]
        extra_kwargs = {"character_class": {"pk_field": serializers.IntegerField()}}


class CasterSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField(source="caster.pk")
    name = serializers.CharField(source="caster.name")
    class_name = serializers.CharField(source="caster.character_class.name")
    rank = serializers.IntegerField()
    points_left = serializers.IntegerField(source="pool.left")
    points_total = serializers.IntegerField(source="pool.total")
    in_land_event = serializers.BooleanField(source="pool.in_land_event")


class SpellbookPageSerializer(serializers.Serializer[SpellbookPage]):
    spell = SpellSerializer()
    text = serializers.CharField()
    words_written = serializers.IntegerField()
    words_needed = serializers.IntegerField(help_text="At the caster’s rank; 0 for a meditation.")


class IncantationSerializer(serializers.Serializer[Any]):
    spell = id_of(Spell.objects.all())
    text = serializers.CharField(
        allow_blank=True, max_length=LONGEST_INCANTATION, help_text="Empty to erase it."
    )


class SpellPointEntrySerializer(serializers.ModelSerializer[Entry]):
    reverses: serializers.SlugRelatedField[Entry] = serializers.SlugRelatedField(
        slug_field="uid", read_only=True, allow_null=True
    )
    summary = serializers.CharField(source="__str__", read_only=True)

    class Meta:
        model = Entry
        fields = ["uid", "day", "at", "kind", "spell", "points", "reverses", "summary"]


class TapSerializer(serializers.Serializer[Any]):
    tap = serializers.ChoiceField(TAPS)
    spell = id_of(Spell.objects.all(), required=False, help_text="For cast and interrupted.")
    in_effect = id_of(
        Spell.objects.all(), many=True, required=False, help_text="For start_land_event."
    )
    entry = serializers.CharField(max_length=32, required=False, help_text="The uid to reverse.")
    entry_key = serializers.CharField(
        max_length=200, required=False, help_text="Or the idempotency key that it was sent with."
    )
    at = serializers.DateTimeField(required=False, help_text="When it was tapped, if not now.")
