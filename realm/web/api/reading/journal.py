"""The journal, and what a correction of it would change."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from club.api.base import IsOfficer
from club.models import JournalEntry
from club.selectors import journal
from realm.rules.corrections import difference, record_changes
from realm.selectors.replay import history
from realm.web.api.base import RealmEndpoint
from realm.web.api.reading.base import ResponseSerializer


class JournalEntrySerializer(serializers.ModelSerializer[JournalEntry]):
    """Never the payload: one of them holds the seed."""

    actor = serializers.CharField(allow_null=True, help_text="Null for scheduled work.")

    class Meta:
        model = JournalEntry
        fields = ["uid", "at", "actor", "kind", "summary", "reason", "country", "turn"]


class JournalFilterSerializer(serializers.Serializer[Any]):
    words = serializers.CharField(required=False, max_length=100, help_text="All must be in it.")
    kind = serializers.CharField(required=False, max_length=60, help_text="`realm.close_event`")
    turn = serializers.IntegerField(required=False, min_value=1, max_value=10**6)


class ClosedEventSerializer(serializers.Serializer[Any]):
    turn = serializers.IntegerField()
    at = serializers.DateTimeField()
    entry = serializers.CharField(source="uid", help_text="What `correct` takes for its results.")


class JournalViewSet(RealmEndpoint):
    """For officers: who did what, when and why, newest first."""

    serializer_class = JournalEntrySerializer
    permission_classes = [IsOfficer]

    @extend_schema(parameters=[JournalFilterSerializer])
    def list(self, request: Request) -> Response:
        sent = self.sent(JournalFilterSerializer)
        found = journal.search(self.viewer, words=sent.pop("words", ""))
        return self.listing(found.filter(**sent), JournalEntrySerializer)


class ClosesViewSet(RealmEndpoint):
    """For officers: the campaign events that have been closed, newest first."""

    serializer_class = ClosedEventSerializer
    permission_classes = [IsOfficer]

    def list(self, request: Request) -> Response:
        closes = history.entries().filter(kind=f"{history.PREFIX}close_event").reverse()
        return self.listing(closes.values("turn", "at", "uid"), ClosedEventSerializer)


class CorrectedFactSerializer(ResponseSerializer):
    record = difference.PublicChange
    field_names = ("what", "before", "after")


class CorrectedSumSerializer(ResponseSerializer):
    record = difference.BalanceChange
    field_names = ("country", "before", "after", "season")


class CorrectedDeclarationSerializer(ResponseSerializer):
    record = difference.DeclarationChange
    field_names = ("country", "turn", "summary", "stands", "why_not")


class CorrectedBattleSerializer(ResponseSerializer):
    record = difference.BattleChange
    field_names = ("turn", "before", "after")
    at = serializers.CharField(source="battle.at")


class CorrectedDetailSerializer(ResponseSerializer):
    record = record_changes.RecordChange
    field_names = ("topic", "what", "before", "after")


class SwallowedSumSerializer(ResponseSerializer):
    record = difference.OverriddenSum
    field_names = ("country", "turn", "stones", "text")


class DifferenceSerializer(ResponseSerializer):
    record = difference.Difference
    field_names = (
        *("countries", "hexes", "wars", "balances", "seasons", "declarations", "battles"),
        *("details", "swallowed"),
    )
    secret_field_names = ("written_off",)

    def may_see(self, changed: difference.Difference, secret: str) -> bool:
        return self.viewer.is_impartial
