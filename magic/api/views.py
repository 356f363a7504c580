from collections.abc import Sequence
from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema
from rest_framework import mixins
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import BaseSerializer

from club.api.base import Endpoint
from club.models import Character, Club
from magic import selectors
from magic.api import serializers
from magic.models import Spell
from magic.services import catalogue, spellbooks, taps


class SpellsViewSet(
    mixins.CreateModelMixin,
    mixins.UpdateModelMixin,
    mixins.ListModelMixin,
    mixins.RetrieveModelMixin,
    Endpoint[Spell],
):
    """The spell catalogue. Officers change it, and each change is journalled."""

    queryset = Spell.objects.none()
    serializer_class = serializers.SpellSerializer

    def get_queryset(self) -> QuerySet[Spell]:
        return selectors.catalogue(self.viewer)

    def perform_create(self, serializer: BaseSerializer[Spell]) -> None:
        self.perform_update(serializer)

    def perform_update(self, serializer: BaseSerializer[Spell]) -> None:
        spell = serializer.instance or Spell()
        for field, value in serializer.validated_data.items():
            setattr(spell, field, value)
        serializer.instance = catalogue.save_spell(self.viewer, spell, key=self.key)


class CastersViewSet(Endpoint[Character]):
    """Your own casters, and for an officer or referee those of players with no account."""

    queryset = Character.objects.none()
    serializer_class = serializers.CasterSerializer

    def get_queryset(self) -> QuerySet[Character]:
        return selectors.casters(self.viewer).order_by("name", "pk")

    def list(self, request: Request) -> Response:
        page = self.paginate_queryset(self.get_queryset()) or []
        return self.get_paginated_response(self._described(page))

    def retrieve(self, request: Request, pk: int) -> Response:
        return Response(self._described([self.get_object()])[0])

    @extend_schema(responses=serializers.SpellbookPageSerializer(many=True))
    @action(detail=True, pagination_class=None)
    def spellbook(self, request: Request, pk: int) -> Response:
        """Each spell that the caster can cast, with its incantation and word count."""
        return self.listing(self._book(self.get_object()), serializers.SpellbookPageSerializer)

    @extend_schema(
        request=serializers.IncantationSerializer,
        responses=serializers.SpellbookPageSerializer,
    )
    @spellbook.mapping.post
    def write(self, request: Request, pk: int) -> Response:
        """Replaces one spell's incantation."""
        caster, sent = self.get_object(), self.sent(serializers.IncantationSerializer)
        spellbooks.write_incantation(self.viewer, caster, key=self.key, **sent)
        page = next(p for p in self._book(caster) if p.spell == sent["spell"])
        return self.show(page, serializers.SpellbookPageSerializer)

    @extend_schema(responses=serializers.SpellPointEntrySerializer(many=True))
    @action(detail=True)
    def ledger(self, request: Request, pk: int) -> Response:
        """The caster's spell-point ledger, newest first."""
        entries = selectors.ledger(self.get_object())
        return self.listing(entries, serializers.SpellPointEntrySerializer)

    @extend_schema(
        request=serializers.TapSerializer,
        responses={201: serializers.SpellPointEntrySerializer},
    )
    @ledger.mapping.post
    def tap(self, request: Request, pk: int) -> Response:
        """Casts a spell, reverses a mistake, or starts or ends a Land Event."""
        caster, sent = self.get_object(), self.sent(serializers.TapSerializer)
        entry = taps.submit(self.viewer, caster, key=self.key, **sent)
        return self.show(entry, serializers.SpellPointEntrySerializer, created=True)

    def _book(self, caster: Character) -> Sequence[selectors.SpellbookPage]:
        return selectors.spellbook(caster, Club.current().rank_of(caster))

    def _described(self, casters: Sequence[Character]) -> Any:
        club = Club.current()
        pools = selectors.points_of(casters, club)
        rows = [{"caster": c, "rank": club.rank_of(c), "pool": pools[c.pk]} for c in casters]
        return serializers.CasterSerializer(rows, many=True).data
