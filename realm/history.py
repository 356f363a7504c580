"""Reading the journal for a replay, and keeping the history that a correction writes."""

from collections import defaultdict
from collections.abc import Callable
from functools import cache
from importlib import import_module
from itertools import count
from pkgutil import walk_packages

from django.db.models import Q, QuerySet

from club.models import Club, JournalEntry
from club.refusals import not_found
from realm import news, rules, snapshots
from realm.models import ChronicleLine, LandEvent, Snapshot
from realm.rules import replay
from realm.rules.command import from_json
from realm.rules.corrections import Correct, Rewrite, first_rolls
from realm.rules.docket import ReportResult
from realm.rules.records import Battle, Turn
from realm.rules.replay import Amendments, History, Past, Step
from realm.rules.state import Realm, Stamp
from realm.selectors import calendar

# A command is registered when its module is imported, and the journal may name any of them.
for _module in walk_packages(rules.__path__, f"{rules.__name__}."):
    import_module(_module.name)

PREFIX = "realm."
"""Of the journal kinds that are the realm's commands. No other entry may begin with it."""

Progress = Callable[[int, int], None]
"""Told how many steps are done, and of how many."""


def entries() -> QuerySet[JournalEntry]:
    return JournalEntry.objects.filter(kind__startswith=PREFIX)


def close_of(turn: Turn) -> JournalEntry:
    entry = entries().filter(kind=f"{PREFIX}close_event", turn=turn).first()
    if entry is None:
        raise not_found("closed land event")
    return entry


def corrections() -> QuerySet[JournalEntry]:
    return entries().filter(kind=PREFIX + Correct.kind)


def amendments() -> Amendments:
    found = Amendments()
    for entry in corrections():
        correction = from_json(Correct.kind, entry.payload)
        if isinstance(correction, Correct):
            found = correction.amend(found)
    return found


def close_as_it_stands(turn: Turn) -> Step:
    """An event's close, played again with every correction so far."""
    close = close_of(turn)
    past = leading_to(close.uid, Realm(), until=close.pk)
    return replay.run(past, past.amendments)[-1]


def still_stands(entry: JournalEntry) -> bool:
    """False once a correction has struck the entry, or has left it no longer legal."""
    if not entries().filter(kind=PREFIX + Correct.kind, pk__gt=entry.pk).exists():
        return True
    past = leading_to(entry.uid, Realm(), until=entry.pk)
    return replay.run(past, past.amendments)[-1].after is not None


def leading_to(
    uid: str, present: Realm, progress: Progress | None = None, until: int | None = None
) -> History:
    """From the last snapshot before a journal entry, to the present or to the entry `until`."""
    entry = entries().filter(uid=uid).first()
    snapshot = Snapshot.objects.standing().filter(entry__lt=entry.pk).last() if entry else None
    if snapshot is None:
        raise not_found("journal entry")
    since = entries().filter(pk__gt=snapshot.entry_id).exclude(kind=PREFIX + Correct.kind)
    read = cache(snapshots.read)

    def recall(entry: JournalEntry) -> Past:
        command = from_json(entry.kind.removeprefix(PREFIX), entry.payload)
        meant: Battle | None = None
        if isinstance(command, ReportResult) and entry.turn == present.clock.current:
            lock = _lock_as_it_stood(entry)
            meant = read(lock).battles.get(command.at) if lock else None
        return Past(Stamp(entry.uid, entry.actor_id), command, entry.summary, meant)

    past = [recall(each) for each in (since.filter(pk__lte=until) if until else since)]
    done = count(1)

    def tick() -> None:
        if progress:
            progress(next(done), 2 * len(past))  # The past is played as it was, then as amended.

    start = snapshots.read(snapshot).draft(
        dates=_all_dates(present), kept_rolls=first_rolls(present)
    )
    return History(start, past, amendments(), tick)


def _lock_as_it_stood(entry: JournalEntry) -> Snapshot | None:
    """The lock of an entry's event, before any correction that came after the entry."""
    not_yet_replaced = Q(replaced_by=None) | Q(replaced_by__gt=entry.pk)
    locks = Snapshot.objects.filter(moment=Snapshot.Moment.LOCK, turn=entry.turn or 0)
    return locks.filter(not_yet_replaced).defer("data").first()


def _all_dates(present: Realm) -> dict[Turn, str]:
    zone, held = Club.current().zone, LandEvent.objects.select_related("event")
    past = {r.turn: calendar.day_of(r.event, zone) for r in held if r.event}
    return past | dict(calendar.Dates(present.clock))


def keep(rewrite: Rewrite, correction: JournalEntry) -> None:
    """Writes the new snapshots and chronicle. The old ones stay, marked as replaced."""
    first = entries().get(uid=rewrite.steps[0].past.stamp.id)
    since = entries().filter(pk__gte=first.pk).exclude(kind=PREFIX + Correct.kind).defer("payload")
    by_uid = {entry.uid: entry for entry in since}
    told = defaultdict(list)
    for line in ChronicleLine.objects.standing().filter(entry__in=since):
        told[line.entry_id].append(line)

    stale, lines, fresh = [], [], []
    for step in rewrite.steps:
        entry = by_uid[step.past.stamp.id]
        now_told = news.chronicle(step.after.news, entry, step.turn) if step.after else []
        if sorted(line.text for line in now_told) != sorted(line.text for line in told[entry.pk]):
            stale += [line.pk for line in told[entry.pk]]
            lines += now_told
        if step.after and (snapshot := snapshots.of_change(step.before, step.after, entry)):
            fresh.append(snapshot)
    ChronicleLine.objects.filter(pk__in=stale).update(replaced_by=correction)
    ChronicleLine.objects.bulk_create(lines)
    Snapshot.objects.standing().filter(entry__gte=first.pk).update(replaced_by=correction)
    Snapshot.objects.bulk_create(fresh)
