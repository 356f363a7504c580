"""A country's statement: its side of the ledger, with the balance after each line."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import Case, F, Q, QuerySet, Sum, When, Window

from club.models import Country
from club.viewer import Viewer
from realm.models import LedgerEntry
from realm.rules.records import CountryId
from realm.rules.reference import Stones
from realm.selectors.replay import history


@dataclass(frozen=True)
class StatementLine:
    at: datetime
    why: str
    change: Stones
    """Below zero for what left the coffers."""
    balance: Stones
    certificate: str


@dataclass(frozen=True)
class Certificate:
    number: str
    at: datetime
    sender: Country
    receiver: Country
    stones: Stones
    why: str
    void: bool
    """A correction has undone the transfer."""


def _entries(viewer: Viewer, country: CountryId) -> QuerySet[LedgerEntry]:
    if not viewer.sees(country):
        return LedgerEntry.objects.none()
    return LedgerEntry.objects.filter(Q(source_country=country) | Q(sink_country=country))


class Statement:
    """The lines, newest first, and none for a viewer who may not see them.

    It reads only the slice that is asked for, so it can be given to any paginator.
    """

    def __init__(self, viewer: Viewer, country: CountryId) -> None:
        self._entries = _entries(viewer, country)
        self._change = Case(When(sink_country=country, then=F("stones")), default=-F("stones"))
        self._balance = Window(Sum(self._change), order_by="pk")

    def count(self) -> int:
        return self._entries.count()

    def __len__(self) -> int:
        return self.count()

    def __getitem__(self, part: slice) -> list[StatementLine]:
        rows = self._entries.order_by("-pk").values_list(
            "at", "why", self._change, self._balance, "certificate"
        )
        return [StatementLine(*row) for row in rows[part]]

    def balances(self) -> list[tuple[datetime, Stones]]:
        """Each line's moment and the balance after it, the oldest first."""
        return list(self._entries.values_list("at", self._balance))

    def oldest_first(self) -> list[StatementLine]:
        return self[:][::-1]


def certificate(viewer: Viewer, country: CountryId, number: str) -> Certificate | None:
    """M5: of a transfer that the country sent or received."""
    transfers = _entries(viewer, country).select_related("source_country", "sink_country")
    entry = transfers.filter(certificate=number).first() if number else None
    if entry is None or entry.source_country is None or entry.sink_country is None:
        return None
    void = not history.still_stands(entry.entry)
    return Certificate(
        number, entry.at, entry.source_country, entry.sink_country, entry.stones, entry.why, void
    )
