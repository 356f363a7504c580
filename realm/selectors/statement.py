"""A country's statement: its side of the ledger, with the balance after each line."""

import re
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Case, F, Q, QuerySet, Sum, When, Window

from club.viewer import Viewer
from realm.models import LedgerEntry
from realm.rules.records import CountryId
from realm.rules.reference import Stones
from realm.rules.state import Account
from realm.rules.transfers import AcceptOffer
from realm.rules.war.declarations import STEP_NAMES
from realm.selectors.replay import history

_ANY_ATTACK = "War with"
"""The first release began the line for every kind of attack with these words."""
_HELD = re.compile("Held for (?P<seller>.+): the price of (?P<what>.+)")


@dataclass(frozen=True)
class StatementLine:
    at: datetime
    why: str
    change: Stones
    """Below zero for what left the coffers."""
    balance: Stones
    certificate: str


def _entries(viewer: Viewer, country: CountryId) -> QuerySet[LedgerEntry]:
    if not viewer.sees(country):
        return LedgerEntry.objects.none()
    return LedgerEntry.objects.filter(Q(source_country=country) | Q(sink_country=country))


class Statement:
    """The lines, newest first, and none for a viewer who may not see them.

    It reads only the slice that is asked for, so it can be given to any paginator.
    """

    def __init__(self, viewer: Viewer, country: CountryId) -> None:
        self._entries, self._country = _entries(viewer, country), country
        self._change = Case(When(sink_country=country, then=F("stones")), default=-F("stones"))
        self._balance = Window(Sum(self._change), order_by="pk")

    def __len__(self) -> int:
        return self._entries.count()

    def __getitem__(self, part: slice) -> list[StatementLine]:
        rows = self._entries.order_by("-pk").values_list(
            "pk", "entry__kind", "at", "why", self._change, self._balance, "certificate"
        )
        return [
            StatementLine(at, self._reworded(pk, kind, why, change), change, balance, number)
            for pk, kind, at, why, change, balance, number in rows[part]
        ]

    def _reworded(self, pk: int, kind: str, why: str, change: Stones) -> str:
        """The ledger is never rewritten, so words that have gone out of date are changed here."""
        step = STEP_NAMES.get(kind.removeprefix(history.PREFIX))
        if step and why.startswith(_ANY_ATTACK):
            return step + why.removeprefix(_ANY_ATTACK)
        if held := _HELD.fullmatch(why) if kind == history.PREFIX + AcceptOffer.kind else None:
            return self._fate_of_price(pk, -change, held["seller"], held["what"]) or why
        return why

    def _fate_of_price(self, pk: int, stones: Stones, seller: str, what: str) -> str:
        """X6: the first later row that takes the price out of escrow says how the sale ended."""
        sold = Q(why__startswith=f"Sale of {what} to ")
        refunds = [f"Refund: the price of {name}" for name in (what, "a ship")]
        later = LedgerEntry.objects.filter(pk__gt=pk, source=Account.ESCROW, stones=stones)
        end = later.filter(sold | Q(sink_country=self._country, why__in=refunds)).first()
        if end is None:
            return ""
        if end.sink_country_id == self._country:
            return f"The price of {what}, which was held for {seller} and then refunded"
        return f"Paid to {seller}: the price of {what}. The sale has gone through"

    def balances(self) -> list[tuple[datetime, Stones]]:
        """Each line's moment and the balance after it, the oldest first."""
        return list(self._entries.values_list("at", self._balance))

    def oldest_first(self) -> list[StatementLine]:
        return self[:][::-1]


def certificate(viewer: Viewer, country: CountryId, number: str) -> LedgerEntry | None:
    """M5: the transfer with this number, if the country sent or received it."""
    transfers = _entries(viewer, country).select_related("source_country", "sink_country")
    entry = transfers.filter(certificate=number).first() if number else None
    return entry if entry and entry.source_country and entry.sink_country else None
