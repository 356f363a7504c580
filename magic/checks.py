"""What `manage.py verify` asks of the spell-point ledger."""

from collections.abc import Iterator
from itertools import groupby

from django.db import connection

from club.append_only import guarded_tables
from club.refusals import Refusal
from club.text import count
from magic import rules
from magic.models import Entry
from magic.rules import EntryKind

SPENDING = (EntryKind.CAST, EntryKind.INTERRUPTED, EntryKind.IN_EFFECT)


def faults() -> list[str]:
    found = []
    if Entry._meta.db_table not in guarded_tables(connection):
        found.append("The spell-point ledger has lost its append-only trigger.")
    entries = Entry.objects.select_related("character", "reverses", "reversal")
    ordered = entries.order_by("character_id", "day", "at", "pk").iterator()
    for (character, day), lines in groupby(ordered, lambda entry: (entry.character, entry.day)):
        found += [f"Magic of {character} on {day}: {fault}" for fault in _faults_of(list(lines))]
    return found


def _faults_of(day: list[Entry]) -> Iterator[str]:
    for entry in day:
        if not _is_sound(entry):
            yield f"entry {entry.uid} does not add up."
    standing = [entry for entry in day if entry.is_reversible]
    try:
        rules.require_order(standing)
    except Refusal:
        yield "a Land Event starts or ends out of order."
    # A rank can change during a day, so the highest that the day saw is the bound.
    if over := rules.overspent(standing, max(entry.total for entry in day)):
        yield f"overspent by {count(over, 'point')}."


def _is_sound(entry: Entry) -> bool:
    if mistake := entry.reverses:
        mirror = (EntryKind.REVERSAL, mistake.character_id, mistake.day, -mistake.points)
        matches = (entry.kind, entry.character_id, entry.day, entry.points) == mirror
        return matches and mistake.reverses_id is None
    if entry.kind in SPENDING:
        return entry.spell_id is not None and entry.points <= 0
    return entry.kind in (EntryKind.START, EntryKind.END) and entry.points == 0
