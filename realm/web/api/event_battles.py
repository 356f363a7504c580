"""An event's battles and head counts, as its page shows them."""

from django.urls import path
from drf_spectacular.utils import extend_schema
from rest_framework import serializers, status
from rest_framework.request import Request
from rest_framework.response import Response

from club.api.base import Endpoint
from club.changes import require_officer
from club.models import Event
from realm.rules.grid import Hex
from realm.selectors import event_battles
from realm.services import battle_plans


class EventBattleSerializer(serializers.Serializer):
    at = serializers.CharField()
    title = serializers.CharField()
    sides = serializers.CharField()
    starts_at = serializers.DateTimeField(allow_null=True)
    is_own = serializers.BooleanField(help_text="Your country fights in it.")
    may_call = serializers.BooleanField(help_text="You can call your members to it.")


class BattleTimeSerializer(serializers.Serializer):
    day = serializers.DateField(required=False, help_text="The event’s first, if left out.")
    start = serializers.TimeField(allow_null=True, help_text="By the club’s clock. Null clears it.")


def _names(answer: str) -> serializers.ListField:
    return serializers.ListField(child=serializers.CharField(), source=f"replies.{answer}")


class HeadCountSerializer(serializers.Serializer):
    country = serializers.IntegerField(source="replies.country.pk")
    going = _names("going")
    maybe = _names("maybe")
    not_going = _names("not_going")
    no_reply = _names("no_reply")
    allies = serializers.ListField(child=serializers.CharField())


@extend_schema(tags=["calendar"])
class EventBattlesViewSet(Endpoint[Event]):
    queryset = Event.objects.all()
    serializer_class = EventBattleSerializer

    @extend_schema(responses=EventBattleSerializer(many=True))
    def battles(self, request: Request, pk: int) -> Response:
        """The event's battles that you may know of, in order of time."""
        found = event_battles.listed(self.viewer, self.request.club, self.get_object())
        return self.listing(found, EventBattleSerializer)

    @extend_schema(responses=HeadCountSerializer(many=True))
    def head_counts(self, request: Request, pk: int) -> Response:
        """Who is coming, for each country whose secrets you may know."""
        found = event_battles.strengths(self.viewer, self.request.club, self.get_object())
        return self.listing(found, HeadCountSerializer)

    @extend_schema(request=BattleTimeSerializer, responses={204: None})
    def set_time(self, request: Request, pk: int, at: Hex) -> Response:
        """An officer gives a battle its day and time."""
        require_officer(self.viewer, "give a battle its time")
        when = self.sent(BattleTimeSerializer)
        battle_plans.set_time(self.viewer, self.get_object(), at, key=self.key, **when)
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(request=None, responses={204: None})
    def call(self, request: Request, pk: int, at: Hex) -> Response:
        """A liaison tells their country's members of its search or invasion."""
        battle_plans.call_members(self.viewer, self.get_object(), at, key=self.key)
        return Response(status=status.HTTP_204_NO_CONTENT)


urlpatterns = [
    path(f"events/<int:pk>/{route}", EventBattlesViewSet.as_view({method: action}), name=name)
    for route, method, action, name in (
        ("battles/", "get", "battles", "event-battles"),
        ("battles/<slug:at>/time/", "post", "set_time", "event-battle-time"),
        ("battles/<slug:at>/call/", "post", "call", "event-battle-call"),
        ("head-counts/", "get", "head_counts", "event-head-counts"),
    )
]
