"""Reading the journal for a replay."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from importlib import import_module
from itertools import count
from pkgutil import walk_packages

import msgspec
from django.db.models import QuerySet

from club.models import Club, JournalEntry
from club.refusals import not_found
from club.viewer import Viewer
from realm import rules
from realm.models import KeptByCorrection, LandEvent, Snapshot
from realm.rules import editions
from realm.rules.command import from_json
from realm.rules.corrections import Correct, Rewrite, replay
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
from realm.selectors.replay.baseline import Baseline
from realm.selectors.replay.first_edition import OldCorrection
from realm.storage import snapshots, store

# A command is registered when its module is imported, and the journal may name any of them.
for _module in walk_packages(rules.__path__, f"{rules.__name__}."):
    import_module(_module.name)

PREFIX = "realm."
"""The prefix of the journal kinds that are realm commands. No other kind may begin with it."""

Progress = Callable[[int, int], None]
"""Told how many steps are done, and of how many."""


def entries() -> QuerySet[JournalEntry]:
    return JournalEntry.objects.filter(kind__startswith=PREFIX)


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
        correction = from_json(Correct.kind, entry.payload)
        if isinstance(correction, Correct):
            found = correction.amend(found)
    return found


def close_as_it_stands(turn: Turn) -> ReplayStep:
    """An event's close, played again with every correction so far."""
    return as_it_stands(close_of(turn))


def as_it_stands(entry: JournalEntry) -> ReplayStep:
    """An entry, played again with every correction so far."""
    journal = leading_to(entry.uid, Realm(), until=entry.pk)
    return replay.run(journal, journal.revisions)[-1]


def still_stands(entry: JournalEntry) -> bool:
    """False once a correction has struck the entry, or has left it no longer legal."""
    if not entries().filter(kind=PREFIX + Correct.kind, pk__gt=entry.pk).exists():
        return True
    return as_it_stands(entry).after is not None


def rewrite(correction: Correct, viewer: Viewer, progress: Progress | None = None) -> Rewrite:
    """Works a correction out, once the journal has been shown to replay to what is stored."""
    with store.locked() as present:
        editions.require_known(present.edition)
        baseline = Baseline(leading_to(correction.entry, present, progress), present)
    return correction.rewrite(present, baseline.history, list(baseline.steps(viewer)))


def leading_to(
    uid: str, present: Realm, progress: Progress | None = None, until: int | None = None
) -> JournalSpan:
    """From the last snapshot before a journal entry, to the present or to the entry `until`."""
    entry = entries().filter(uid=uid).first()
    snapshot = Snapshot.objects.current().filter(entry__lt=entry.pk).last() if entry else None
    if snapshot is None:
        raise not_found("journal entry")
    found, done = since(snapshot, until), count(1)

    def tick() -> None:
        if progress:  # The past is played as it was, then as amended.
            progress(next(done), 2 * len(found.entries))

    return replace(found, start=found.start.draft(dates=_all_dates(present)), progress=tick)


def since(snapshot: Snapshot, until: int | None = None) -> JournalSpan:
    """From a snapshot that has not been replaced to the present, or to the entry `until`."""
    made = list(corrections())
    rows = KeptByCorrection.objects.values_list("entry", "kept")
    kept = {pk: msgspec.convert(facts, CarriedOver) for pk, facts in rows}
    old: list[OldCorrection] = []
    for entry in made:
        if entry.pk not in kept:
            old.append(OldCorrection(entry, partial(_state_before, entry, tuple(old))))
    past = _read(snapshot, until, old, kept)
    return JournalSpan(
        snapshots.read(snapshot), past, _amended_by(made), CarriedOver.all_of(kept.values())
    )


def _read(
    snapshot: Snapshot,
    until: int | None,
    old: Sequence[OldCorrection],
    kept: dict[int, CarriedOver],
) -> list[ReplayEntry]:
    def recall(entry: JournalEntry) -> ReplayEntry:
        command = from_json(entry.kind.removeprefix(PREFIX), entry.payload)
        last = next((each for each in reversed(old) if each.played(entry)), None)
        if entry.pk in kept:
            command = KeepRolls(rolls=kept[entry.pk].rolls)
        elif isinstance(command, Correct):
            itself = next(each for each in old if each.entry == entry)
            command = KeepRolls(rolls={} if last else itself.rolls)
        past = ReplayEntry(Stamp(entry.uid, entry.actor_id), command, entry.summary)
        return last.as_it_played(entry, past) if last else past

    after = entries().filter(pk__gt=snapshot.entry_id)
    return [recall(each) for each in (after.filter(pk__lte=until) if until else after).iterator()]


def _state_before(correction: JournalEntry, earlier: Sequence[OldCorrection]) -> Realm:
    """The realm that a correction of the first edition was made on."""
    snapshot = first_edition.last_snapshot_before(correction)
    journal = JournalSpan(
        snapshots.read(snapshot),
        _read(snapshot, correction.pk - 1, earlier, {}),
        _amended_by(each.entry for each in earlier),
        CarriedOver(),
    )
    return replay.final(journal, replay.run(journal, journal.revisions))


def _all_dates(present: Realm) -> dict[Turn, str]:
    zone, held = Club.current().zone, LandEvent.objects.select_related("event")
    past = {r.turn: calendar.day_of(r.event, zone) for r in held if r.event}
    return past | dict(calendar.Dates(present.clock))
