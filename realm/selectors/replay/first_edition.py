"""Replaying a journal that has corrections made under the first edition of the rules.

Such a correction did not play the past quite as it had been played. It counted dice entered by
hand as a reroll, and took each hex's first roll from the present state. What it stored is the
club's history now, so a replay plays each entry as the last of these corrections did.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

from django.db.models import Q, QuerySet

from club.models import JournalEntry
from realm.models import Snapshot
from realm.rules.charts import EnterDice, SetContents
from realm.rules.corrections.replay import ReplayEntry
from realm.rules.docket import ReportResult
from realm.rules.grid import Hex
from realm.rules.records import Battle, Contents
from realm.rules.state import Realm
from realm.storage import snapshots


@dataclass
class OldCorrection:
    entry: JournalEntry
    state_before: Callable[[], Realm]

    def played(self, entry: JournalEntry) -> bool:
        """Did its replay pass through this entry?"""
        return entry.pk < self.entry.pk and entry.pk > self._start

    @cached_property
    def _start(self) -> int:
        amended = JournalEntry.objects.get(uid=self.entry.payload["entry"])
        return last_snapshot_before(amended).entry_id

    @cached_property
    def rolls(self) -> dict[Hex, Contents]:
        rolled = (c for c in self.state_before().contents.values() if c.dice and not c.rerolls)
        return {c.at: replace(c, known_by=(), cleared=False) for c in rolled}

    def as_it_played(self, entry: JournalEntry, past: ReplayEntry) -> ReplayEntry:
        past, command = replace(past, rolls=self.rolls, as_first_played=False), past.command
        if isinstance(command, EnterDice | SetContents):
            return replace(
                past, command=replace(command, reason=command.reason or "Entered before")
            )
        if isinstance(command, ReportResult) and entry.turn == self.entry.turn:
            battle = _docket_at_the_lock(entry).get(command.at)
            return replace(past, reported_for=(battle.kind, battle.sides) if battle else None)
        return past


def last_snapshot_before(entry: JournalEntry) -> Snapshot:
    return _standing_at(entry).order_by("-entry", "pk")[0]


def _docket_at_the_lock(entry: JournalEntry) -> dict[Hex, Battle]:
    lock = _standing_at(entry).filter(moment=Snapshot.Moment.LOCK, turn=entry.turn or 0).first()
    return snapshots.read(lock).battles if lock else {}


def _standing_at(entry: JournalEntry) -> QuerySet[Snapshot]:
    """Of each moment's snapshots here, the first is the one that stood when the entry was made."""
    not_yet_replaced = Q(replaced_by=None) | Q(replaced_by__gte=entry.pk)
    return Snapshot.objects.filter(not_yet_replaced, entry__lt=entry.pk)
