"""What a country has asked for, begun or been offered."""

from rest_framework import serializers

from realm.rules import building, records
from realm.web.api.reading.base import CountryRecordViewSet, ResponseSerializer


class ProposalSerializer(ResponseSerializer):
    record = records.Proposal
    field_names = ("country", "land")


class ProposalsViewSet(CountryRecordViewSet):
    """The hexes that new countries ask for, each Capitol first."""

    serializer_class = ProposalSerializer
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


class PrizeSerializer(ResponseSerializer):
    record = records.Prize
    field_names = ("id", "country", "reward", "source")


class PrizesViewSet(CountryRecordViewSet):
    """Your prizes that wait to be placed."""

    serializer_class = PrizeSerializer


class CoinRequestSerializer(ResponseSerializer):
    record = records.CoinRequest
    field_names = ("id", "country", "stones")


class CoinRequestsViewSet(CountryRecordViewSet):
    """Requests for coin that wait for the Marshall."""

    serializer_class = CoinRequestSerializer


class PassageSerializer(ResponseSerializer):
    record = records.Passage
    field_names = ("id", "over", "grantor", "grantee", "open")


class PassagesViewSet(CountryRecordViewSet):
    """Passage that you have granted, been granted, asked for or offered."""

    serializer_class = PassageSerializer
    country_fields = ("grantor", "grantee")


class OfferSerializer(ResponseSerializer):
    record = records.Offer
    field_names = ("id", "giver", "taker", "at", "ship", "price", "turn")


class OffersViewSet(CountryRecordViewSet):
    """Offers of hexes and ships, by you and to you."""

    serializer_class = OfferSerializer
    country_fields = ("giver", "taker")


class StandingOrderSerializer(ResponseSerializer):
    record = records.StandingOrder
    field_names = ("id", "war", "country", "targets", "swift", "stop", "ship")


class StandingOrdersViewSet(CountryRecordViewSet):
    """What you have left to be filed when a war's choice comes."""

    serializer_class = StandingOrderSerializer
