"""The record of each battle, with its reports and disputes."""

from collections.abc import Callable
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import permissions, serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from club.api.base import IsOfficer
from realm.models import BattleRecord
from realm.rules.records import BattleKind
from realm.selectors import battle_records
from realm.selectors.battle_records import BattleAccount
from realm.services import disputes
from realm.web.api.base import RealmEndpoint


class BattleRecordSerializer(serializers.Serializer[Any]):
    id = serializers.CharField()
    turn = serializers.IntegerField()
    hex = serializers.CharField(source="at")
    kind = serializers.CharField(source="battle.kind", help_text=", ".join(BattleKind))
    countries = serializers.ListField(child=serializers.IntegerField(), source="battle.sides")
    war = serializers.CharField(allow_blank=True)
    public = serializers.BooleanField()
    status = serializers.CharField(help_text=", ".join(BattleRecord.Status.values))
    result = serializers.CharField(allow_blank=True)
    winner = serializers.IntegerField(source="winner_id", allow_null=True)
    corrected = serializers.BooleanField(source="is_corrected")
    first_result = serializers.CharField(allow_blank=True)


class BattleRecordFilterSerializer(serializers.Serializer[Any]):
    turn = serializers.IntegerField(required=False, min_value=1, max_value=10**6)
    war = serializers.CharField(required=False, max_length=64)
    country = serializers.IntegerField(
        required=False, min_value=1, max_value=10**9, source="countries"
    )


class WrittenReportSerializer(serializers.Serializer[Any]):
    text = serializers.CharField()
    author = serializers.CharField(source="author.known_as", allow_null=True)
    written_at = serializers.DateTimeField()


class RecordedFighterSerializer(serializers.Serializer[Any]):
    player = serializers.IntegerField()
    name = serializers.CharField()


class RecordedMusterSerializer(serializers.Serializer[Any]):
    surcoats = serializers.IntegerField()
    allies = serializers.IntegerField()
    fighters = RecordedFighterSerializer(many=True)


class RecordedSideSerializer(serializers.Serializer[Any]):
    country = serializers.IntegerField()
    name = serializers.CharField()
    muster = RecordedMusterSerializer(allow_null=True)
    report = WrittenReportSerializer(allow_null=True)


class RecordedRelicSerializer(serializers.Serializer[Any]):
    name = serializers.CharField()
    wielder = serializers.CharField()
    side = serializers.CharField()
    claimed = serializers.BooleanField()


class DisputeSerializer(serializers.Serializer[Any]):
    country = serializers.IntegerField(source="country_id")
    result = serializers.CharField(help_text="The result that was contested.")
    reason = serializers.CharField()
    raised_at = serializers.DateTimeField()
    decision = serializers.CharField(allow_blank=True)
    decided_by = serializers.CharField(source="decided_by.known_as", allow_null=True)
    decided_at = serializers.DateTimeField(allow_null=True)


class BattleAccountSerializer(serializers.Serializer[Any]):
    battle = BattleRecordSerializer(source="record")
    referee = serializers.CharField(allow_blank=True)
    sides = RecordedSideSerializer(many=True)
    bouts = serializers.ListField(child=serializers.CharField(), help_text="Each one’s winner.")
    relics = RecordedRelicSerializer(many=True)
    notes = WrittenReportSerializer(allow_null=True)
    disputes = DisputeSerializer(many=True)


class NewReportSerializer(serializers.Serializer[Any]):
    country = serializers.IntegerField(
        allow_null=True, min_value=1, help_text="Null writes the referee’s notes."
    )
    text = serializers.CharField(max_length=disputes.LONGEST_REPORT, allow_blank=True)


class ContestSerializer(serializers.Serializer[Any]):
    reason = serializers.CharField(max_length=disputes.LONGEST_REASON)


class DisputeDecisionSerializer(serializers.Serializer[Any]):
    decision = serializers.CharField(max_length=disputes.LONGEST_REASON)


class IsLiaison(permissions.BasePermission):
    message = "Only a liaison can contest a result."

    def has_permission(self, request: Request, view: Any) -> bool:
        return view.viewer.liaison_for is not None


class BattleRecordsViewSet(RealmEndpoint):
    serializer_class = BattleAccountSerializer
    lookup_value_converter = "slug"

    @extend_schema(
        parameters=[BattleRecordFilterSerializer], responses=BattleRecordSerializer(many=True)
    )
    def list(self, request: Request) -> Response:
        """The battles that you may see, newest first, with those that are on the docket."""
        rows = BattleRecord.objects.filter(**self.sent(BattleRecordFilterSerializer)).reverse()
        found = battle_records.visible(self.viewer, self.request.club, rows)
        return self.listing(found, BattleRecordSerializer)

    def retrieve(self, request: Request, pk: str) -> Response:
        return self.show(BattleAccount(self._record(pk), self.viewer), BattleAccountSerializer)

    @extend_schema(request=NewReportSerializer)
    @action(methods=["post"], detail=True)
    def report(self, request: Request, pk: str) -> Response:
        """Writes a side's report, or the referee's notes. An empty text removes it."""
        return self._write(pk, disputes.write_report, NewReportSerializer)

    @extend_schema(request=ContestSerializer)
    @action(methods=["post"], detail=True, permission_classes=[IsLiaison])
    def contest(self, request: Request, pk: str) -> Response:
        """A liaison of one side contests the result."""
        return self._write(pk, disputes.contest, ContestSerializer)

    @extend_schema(request=DisputeDecisionSerializer)
    @action(methods=["post"], detail=True, permission_classes=[IsOfficer])
    def decide(self, request: Request, pk: str) -> Response:
        """An officer answers the open disputes. To change the result, use the command `correct`."""
        return self._write(pk, disputes.decide, DisputeDecisionSerializer)

    def _write(self, pk: str, service: Callable, body: type[serializers.Serializer]) -> Response:
        service(self.viewer, self._record(pk).pk, key=self.key, **self.sent(body))
        return self.retrieve(self.request, pk)

    def _record(self, pk: str) -> BattleRecord:
        return battle_records.find(self.viewer, self.request.club, pk)
