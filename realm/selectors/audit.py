"""Checking the stored realm against its own ledger and journal, and the rules' invariants."""

from collections import Counter
from collections.abc import Iterator

from django.db import connection

from club import append_only, long_work
from club.models import JournalEntry
from club.refusals import Refusal
from club.viewer import SYSTEM
from realm.models import LedgerEntry, Snapshot
from realm.rules import editions, invariants, transfers
from realm.rules.corrections.replay import JournalSpan
from realm.rules.state import Account, Realm
from realm.selectors.replay import history
from realm.selectors.replay.baseline import Baseline
from realm.storage import store


def faults() -> list[str]:
    found: list[str] = []
    try:
        with store.locked():
            realm = store.read_afresh()
            editions.require_known(realm.edition)
            found += [*quick_faults(realm), *_history(realm)]
        if Snapshot.objects.exists():  # The replay is the slow part, and commands need not wait.
            for _ in Baseline.read(_whole_journal, store.read_afresh).steps(SYSTEM):
                long_work.step()
    except Refusal as refusal:
        found.append(refusal.message)
    return found


def _whole_journal(present: Realm, until: int) -> JournalSpan:
    return history.since(Snapshot.objects.current()[0], until)


def quick_faults(realm: Realm) -> list[str]:
    return [*_ledger(realm), *invariants.faults(realm)]


def _ledger(realm: Realm) -> Iterator[str]:
    balances: Counter[int | str] = Counter()
    rows = LedgerEntry.objects.values_list(
        "source", "source_country", "sink", "sink_country", "stones", "why"
    )
    for source, payer, sink, payee, stones, why in rows.iterator():
        balances[payer or source] -= stones
        balances[payee or sink] += stones
        if payer and balances[payer] < 0:
            yield f"The ledger overdraws country {payer} at “{why}”."
    for key in realm.countries.keys() | {key for key in balances if isinstance(key, int)}:
        country = realm.countries.get(key)
        name, coffers = (country.name, country.coffers) if country else (f"Country {key}", 0)
        if coffers != balances[key]:
            yield (
                f"{name} has {realm.settings.money(coffers)}, but its ledger comes to "
                f"{balances[key]:,}."
            )
    held = transfers.in_escrow(realm)
    if held != balances[Account.ESCROW]:
        yield (
            f"Sales hold {realm.settings.money(held)}, but the ledger has "
            f"{balances[Account.ESCROW]:,}."
        )


def _history(realm: Realm) -> Iterator[str]:
    if LedgerEntry._meta.db_table not in append_only.guarded_tables(connection):
        yield "The trigger that keeps the ledger append-only is missing."
    clock = realm.clock
    kept = Counter(Snapshot.objects.current().values_list("moment", "turn"))
    # A lock that was undone keeps its snapshot, since a replay passes through it.
    undone = JournalEntry.objects.filter(kind="realm.unlock_event").values_list("turn", flat=True)
    kept.subtract(("lock", turn) for turn in undone)
    for moment, last in (("lock", clock.closed + clock.locked), ("close", clock.closed)):
        for turn in range(1, last + 1):
            if kept[moment, turn] != 1:
                yield f"Campaign event {turn} has {kept[moment, turn]} snapshots of its {moment}."
    settled = JournalEntry.objects.filter(kind="realm.settle_season").values_list("payload")
    for day, times in Counter(payload["day"] for (payload,) in settled).items():
        if times > 1:
            yield f"The season of {day} was settled {times} times."
