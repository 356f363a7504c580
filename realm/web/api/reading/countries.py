"""Countries, and each one's own books."""

from functools import cached_property
from typing import Any

from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.decorators import action
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from club import models as club
from club.refusals import not_found
from realm.rules import land_event, marching, money, seasons
from realm.rules.grid import in_order
from realm.rules.records import CountryState
from realm.selectors import leaders, statement
from realm.selectors.country.prospects import Prospects
from realm.web.api.base import SeesMap
from realm.web.api.reading.base import RecordViewSet, ResponseSerializer


class CountrySerializer(ResponseSerializer):
    record = CountryState
    field_names = ("id", "name", "capitol", "founding", "since", "lapsed")
    secret_field_names = ("treasury", "coffers", "absences")
    colour = serializers.SerializerMethodField()
    emblem = serializers.SerializerMethodField()
    at_war = serializers.SerializerMethodField()
    trapped = serializers.SerializerMethodField()

    def may_see(self, country: CountryState, secret: str) -> bool:
        return self.viewer.sees(country.id) or (secret == "absences" and self.viewer.is_officer)

    @cached_property
    def _arms(self) -> dict[int, club.Country]:
        return club.Country.objects.in_bulk()

    def get_colour(self, country: CountryState) -> str:
        return self._arms[country.id].colour

    def get_emblem(self, country: CountryState) -> str:
        return self._arms[country.id].emblem

    def get_at_war(self, country: CountryState) -> bool:
        return self.realm.at_war(country.id)

    def get_trapped(self, country: CountryState) -> bool:
        return self.realm.trapped(country.id)


class CoffersSerializer(ResponseSerializer):
    record = CountryState
    field_names = ("coffers", "sent", "coin_drawn", "upkeep_order", "refused_upkeep")
    may_send = serializers.SerializerMethodField(help_text="Before the next close.")
    may_draw = serializers.SerializerMethodField(help_text="As coin, before the next close.")
    land_event = serializers.SerializerMethodField(help_text="What it is used for, unless free.")

    def get_may_send(self, country: CountryState) -> int:
        return money.may_send(self.realm, country)

    def get_may_draw(self, country: CountryState) -> int:
        return min(money.may_send(self.realm, country), money.may_draw(self.realm, country))

    def get_land_event(self, country: CountryState) -> str | None:
        return land_event.taken_by(self.realm, country.id)


class StatementLineSerializer(ResponseSerializer):
    record = statement.StatementLine
    field_names = ("why", "change", "balance", "certificate")
    at = serializers.DateTimeField()


class UpkeepSerializer(ResponseSerializer):
    record = seasons.Upkeep
    field_names = ("at", "paid", "refused", "stands")
    asset = serializers.CharField(source="asset.key")


class SeasonAccountsSerializer(ResponseSerializer):
    record = seasons.SeasonAccounts
    field_names = ("income", "upkeep", "before")
    earned = serializers.IntegerField()
    paid = serializers.IntegerField()
    after = serializers.IntegerField()


class ForecastSerializer(SeasonAccountsSerializer):
    expected = serializers.SerializerMethodField(
        help_text="The same figures, including what is under way or queued until the season."
    )

    @extend_schema_field(SeasonAccountsSerializer)
    def get_expected(self, accounts: seasons.SeasonAccounts) -> dict[str, Any]:
        view = self.context["view"]
        expected = Prospects(self.realm, view.own().id, view.request.club).season
        return SeasonAccountsSerializer(expected, context=self.context).data


class TravelSerializer(serializers.Serializer[Any]):
    at = serializers.CharField()
    points = serializers.IntegerField()
    events = serializers.IntegerField()
    swift_events = serializers.IntegerField()


class LeaderSerializer(ResponseSerializer):
    record = leaders.Candidate
    field_names = ("person",)
    refusal = serializers.CharField(source="refusal.code", allow_null=True)
    why_not = serializers.CharField(source="refusal.message", allow_null=True)


class ArrivalSerializer(serializers.Serializer[Any]):
    turn = serializers.IntegerField(
        required=False, min_value=1, help_text="The event of arrival, if not the one now filed for."
    )
    swift = serializers.BooleanField(default=False)


class CountriesViewSet(RecordViewSet):
    """The countries that have been founded."""

    serializer_class = CountrySerializer
    permission_classes = [SeesMap]
    lookup_value_converter = "int"

    def own(self) -> CountryState:
        country = self.get_object()
        if country.lapsed or not self.viewer.sees(country.id):
            raise not_found("record")
        return country

    @extend_schema(responses=CoffersSerializer)
    @action(detail=True, permission_classes=[IsAuthenticated])
    def coffers(self, request: Request, pk: int) -> Response:
        """Your balance, what is left under each cap, and your Land Event."""
        return self.show(self.own(), CoffersSerializer)

    @extend_schema(responses=StatementLineSerializer(many=True))
    @action(detail=True, permission_classes=[IsAuthenticated])
    def statement(self, request: Request, pk: int) -> Response:
        """Every payment in and out, newest first, with the balance after it."""
        if pk not in self.realm.countries or not self.viewer.sees(pk):
            raise not_found("record")
        return self.listing(statement.Statement(self.viewer, pk), StatementLineSerializer)

    @extend_schema(responses=ForecastSerializer)
    @action(detail=True, permission_classes=[IsAuthenticated])
    def forecast(self, request: Request, pk: int) -> Response:
        """The next season's income and upkeep, on what you hold now."""
        return self.show(seasons.season_accounts(self.realm, self.own()), ForecastSerializer)

    @extend_schema(responses=TravelSerializer(many=True))
    @action(detail=True, permission_classes=[IsAuthenticated])
    def travel(self, request: Request, pk: int) -> Response:
        """How long you take to march to each hex that you can reach."""
        points = marching.travel_points(self.realm, self.own().id)
        rows = [
            {
                "at": at,
                "points": points[at],
                "events": marching.events_for(self.realm.settings, points[at], swift=False),
                "swift_events": marching.events_for(self.realm.settings, points[at], swift=True),
            }
            for at in in_order(points)
            if points[at]
        ]
        return self.listing(rows, TravelSerializer)

    @extend_schema(parameters=[ArrivalSerializer], responses=LeaderSerializer(many=True))
    @action(detail=True, permission_classes=[IsAuthenticated])
    def leaders(self, request: Request, pk: int) -> Response:
        """The characters whose class can lead your search, and why any of them cannot."""
        country, asked = self.own().id, self.sent(ArrivalSerializer)
        people = leaders.of_leading_classes(self.viewer, self.request.club, country)
        turn = asked.get("turn", self.realm.clock.filing)
        found = leaders.candidates(self.realm, people, country, turn, swift=asked["swift"])
        return self.listing(found, LeaderSerializer)
