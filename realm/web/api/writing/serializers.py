"""Request serializers that need more than their command's dataclass declares."""

from typing import Any

from django.utils import timezone
from rest_framework import serializers

from club.models import CharacterClass, Country, Player
from realm.rules.catalogue import SaveAsset, SaveSettings
from realm.rules.docket import AssignReferee
from realm.rules.figures import FIGURES
from realm.rules.founding import Found
from realm.rules.overrides import OverrideRest
from realm.rules.records import Muster
from realm.rules.reference import Asset, ChartRow, Settings
from realm.rules.relics import WieldRelic
from realm.rules.turn import CloseEvent
from realm.selectors import battles
from realm.web.api.writing.base import MAX_NAME_LENGTH, IdField, RequestSerializer


class FoundSerializer(RequestSerializer):
    record = Found
    excluded_field_names = ("name",)

    def validate(self, data: dict[str, Any]) -> Found:
        return Found(name=Country.objects.get(pk=data["country"]).name, **data)


class AssignRefereeSerializer(RequestSerializer):
    record = AssignReferee
    excluded_field_names = ("name",)
    referee = serializers.IntegerField(allow_null=True, help_text="An id from `/referees/`.")

    def validate(self, data: dict[str, Any]) -> AssignReferee:
        names = battles.referees() | {None: ""}
        if data["referee"] not in names:
            raise serializers.ValidationError({"referee": "That is not a referee or an officer."})
        return AssignReferee(name=names[data["referee"]], **data)


class OverrideRestSerializer(RequestSerializer):
    record = OverrideRest
    excluded_field_names = ("name",)
    player = IdField(Player.objects.all(), "player")

    def validate(self, data: dict[str, Any]) -> OverrideRest:
        members = Player.objects.filter(characters__country=data["country"])
        if not (player := members.filter(pk=data["player"]).first()):
            raise serializers.ValidationError({"player": "That player is not of that country."})
        return OverrideRest(name=player.name, **data)


class MusterSerializer(RequestSerializer):
    record = Muster
    excluded_field_names = ("override",)


class WieldRelicSerializer(RequestSerializer):
    record = WieldRelic
    wielder = serializers.CharField(max_length=MAX_NAME_LENGTH, allow_blank=True)


class AssetSerializer(RequestSerializer):
    record = Asset
    key = serializers.SlugField(max_length=64, help_text="One that is in use replaces that asset.")


class ChartRowSerializer(RequestSerializer):
    record = ChartRow
    id = serializers.SlugField(max_length=64, allow_blank=True, default="")


class SettingsSerializer(RequestSerializer):
    """Those that are left out stay as they are."""

    record = Settings

    def validate(self, data: dict[str, Any]) -> Settings:
        present = self.context["realm"].settings
        known = set(CharacterClass.objects.values_list("key", flat=True))
        for name in ("leader_ranks", "swift_classes"):
            if unknown := set(data.get(name, ())) - known - set(getattr(present, name)):
                message = f"The club has no class with the key “{min(unknown)}”."
                raise serializers.ValidationError({name: message})
        return present.changed(**data)


class AmendingSerializer(RequestSerializer):
    excluded_field_names = ("day", "restated")

    def validate(self, data: dict[str, Any]) -> Any:
        return self.record(day=self.context["club"].date_of(timezone.now()), **data)


class SaveAssetSerializer(AmendingSerializer):
    record = SaveAsset


class SaveSettingsSerializer(AmendingSerializer):
    record = SaveSettings

    def validate(self, data: dict[str, Any]) -> SaveSettings:
        """A caller that sends every setting back means only those that it has changed."""
        command, named = super().validate(data), self.initial_data.get("settings", {})
        return command.restating(self.context["realm"], named if set(named) < set(FIGURES) else ())


class CloseEventSerializer(RequestSerializer):
    record = CloseEvent
    excluded_field_names = ("event", "day", "attendance")

    def validate(self, data: dict[str, Any]) -> dict[str, Any]:
        """`realm.services.land_events` makes the command, under the realm's lock."""
        return data
