"""The clock, the settings, the catalogue, the charts and the relics."""

from dataclasses import fields
from typing import Any

from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from club.api.base import IsOfficer
from realm.rules.amendments import wording
from realm.rules.amendments.record import Amendment, ChangedValue
from realm.rules.records import Clock, Relic
from realm.rules.reference import Asset, ChartRow, Settings
from realm.selectors import calendar
from realm.web.api.base import IsReferee, RealmEndpoint, SeesMap
from realm.web.api.reading.base import RecordViewSet, ResponseSerializer, serializer_of


class DeadlineSerializer(ResponseSerializer):
    record = calendar.Deadline
    field_names = ("title",)
    at = serializers.DateTimeField()


class ComingEventSerializer(serializers.Serializer[Any]):
    turn = serializers.IntegerField()
    event = serializers.IntegerField(help_text="Its id under `/events/`.")
    starts_at = serializers.DateTimeField()


class ClockSerializer(ResponseSerializer):
    record = Clock
    field_names = ("closed", "locked", "last_season", "next_season")
    current = serializers.IntegerField(help_text="The first campaign event that is not closed.")
    filing = serializers.IntegerField(help_text="The one that a declaration now belongs to.")
    events = serializers.SerializerMethodField()
    deadlines = serializers.SerializerMethodField()

    @extend_schema_field(ComingEventSerializer(many=True))
    def get_events(self, clock: Clock) -> Any:
        coming = calendar.events(self.realm).items()
        rows = [{"turn": turn, "event": e.pk, "starts_at": e.starts_at} for turn, e in coming]
        return ComingEventSerializer(rows, many=True).data

    @extend_schema_field(DeadlineSerializer(many=True))
    def get_deadlines(self, clock: Clock) -> Any:
        return DeadlineSerializer(calendar.deadlines(self.viewer), many=True).data


class LandSettingsSerializer(ResponseSerializer):
    record = Settings
    field_names = tuple(field.name for field in fields(Settings))


class OverviewViewSet(RealmEndpoint):
    permission_classes = [IsAuthenticated | SeesMap]

    @extend_schema(responses=ClockSerializer)
    def clock(self, request: Request) -> Response:
        """Which campaign event it is, the dates of those to come, and your deadlines."""
        return self.show(self.realm.clock, ClockSerializer)

    @extend_schema(responses=LandSettingsSerializer)
    def land_settings(self, request: Request) -> Response:
        """Prices, the club's coinage, and when events lock."""
        return self.show(self.realm.settings, LandSettingsSerializer)


class AssetSerializer(ResponseSerializer):
    record = Asset
    field_names = (
        *("key", "name", "kind", "cost", "events", "income", "upkeep", "upgrades_from"),
        *("extra_defenders", "shelter", "capacity", "siege_weapons", "hits_to_sink"),
        *("minutes_to_sink", "approval"),
    )


class CatalogueViewSet(RecordViewSet):
    """What can be built."""

    serializer_class = AssetSerializer
    permission_classes = [IsAuthenticated | SeesMap]
    lookup_field = "key"
    sorted_by = ("kind", "cost", "key")


ChangedValueSerializer = serializer_of(ChangedValue, "what", "old", "new")


class AmendmentSerializer(ResponseSerializer):
    record = Amendment
    field_names = (
        *("id", "number", "status", "turn", "after_event"),
        *("passed_by", "reason", "withdrawn_because"),
    )
    changes = serializers.SerializerMethodField()

    @extend_schema_field(ChangedValueSerializer(many=True))
    def get_changes(self, amendment: Amendment) -> Any:
        return ChangedValueSerializer(wording.changes(self.realm, amendment), many=True).data


class AmendmentsViewSet(RecordViewSet):
    """Each change to the settings or the catalogue, with those that are still to come."""

    serializer_class = AmendmentSerializer
    permission_classes = [IsAuthenticated | SeesMap]

    def sort_key(self, amendment: Amendment) -> Any:
        return -amendment.number


class ChartsViewSet(RecordViewSet):
    """For officers: what each roll of the dice means."""

    serializer_class = serializer_of(
        ChartRow, "id", "chart", "terrain", "low", "high", "name", "note", "mine", "reward"
    )
    permission_classes = [IsOfficer]
    sorted_by = ("chart", "terrain", "low")


class RelicsViewSet(RecordViewSet):
    """The club's relics, and who holds each."""

    serializer_class = serializer_of(
        Relic, "id", "name", "note", "holder", "country", "claimed_by", "claimed_at"
    )
    permission_classes = [SeesMap | IsReferee]
    sorted_by = ("name", "id")
