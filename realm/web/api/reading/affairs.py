"""What a country has asked for, begun or been offered."""

from rest_framework import serializers

from realm.rules import building, records
from realm.web.api.reading.base import CountryRecordViewSet, ResponseSerializer, serializer_of


class ProposalsViewSet(CountryRecordViewSet):
    """The hexes that new countries ask for, each Capitol first."""

    serializer_class = serializer_of(records.Proposal, "country", "land")
    lookup_field, lookup_value_converter = "country", "int"


class WorkSerializer(ResponseSerializer):
    record = records.Work
    field_names = ("id", "country", "asset", "at", "replaces", "queued", "events_left", "paid")
    due = serializers.SerializerMethodField(help_text="The event at whose close it stands.")

    def get_due(self, work: records.Work) -> int | None:
        return None if work.queued else building.due(self.realm, work)


class WorksViewSet(CountryRecordViewSet):
    """Your build under way, and then your queue in its order."""

    serializer_class = WorkSerializer
    sorted_by = ("country", "queued", "order")


class PrizesViewSet(CountryRecordViewSet):
    """Your prizes that wait to be placed."""

    serializer_class = serializer_of(records.Prize, "id", "country", "reward", "source")


class CoinRequestsViewSet(CountryRecordViewSet):
    """Requests for coin that wait for the Marshall."""

    serializer_class = serializer_of(records.CoinRequest, "id", "country", "stones")


class PassagesViewSet(CountryRecordViewSet):
    """Passage that you have granted, been granted, asked for or offered."""

    serializer_class = serializer_of(records.Passage, "id", "over", "grantor", "grantee", "open")
    country_fields = ("grantor", "grantee")


class OffersViewSet(CountryRecordViewSet):
    """Offers of hexes and ships, by you and to you."""

    serializer_class = serializer_of(
        records.Offer, "id", "giver", "taker", "at", "ship", "price", "turn"
    )
    country_fields = ("giver", "taker")


class StandingOrdersViewSet(CountryRecordViewSet):
    """What you have left to be filed when a war's choice comes."""

    serializer_class = serializer_of(
        records.StandingOrder, "id", "war", "country", "targets", "swift", "stop", "ship"
    )
