"""What a country has asked for, begun or been offered."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers

from realm.rules import building, records
from realm.web.api.reading.base import CountryTable, Shown


class ProposalSerializer(Shown):
    record = records.Proposal
    shows = ("country", "land")


@extend_schema(tags=["realm"])
class Proposals(CountryTable):
    """The hexes that new countries ask for, each Capitol first."""

    serializer_class = ProposalSerializer
    lookup_field, lookup_value_converter = "country", "int"


class WorkSerializer(Shown):
    record = records.Work
    shows = ("id", "country", "asset", "at", "replaces", "queued", "events_left", "paid")
    due = serializers.SerializerMethodField(help_text="The event at whose close it stands.")

    def get_due(self, work: records.Work) -> int | None:
        return None if work.queued else building.due(self.realm, work)


@extend_schema(tags=["realm"])
class Works(CountryTable):
    """Your build under way, and then your queue in its order."""

    serializer_class = WorkSerializer

    def place(self, work: records.Work) -> Any:
        return work.country, work.queued, work.order


class PrizeSerializer(Shown):
    record = records.Prize
    shows = ("id", "country", "reward", "source")


@extend_schema(tags=["realm"])
class Prizes(CountryTable):
    """Your prizes that wait to be placed."""

    serializer_class = PrizeSerializer


class CoinRequestSerializer(Shown):
    record = records.CoinRequest
    shows = ("id", "country", "stones")


@extend_schema(tags=["realm"])
class CoinRequests(CountryTable):
    """Requests for coin that wait for the Marshall."""

    serializer_class = CoinRequestSerializer


class PassageSerializer(Shown):
    record = records.Passage
    shows = ("id", "over", "grantor", "grantee", "open")


@extend_schema(tags=["realm"])
class Passages(CountryTable):
    """Passage that you have granted, been granted, asked for or offered."""

    serializer_class = PassageSerializer
    concerns = ("grantor", "grantee")


class OfferSerializer(Shown):
    record = records.Offer
    shows = ("id", "giver", "taker", "at", "ship", "price", "turn")


@extend_schema(tags=["realm"])
class Offers(CountryTable):
    """Offers of hexes and ships, by you and to you."""

    serializer_class = OfferSerializer
    concerns = ("giver", "taker")


class StandingOrderSerializer(Shown):
    record = records.StandingOrder
    shows = ("id", "war", "country", "targets", "swift", "stop")


@extend_schema(tags=["realm"])
class StandingOrders(CountryTable):
    """What you have left to be filed when a war's choice comes."""

    serializer_class = StandingOrderSerializer
