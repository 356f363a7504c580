"""The standings, and the map as it stood after each campaign event."""

from typing import Any

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from club.refusals import not_found
from realm.models import LandEvent
from realm.rules.grid import in_order
from realm.rules.records import Holding, Turn
from realm.selectors import past_events
from realm.web.api.base import RealmEndpoint, SeesMap
from realm.web.api.reading.base import ResponseSerializer


class LandHeldSerializer(serializers.Serializer[past_events.CountryStanding]):
    country = serializers.IntegerField(source="country.pk")
    name = serializers.CharField(source="country.name")
    hexes = serializers.IntegerField()
    lapsed = serializers.BooleanField()
    past = serializers.ListField(
        child=serializers.IntegerField(), help_text="Its hexes at each close, from the first."
    )


class PastEventSerializer(serializers.Serializer[LandEvent]):
    turn = serializers.IntegerField()
    event = serializers.IntegerField(source="event_id", help_text="Its id on the calendar.")
    closed_at = serializers.DateTimeField()


class PastHoldingSerializer(ResponseSerializer):
    record = Holding
    field_names = ("at", "owner", "structure", "settlement", "mine")


class PastMapSerializer(serializers.Serializer[Any]):
    turn = serializers.IntegerField()
    holdings = PastHoldingSerializer(many=True)
    chronicle = serializers.ListField(child=serializers.CharField())
    withdrawn = serializers.ListField(
        child=serializers.CharField(), help_text="What the chronicle told before a correction."
    )


class StandingsViewSet(RealmEndpoint):
    """The land that each country holds and has held, the largest first."""

    serializer_class = LandHeldSerializer
    permission_classes = [SeesMap]

    def list(self, request: Request) -> Response:
        return self.listing(past_events.standings(self.realm), LandHeldSerializer)


class HistoryViewSet(RealmEndpoint):
    """The campaign events that have been closed, oldest first."""

    serializer_class = PastEventSerializer
    permission_classes = [SeesMap]
    lookup_field = "turn"

    def list(self, request: Request) -> Response:
        return self.listing(past_events.closed_events(), PastEventSerializer)

    @extend_schema(
        parameters=[OpenApiParameter("turn", int, OpenApiParameter.PATH)],
        responses=PastMapSerializer,
    )
    def retrieve(self, request: Request, turn: Turn) -> Response:
        """Who held what at an event's close, and its chronicle."""
        then = past_events.map_after(turn) if turn <= self.realm.clock.closed else None
        if then is None:
            raise not_found("past campaign event")
        told, withdrawn = past_events.chronicle(turn)
        holdings = [then.holdings[at] for at in in_order(then.holdings)]
        past = {"turn": turn, "holdings": holdings, "chronicle": told, "withdrawn": withdrawn}
        return self.show(past, PastMapSerializer)
