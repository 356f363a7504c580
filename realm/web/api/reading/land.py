"""The map's hexes, and what is known to lie hidden in them."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from club.refusals import not_found
from realm.rules.grid import Hex, Terrain, in_order
from realm.rules.records import Contents
from realm.web.api.base import RealmEndpoint, SeesMap
from realm.web.api.reading.base import (
    CountryFilterSerializer,
    RecordViewSet,
    ResponseSerializer,
    parse_hex_or_404,
)


class HexSerializer(serializers.Serializer[Hex]):
    at = serializers.CharField()
    terrain = serializers.ChoiceField(list(Terrain))
    region = serializers.CharField(allow_blank=True)
    name = serializers.CharField(allow_blank=True, help_text="As it is painted on the map.")
    given_name = serializers.CharField(allow_blank=True, help_text="What its owner calls it.")
    neighbours = serializers.ListField(child=serializers.CharField())
    owner = serializers.IntegerField(allow_null=True)
    structure = serializers.CharField(allow_null=True, help_text="A key in the catalogue.")
    settlement = serializers.CharField(allow_null=True, help_text="A key in the catalogue.")
    mine = serializers.IntegerField(allow_null=True, help_text="What it earns in a season.")

    def to_representation(self, at: Hex) -> dict[str, Any]:
        grid, holding = self.context["realm"].grid, self.context["realm"].holdings.get(at)
        held = ("owner", "structure", "settlement", "mine")
        return {
            "at": at,
            "terrain": grid.terrain[at],
            "region": self.context["realm"].settings.region_name(grid.regions.get(at, "")),
            "name": grid.labels.get(at, ""),
            "given_name": holding.name if holding else "",
            "neighbours": grid.neighbours(at),
            **{part: getattr(holding, part, None) for part in held},
        }


class HexesViewSet(RealmEndpoint):
    """Each hex, its owner and what stands on it."""

    serializer_class = HexSerializer
    permission_classes = [SeesMap]
    lookup_field, lookup_value_converter = "at", "str"

    @extend_schema(parameters=[CountryFilterSerializer])
    def list(self, request: Request) -> Response:
        country = self.sent(CountryFilterSerializer).get("country")
        if country is None:
            return self.listing(in_order(self.realm.grid.terrain), HexSerializer)
        return self.listing(in_order(h.at for h in self.realm.land_of(country)), HexSerializer)

    def retrieve(self, request: Request, at: str) -> Response:
        if (name := parse_hex_or_404(at)) not in self.realm.grid:
            raise not_found("hex")
        return self.show(name, HexSerializer)


class ContentsSerializer(ResponseSerializer):
    record = Contents
    field_names = ("at", "monsters", "monsters_note", "find", "mine", "reward", "cleared")
    secret_field_names = ("dice", "rerolls")

    def may_see(self, contents: Contents, secret: str) -> bool:
        return self.viewer.sees_hidden


class HexContentsViewSet(RecordViewSet):
    """The monsters, mines and ruins that you know of."""

    serializer_class = ContentsSerializer
    lookup_field = "at"
