"""A country's plans, and what each would come to."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from club.api.base import Endpoint
from realm.models import Plan
from realm.rules.plans.outlook import BattleResult
from realm.selectors.plans import scenarios
from realm.selectors.plans.reports import PlanReport


class PlanSerializer(serializers.ModelSerializer[Plan]):
    class Meta:
        model = Plan
        fields = ("id", "country", "name")


class PlanStepSerializer(serializers.Serializer[Any]):
    id = serializers.CharField()
    kind = serializers.CharField(help_text="The command that it would give.")
    title = serializers.CharField()
    cost = serializers.IntegerField()
    done = serializers.IntegerField(allow_null=True, help_text="The event at which it is done.")
    problem = serializers.CharField(help_text="Why it would not work. Empty if it would.")
    changes = serializers.ListField(
        child=serializers.CharField(), help_text="What has changed since it was planned."
    )


class PlanBattleSerializer(serializers.Serializer[Any]):
    at = serializers.CharField()
    title = serializers.CharField()
    assumed = serializers.ChoiceField(
        [result.value for result in BattleResult],
        source="result",
        allow_null=True,
        help_text="Null if a result has been reported.",
    )


class PlanSeasonSerializer(serializers.Serializer[Any]):
    day = serializers.DateField()
    income = serializers.IntegerField()
    upkeep = serializers.IntegerField()
    coffers = serializers.IntegerField(help_text="After the season.")
    vanished = serializers.ListField(child=serializers.CharField())


class PlanEventSerializer(serializers.Serializer[Any]):
    turn = serializers.IntegerField()
    day = serializers.DateField()
    on_calendar = serializers.BooleanField(help_text="If it is false, the day is an estimate.")
    steps = PlanStepSerializer(many=True)
    seasons = PlanSeasonSerializer(many=True, help_text="Those settled since the event before.")
    battles = PlanBattleSerializer(many=True)
    coffers = serializers.IntegerField(help_text="After the close.")
    hexes = serializers.IntegerField(help_text="After the close.")


class PlanPaybackSerializer(serializers.Serializer[Any]):
    what = serializers.CharField()
    cost = serializers.IntegerField()
    gain = serializers.IntegerField(help_text="Income less upkeep, each season.")
    season = serializers.DateField(allow_null=True, help_text="When it has paid for itself.")


class PlanReportSerializer(serializers.Serializer[Any]):
    id = serializers.CharField(source="plan.id")
    country = serializers.IntegerField()
    name = serializers.CharField(source="plan.name")
    first_refused = PlanStepSerializer(allow_null=True)
    events = PlanEventSerializer(many=True)
    paybacks = PlanPaybackSerializer(many=True)


class PlansViewSet(mixins.ListModelMixin, Endpoint[Plan]):
    """Your country's plans. Reading one works it out for the year ahead."""

    queryset = Plan.objects.none()
    serializer_class = PlanSerializer
    lookup_value_converter = "str"

    def get_queryset(self) -> QuerySet[Plan]:
        return scenarios.visible_to(self.viewer)

    @extend_schema(responses=PlanReportSerializer)
    def retrieve(self, request: Request, pk: str) -> Response:
        return self.show(PlanReport(self.get_object(), self.request.club), PlanReportSerializer)
