"""Wars, the docket and the chronicle."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from club.api.base import IsOfficer
from realm.models import ChronicleLine
from realm.rules import docket, muster
from realm.rules.grid import Hex
from realm.rules.records import Battle, War
from realm.rules.war import machine
from realm.selectors import battles
from realm.web.api.base import RealmEndpoint, SeesMap
from realm.web.api.reading.base import CountryRecordViewSet, RecordViewSet, ResponseSerializer


class ChronicleLineSerializer(serializers.Serializer[ChronicleLine]):
    at = serializers.DateTimeField(source="entry.at")
    turn = serializers.IntegerField()
    topic = serializers.CharField()
    text = serializers.CharField()
    war = serializers.CharField(allow_blank=True)
    hex = serializers.CharField(source="at", allow_blank=True)


class ChronicleFilterSerializer(serializers.Serializer[Any]):
    turn = serializers.IntegerField(required=False, min_value=1, max_value=10**6)
    topic = serializers.CharField(required=False, max_length=64)


def _chronicle() -> QuerySet[ChronicleLine]:
    return ChronicleLine.objects.current().select_related("entry")


class ChronicleViewSet(RealmEndpoint):
    """The public news, newest first."""

    serializer_class = ChronicleLineSerializer
    permission_classes = [SeesMap]

    @extend_schema(parameters=[ChronicleFilterSerializer])
    def list(self, request: Request) -> Response:
        lines = _chronicle().filter(**self.sent(ChronicleFilterSerializer))
        return self.listing(lines.reverse(), ChronicleLineSerializer)


class WarSerializer(ResponseSerializer):
    record = War
    field_names = (
        *("id", "attacker", "defender", "declared", "stage", "target", "turn", "joined"),
        *("lost", "ending"),
    )
    secret_field_names = ("peace_offered_by",)
    to_move = serializers.SerializerMethodField(help_text="The country that has a choice to make.")

    def may_see(self, war: War, secret: str) -> bool:
        return self.viewer.sees(war.attacker) or self.viewer.sees(war.defender)

    def get_to_move(self, war: War) -> int | None:
        return machine.sides(war)[0] if war.stage in machine.CHOICES else None


class WarsViewSet(CountryRecordViewSet):
    """Every war, newest first."""

    serializer_class = WarSerializer
    permission_classes = [SeesMap]
    country_fields = ("attacker", "defender")

    def sort_key(self, war: War) -> Any:
        return -war.seniority

    @extend_schema(responses=ChronicleLineSerializer(many=True))
    @action(detail=True)
    def story(self, request: Request, pk: str) -> Response:
        """What has happened in a war, oldest first."""
        lines = _chronicle().filter(war=self.get_object().id)
        return self.listing(lines, ChronicleLineSerializer)


class BattleSideSerializer(serializers.Serializer[Any]):
    country = serializers.IntegerField()
    name = serializers.CharField()
    capacity = serializers.IntegerField(allow_null=True, help_text="What its ship holds.")
    paid_for = serializers.IntegerField(allow_null=True, help_text="The size of its search party.")
    swift = serializers.BooleanField()
    allies_allowed = serializers.IntegerField(allow_null=True, help_text="Once it is mustered.")


class BattleSerializer(ResponseSerializer):
    record = Battle
    field_names = ("at", "kind", "war", "ships", "referee", "musters", "relics", "outcome")
    title = serializers.SerializerMethodField()
    sides = serializers.SerializerMethodField(help_text="Whoever attacks that day comes first.")
    confirmed = serializers.BooleanField(source="confirmed_by", read_only=True)
    result_version = serializers.SerializerMethodField(help_text="Changes when `outcome` does.")

    def get_result_version(self, battle: Battle) -> str:
        return battles.fingerprint(battle.outcome)

    def get_title(self, battle: Battle) -> str:
        return docket.title(battle)

    @extend_schema_field(BattleSideSerializer(many=True))
    def get_sides(self, battle: Battle) -> list[dict[str, Any]]:
        realm, counted = self.realm, {side.country: side for side in battle.musters}
        return [
            {
                "country": side,
                "name": realm.name(side),
                **vars(muster.terms(realm, battle, side)),
                "allies_allowed": (
                    muster.allies_allowed(realm, battle, side, counted) if side in counted else None
                ),
            }
            for side in battle.sides
        ]


class BattlesViewSet(RecordViewSet):
    """The docket of the locked event: the battles that you fight or run."""

    serializer_class = BattleSerializer
    lookup_field = "at"

    def records(self) -> dict[Hex, Battle]:
        return {battle.at: battle for battle in docket.battles(self.realm)}


class RefereeSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    username = serializers.CharField()


class RefereesViewSet(RealmEndpoint):
    """For officers: the accounts that can be given a battle."""

    serializer_class = RefereeSerializer
    permission_classes = [IsOfficer]

    def list(self, request: Request) -> Response:
        rows = [{"id": pk, "username": name} for pk, name in battles.referees().items()]
        return self.listing(rows, RefereeSerializer)
