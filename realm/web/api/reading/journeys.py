"""Ships, voyages, parties, escapes, and moves of a Capitol or Treasury."""

from rest_framework import serializers

from realm.rules import marching, records, seats, ships
from realm.web.api.base import SeesMap
from realm.web.api.reading.base import CountryRecordViewSet, ResponseSerializer, serializer_of

_DUE = "The event at which it arrives, unless held up."


class ShipsViewSet(CountryRecordViewSet):
    """Every ship, and where it lies."""

    serializer_class = serializer_of(records.Ship, "id", "owner", "asset", "at")
    permission_classes = [SeesMap]
    country_fields = ("owner",)


class VoyageSerializer(ResponseSerializer):
    record = records.Voyage
    field_names = ("ship", "country", "to", "route", "turn")
    due = serializers.SerializerMethodField(help_text=_DUE)

    def get_due(self, voyage: records.Voyage) -> int:
        return ships.due(self.realm, voyage)


class VoyagesViewSet(CountryRecordViewSet):
    """Your ships' orders, and those of any ship that carries a war party."""

    serializer_class = VoyageSerializer
    permission_classes = [SeesMap]
    lookup_field = "ship"


class PartySerializer(ResponseSerializer):
    record = records.Party
    field_names = (
        *("id", "country", "purpose", "war", "stage", "target", "at", "route", "turn"),
        *("points", "swift", "size", "leader", "ship", "capacity"),
    )
    secret_field_names = ("refundable",)
    blocked = serializers.BooleanField(
        read_only=True, help_text="Its way was closed at the last lock."
    )
    due = serializers.SerializerMethodField(help_text=_DUE)

    def get_due(self, party: records.Party) -> int:
        return marching.due(self.realm, party)


class PartiesViewSet(CountryRecordViewSet):
    """Your searches and invasions, and every war's party."""

    serializer_class = PartySerializer
    permission_classes = [SeesMap]


class QueuedSearchSerializer(ResponseSerializer):
    record = records.QueuedSearch
    field_names = ("id", "country", "at", "leader", "size", "swift", "via", "ship", "landing")


class QueuedSearchesViewSet(CountryRecordViewSet):
    """Your Land Searches that wait to be filed, in their order."""

    serializer_class = QueuedSearchSerializer
    sorted_by = ("country", "order")


class EscapesViewSet(CountryRecordViewSet):
    """The hexes whose monsters you may invade, by filing for `turn`."""

    serializer_class = serializer_of(records.Escape, "id", "country", "at", "turn")


class MoveSerializer(ResponseSerializer):
    record = records.Move
    field_names = ("country", "seat", "origin", "at", "route", "turn", "with_treasury")
    due = serializers.SerializerMethodField(help_text=_DUE)

    def get_due(self, move: records.Move) -> int:
        return seats.due(self.realm, move)


class MovesViewSet(CountryRecordViewSet):
    """Your Capitol or Treasury on its way."""

    serializer_class = MoveSerializer
    lookup_field, lookup_value_converter = "country", "int"
