"""Asking to join a country, and the answer."""

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers, status
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from club.api.base import Endpoint, id_of
from club.models import Character, Country, JoinRequest
from club.selectors import people
from club.services import membership


class JoinRequestSerializer(serializers.Serializer):
    id = serializers.IntegerField(read_only=True)
    character = id_of(Character.objects.all())
    country = id_of(Country.objects.all())
    at = serializers.DateTimeField(read_only=True)


class ArmsSerializer(serializers.ModelSerializer[Country]):
    class Meta:
        model = Country
        fields = ["id", "name", "colour", "emblem"]


@extend_schema(tags=["players"])
class JoinRequestsViewSet(mixins.ListModelMixin, Endpoint[JoinRequest]):
    """The requests that you have made, or may answer."""

    queryset = JoinRequest.objects.none()
    serializer_class = JoinRequestSerializer

    def get_queryset(self) -> QuerySet[JoinRequest]:
        return people.join_requests(self.viewer)

    def create(self, request: Request) -> Response:
        """Asks for one of your characters to join a country."""
        sent = self.sent(JoinRequestSerializer)
        return self.answer(membership.ask_to_join(self.viewer, key=self.key, **sent), created=True)

    @extend_schema(responses=ArmsSerializer(many=True))
    @action(detail=False)
    def countries(self, request: Request) -> Response:
        """The countries that a character can ask to join."""
        return self.listing(Country.objects.all(), ArmsSerializer)

    @extend_schema(request=None, responses={204: None})
    @action(["post"], detail=True)
    def accept(self, request: Request, pk: int) -> Response:
        """The country's liaison, or an officer, lets the character in."""
        membership.answer(self.viewer, pk, accept=True, key=self.key)
        return Response(status=status.HTTP_204_NO_CONTENT)

    @extend_schema(request=None, responses={204: None})
    @action(["post"], detail=True)
    def decline(self, request: Request, pk: int) -> Response:
        """Declines a request, or withdraws your own."""
        membership.answer(self.viewer, pk, accept=False, key=self.key)
        return Response(status=status.HTTP_204_NO_CONTENT)
