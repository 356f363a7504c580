"""Titles and awards."""

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers, status
from rest_framework.permissions import IsAuthenticated
from rest_framework.request import Request
from rest_framework.response import Response

from club.api.base import Endpoint, IsOfficerOrReadOnly, LineField, id_of
from club.honours import services
from club.models import Honour, Player


class HonourSerializer(serializers.Serializer):
    id = serializers.IntegerField(read_only=True)
    player = id_of(Player.objects.all())
    kind = serializers.ChoiceField(Honour.Kind.choices)
    name = LineField(max_length=80)
    reason = LineField(max_length=300, required=False, allow_blank=True)
    granted_on = serializers.DateField(required=False, help_text="Today, if it is left out.")


class HonourFilterSerializer(serializers.Serializer):
    player = id_of(Player.objects.all(), required=False)


@extend_schema(tags=["players"])
class HonoursViewSet(mixins.RetrieveModelMixin, Endpoint[Honour]):
    """The titles and awards that officers have granted."""

    queryset: QuerySet[Honour] = Honour.objects.all()
    serializer_class = HonourSerializer
    permission_classes = [IsAuthenticated, IsOfficerOrReadOnly]

    @extend_schema(parameters=[HonourFilterSerializer])
    def list(self, request: Request) -> Response:
        """Everybody's or one player's, newest first."""
        found = self.get_queryset().filter(**self.sent(HonourFilterSerializer))
        return self.listing(found, HonourSerializer)

    def create(self, request: Request) -> Response:
        """An officer grants one, and the player is told."""
        granted = services.grant(self.viewer, key=self.key, **self.sent(HonourSerializer))
        return self.answer(granted, created=True)

    def destroy(self, request: Request, pk: int) -> Response:
        """An officer takes one back, and the player is told."""
        services.take_back(self.viewer, pk, key=self.key)
        return Response(status=status.HTTP_204_NO_CONTENT)
