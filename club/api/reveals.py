"""The log of reveals, and making one."""

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins, serializers
from rest_framework.request import Request
from rest_framework.response import Response

from club.api.base import Endpoint, LineField, id_of
from club.models import Country, Reveal
from club.selectors import journal
from club.services import reveals


class RevealSerializer(serializers.Serializer[Reveal]):
    """No id, since its gaps would count the reveals of other countries."""

    officer = serializers.CharField(read_only=True)
    country = id_of(
        Country.objects.all(), allow_null=True, help_text="Null for what unclaimed hexes hold."
    )
    way = serializers.CharField(
        read_only=True,
        help_text="`asked`, or else `indirect` or `referee`. Then `reason` says what happened.",
    )
    reason = LineField(max_length=300)
    at = serializers.DateTimeField(read_only=True)
    until = serializers.DateTimeField(read_only=True)


@extend_schema(tags=["club"])
class RevealsViewSet(mixins.ListModelMixin, Endpoint[Reveal]):
    """Newest first. Officers see them all, and a liaison those that touch their country."""

    queryset = Reveal.objects.none()
    serializer_class = RevealSerializer

    def get_queryset(self) -> QuerySet[Reveal]:
        return journal.reveals(self.viewer)

    def create(self, request: Request) -> Response:
        """An officer who plays opens a secret for an hour. The officers and the rival are told."""
        made = reveals.reveal(self.viewer, key=self.key, **self.sent(RevealSerializer))
        return self.answer(made, created=True)
