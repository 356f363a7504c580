"""The requests that are not simply their command's fields."""

from dataclasses import replace
from typing import Any

from rest_framework import serializers

from club.models import Country, Player
from realm.rules.docket import AssignReferee
from realm.rules.founding import Found
from realm.rules.overrides import OverrideRest
from realm.rules.records import Muster
from realm.rules.reference import Asset, ChartRow, Settings
from realm.rules.relics import WieldRelic
from realm.rules.turn import CloseEvent
from realm.selectors import battles
from realm.web.api.writing.base import LONGEST_NAME, IdField, Sent


class FoundSerializer(Sent):
    record = Found
    withheld = ("name",)

    def validate(self, sent: dict[str, Any]) -> Found:
        return Found(name=Country.objects.get(pk=sent["country"]).name, **sent)


class AssignRefereeSerializer(Sent):
    record = AssignReferee
    withheld = ("name",)
    referee = serializers.IntegerField(allow_null=True, help_text="An id from `/referees/`.")

    def validate(self, sent: dict[str, Any]) -> AssignReferee:
        names = battles.referees() | {None: ""}
        if sent["referee"] not in names:
            raise serializers.ValidationError({"referee": "That is not a referee or an officer."})
        return AssignReferee(name=names[sent["referee"]], **sent)


class OverrideRestSerializer(Sent):
    record = OverrideRest
    withheld = ("name",)
    player = IdField(Player.objects.all(), "player")

    def validate(self, sent: dict[str, Any]) -> OverrideRest:
        members = Player.objects.filter(characters__country=sent["country"])
        if not (player := members.filter(pk=sent["player"]).first()):
            raise serializers.ValidationError({"player": "That player is not of that country."})
        return OverrideRest(name=player.name, **sent)


class MusterSerializer(Sent):
    record = Muster
    withheld = ("override",)


class WieldRelicSerializer(Sent):
    record = WieldRelic
    wielder = serializers.CharField(max_length=LONGEST_NAME, allow_blank=True)


class AssetSerializer(Sent):
    record = Asset
    key = serializers.SlugField(max_length=64, help_text="One that is in use replaces that asset.")


class ChartRowSerializer(Sent):
    record = ChartRow
    id = serializers.SlugField(max_length=64, allow_blank=True, default="")


class SettingsSerializer(Sent):
    """Those that are left out stay as they are."""

    record = Settings

    def validate(self, sent: dict[str, Any]) -> Settings:
        return replace(self.context["realm"].settings, **sent)


class CloseEventSerializer(Sent):
    record = CloseEvent
    withheld = ("event", "day", "attendance")

    def validate(self, sent: dict[str, Any]) -> dict[str, Any]:
        """`realm.services.land_events` makes the command, under the realm's lock."""
        return sent
