"""The state of the game. It is read-only here: each action gives a command."""

from typing import Any

from django.contrib import admin

from club.models import Character
from club.web import Request
from realm import models
from realm.admin.actions import declared_actions, giving
from realm.admin.base import SightedAdmin
from realm.rules import records
from realm.rules.docket import ConfirmResult, ReportResult
from realm.rules.lapse import ConfirmLapse
from realm.selectors import sight


class CountryRecordAdmin(SightedAdmin):
    """For one country's records. Those that are under way get their declaration's actions."""

    list_filter = ["country"]
    search_fields = ["country__name"]
    ordering = ["country"]

    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        self.actions = declared_actions(self.record)


@admin.register(models.CountryState)
class CountryStateAdmin(SightedAdmin):
    columns = ("name", "capitol", "treasury", "coffers", "absences", "lapsed")
    list_filter = ["lapsed"]
    search_fields = ["name", "capitol"]
    ordering = ["name"]
    secret = ("treasury", "coffers", "sent", "coin_drawn", "upkeep_order", "refused_upkeep")
    actions = [
        giving("confirm_lapse", "Confirm the lapse", lambda row: ConfirmLapse(country=row.pk)),
    ]

    def knows(self, request: Request, country: records.CountryState, secret: str) -> bool:
        return request.viewer.sees(country.id)


@admin.register(models.Proposal)
class ProposalAdmin(SightedAdmin):
    columns = ("country", "land")
    search_fields = ["country__name"]
    ordering = ["country"]


@admin.register(models.Holding)
class HoldingAdmin(SightedAdmin):
    columns = ("at", "owner", "structure", "settlement", "mine")
    list_filter = ["owner", "structure", "settlement"]
    search_fields = ["at", "owner__name"]
    ordering = ["at"]


@admin.register(models.Contents)
class ContentsAdmin(SightedAdmin):
    columns = ("at", "monsters", "find", "mine", "reward", "known_by", "cleared")
    list_filter = ["cleared"]
    search_fields = ["at", "monsters", "find"]
    ordering = ["at"]
    secret = ("known_by", "rerolls")


@admin.register(models.Work)
class WorkAdmin(CountryRecordAdmin):
    columns = ("country", "asset", "at", "queued", "events_left", "paid")
    list_filter = ["country", "asset", "queued"]
    search_fields = ["country__name", "asset", "at"]
    ordering = ["country", "queued", "order"]


@admin.register(models.Prize)
class PrizeAdmin(CountryRecordAdmin):
    columns = ("country", "reward", "source")
    search_fields = ["country__name", "source"]


@admin.register(models.CoinRequest)
class CoinRequestAdmin(CountryRecordAdmin):
    columns = ("country", "stones")


@admin.register(models.Ship)
class ShipAdmin(SightedAdmin):
    columns = ("asset", "owner", "at")
    list_filter = ["owner", "asset"]
    search_fields = ["owner__name", "asset", "at"]
    ordering = ["owner", "at"]


@admin.register(models.Voyage)
class VoyageAdmin(CountryRecordAdmin):
    columns = ("country", "ship", "to", "turn")
    search_fields = ["country__name", "to"]


@admin.register(models.Passage)
class PassageAdmin(SightedAdmin):
    columns = ("grantor", "grantee", "over", "open")
    list_filter = ["over", "open", "grantor", "grantee"]
    search_fields = ["grantor__name", "grantee__name"]
    ordering = ["grantor"]


@admin.register(models.Party)
class PartyAdmin(CountryRecordAdmin):
    columns = ("country", "purpose", "target", "at", "stage", "leader")
    list_filter = ["country", "purpose", "stage"]
    search_fields = ["country__name", "target", "at"]


@admin.register(models.QueuedSearch)
class QueuedSearchAdmin(CountryRecordAdmin):
    columns = ("country", "at", "leader", "size")
    search_fields = ["country__name", "at"]
    ordering = ["country", "order"]


@admin.register(models.Rest)
class RestAdmin(SightedAdmin):
    columns = ("name", "until")
    search_fields = ["name"]
    ordering = ["name"]

    def seen(self, request: Request) -> dict[Any, Any]:
        """Sight keeps every rest for the rules' sake, but one tells of a secret search."""
        realm, viewer = sight.of(request), request.viewer
        if viewer.is_impartial:
            return realm.rests
        members = Character.objects.filter(country__in=filter(viewer.sees, realm.countries))
        players = set(members.values_list("player", flat=True))
        return {player: rest for player, rest in realm.rests.items() if player in players}


@admin.register(models.Escape)
class EscapeAdmin(CountryRecordAdmin):
    columns = ("country", "at", "turn")
    search_fields = ["country__name", "at"]


@admin.register(models.War)
class WarAdmin(SightedAdmin):
    columns = ("attacker", "defender", "stage", "target", "turn", "peace_offered_by")
    list_filter = ["stage", "attacker", "defender"]
    search_fields = ["attacker__name", "defender__name", "target"]
    ordering = ["-seniority"]
    secret = ("peace_offered_by",)


@admin.register(models.StandingOrder)
class StandingOrderAdmin(CountryRecordAdmin):
    columns = ("country", "war", "targets", "swift", "stop")


@admin.register(models.Offer)
class OfferAdmin(SightedAdmin):
    columns = ("giver", "taker", "at", "ship", "price", "turn")
    list_filter = ["giver", "taker"]
    search_fields = ["giver__name", "taker__name", "at"]
    ordering = ["giver"]


@admin.register(models.Move)
class MoveAdmin(CountryRecordAdmin):
    columns = ("country", "seat", "origin", "at", "turn")
    list_filter = ["seat"]
    search_fields = ["country__name", "origin", "at"]


@admin.register(models.Battle)
class BattleAdmin(SightedAdmin):
    columns = ("at", "kind", "sides", "referee", "outcome")
    list_filter = ["kind"]
    search_fields = ["at", "referee__username"]
    ordering = ["at"]
    actions = [
        giving(
            "postpone",
            "Postpone the battle",
            lambda row: ReportResult(at=row.pk, outcome=records.Outcome(postponed=True)),
        ),
        giving("confirm", "Confirm the result", lambda row: ConfirmResult(at=row.pk)),
    ]


@admin.register(models.Relic)
class RelicAdmin(SightedAdmin):
    columns = ("name", "holder", "country", "claimed_by")
    list_filter = ["country"]
    search_fields = ["name", "holder", "note"]
    ordering = ["name"]
