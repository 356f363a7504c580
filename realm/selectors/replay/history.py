"""Reading the journal for a replay."""

from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from importlib import import_module
from pkgutil import walk_packages

import msgspec
from django.db.models import QuerySet

from club.models import Club, JournalEntry
from club.refusals import not_found
from realm import rules
from realm.models import KeptByCorrection, LandEvent, Snapshot
from realm.rules.command import Command, from_json
from realm.rules.corrections import Correct, replay
from realm.rules.corrections.replay import (
    CarriedOver,
    JournalSpan,
    KeepRolls,
    ReplayEntry,
    ReplayStep,
    Revisions,
)
from realm.rules.records import Turn
from realm.rules.state import Realm, Stamp
from realm.selectors import calendar
from realm.selectors.replay import first_edition
from realm.selectors.replay.first_edition import OldCorrection
from realm.storage import snapshots

# A command is registered when its module is imported, and the journal may name any of them.
for _module in walk_packages(rules.__path__, f"{rules.__name__}."):
    import_module(_module.name)

PREFIX = "realm."
"""The prefix of the journal kinds that are realm commands. No other kind may begin with it."""


def entries() -> QuerySet[JournalEntry]:
    return JournalEntry.objects.filter(kind__startswith=PREFIX)


def command_of(entry: JournalEntry) -> Command:
    return from_json(entry.kind.removeprefix(PREFIX), entry.payload)


def close_of(turn: Turn) -> JournalEntry:
    entry = entries().filter(kind=f"{PREFIX}close_event", turn=turn).first()
    if entry is None:
        raise not_found("past campaign event")
    return entry


def corrections() -> QuerySet[JournalEntry]:
    return entries().filter(kind=PREFIX + Correct.kind)


def revisions() -> Revisions:
    return _amended_by(corrections())


def _amended_by(made: Iterable[JournalEntry]) -> Revisions:
    found = Revisions()
    for entry in made:
        if isinstance(correction := command_of(entry), Correct):
            found = correction.amend(found)
    return found


def close_as_it_stands(turn: Turn) -> ReplayStep:
    """An event's close, played again with every correction so far."""
    return as_it_stands(close_of(turn))


def as_it_stands(entry: JournalEntry) -> ReplayStep:
    """An entry, played again with every correction so far."""
    journal = leading_to(entry.uid, Realm(), until=entry.pk)
    return deque(replay.run(journal, journal.revisions), maxlen=1).pop()


def still_stands(entry: JournalEntry) -> bool:
    """False once a correction has struck the entry, or has left it no longer legal."""
    if not corrections().filter(pk__gt=entry.pk).exists():
        return True
    return as_it_stands(entry).after is not None


def leading_to(uid: str, present: Realm, until: int) -> JournalSpan:
    """From the last snapshot before a journal entry, to the entry `until`."""
    entry = entries().filter(uid=uid).first()
    snapshot = Snapshot.objects.current().filter(entry__lt=entry.pk).last() if entry else None
    if snapshot is None:
        raise not_found("journal entry")
    found = since(snapshot, until)
    return replace(found, start=found.start.draft(dates=_all_dates(present)))


def since(snapshot: Snapshot, until: int | None = None) -> JournalSpan:
    """From a snapshot that has not been replaced to the present, or to the entry `until`."""
    made = list(corrections())
    rows = KeptByCorrection.objects.values_list("entry", "kept")
    kept = {pk: msgspec.convert(facts, CarriedOver) for pk, facts in rows}
    old: list[OldCorrection] = []
    for entry in made:
        if entry.pk not in kept:
            old.append(OldCorrection(entry, partial(_state_before, entry, tuple(old))))
    past = _read(snapshot.entry_id, until, old, kept)
    return JournalSpan(
        snapshots.read(snapshot), past, _amended_by(made), CarriedOver.all_of(kept.values())
    )


def between(after: int, until: int) -> list[ReplayEntry]:
    """The entries that follow one entry, up to another. There must be no correction since."""
    return _read(after, until, (), {})


def _read(
    start: int, until: int | None, old: Sequence[OldCorrection], kept: dict[int, CarriedOver]
) -> list[ReplayEntry]:
    def recall(entry: JournalEntry) -> ReplayEntry:
        command = command_of(entry)
        last = next((each for each in reversed(old) if each.played(entry)), None)
        if entry.pk in kept:
            command = KeepRolls(rolls=kept[entry.pk].rolls)
        elif isinstance(command, Correct):
            itself = next(each for each in old if each.entry == entry)
            command = KeepRolls(rolls={} if last else itself.rolls)
        past = ReplayEntry(Stamp(entry.uid, entry.actor_id), command, entry.summary)
        return last.as_it_played(entry, past) if last else past

    after = entries().filter(pk__gt=start)
    return [recall(each) for each in (after.filter(pk__lte=until) if until else after).iterator()]


def _state_before(correction: JournalEntry, earlier: Sequence[OldCorrection]) -> Realm:
    """The realm that a correction of the first edition was made on."""
    snapshot = first_edition.last_snapshot_before(correction)
    journal = JournalSpan(
        snapshots.read(snapshot),
        _read(snapshot.entry_id, correction.pk - 1, earlier, {}),
        _amended_by(each.entry for each in earlier),
        CarriedOver(),
    )
    return replay.final(journal, replay.run(journal, journal.revisions))


def _all_dates(present: Realm) -> dict[Turn, str]:
    zone, held = Club.current().zone, LandEvent.objects.select_related("event")
    past = {r.turn: calendar.day_of(r.event, zone) for r in held if r.event}
    return past | dict(calendar.Dates(present.clock))
