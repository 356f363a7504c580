"""Saving what later replays and the history pages need after a command or a correction."""

from collections import defaultdict
from collections.abc import Sequence

import msgspec

from club.models import JournalEntry
from realm.models import ChronicleLine, EntryDigest, KeptByCorrection, Snapshot
from realm.rules.corrections import Rewrite, digests
from realm.rules.corrections.replay import KeepRolls, ReplayStep
from realm.rules.state import Realm
from realm.selectors.replay.history import entries
from realm.services import news
from realm.storage import snapshots


def save_digest(entry: JournalEntry, before: Realm, after: Realm) -> None:
    EntryDigest.objects.create(entry=entry, digest=digests.of(before, after))


def save_correction(rewrite: Rewrite, correction: JournalEntry) -> None:
    """Writes what a correction has made of the past, for pages and for later replays."""
    first = entries().get(uid=rewrite.steps[0].entry.stamp.id)
    by_uid = {entry.uid: entry for entry in entries().filter(pk__gte=first.pk).defer("payload")}
    played = [
        (by_uid[step.entry.stamp.id], step)
        for step in rewrite.steps
        if not isinstance(step.entry.command, KeepRolls)
    ]
    KeptByCorrection.objects.create(entry=correction, kept=msgspec.to_builtins(rewrite.kept))
    EntryDigest.objects.bulk_create(
        (
            EntryDigest(entry=entry, digest=digests.of(step.before, step.after))
            for entry, step in played
        ),
        update_conflicts=True,
        unique_fields=["entry"],
        update_fields=["digest"],
    )
    _replace_history(played, first, correction)


def _replace_history(
    played: Sequence[tuple[JournalEntry, ReplayStep]], first: JournalEntry, correction: JournalEntry
) -> None:
    """Writes the new snapshots and chronicle. The old ones stay, marked as replaced."""
    told = defaultdict(list)
    for line in ChronicleLine.objects.current().filter(entry__gte=first.pk):
        told[line.entry_id].append(line)

    stale, lines, fresh = [], [], []
    for entry, step in played:
        now_told = news.chronicle(step.after.news, entry, step.turn) if step.after else []
        if sorted(line.text for line in now_told) != sorted(line.text for line in told[entry.pk]):
            stale += [line.pk for line in told[entry.pk]]
            lines += now_told
        if step.after and (snapshot := snapshots.of_change(step.before, step.after, entry)):
            fresh.append(snapshot)
    ChronicleLine.objects.filter(pk__in=stale).update(replaced_by=correction)
    ChronicleLine.objects.bulk_create(lines)
    Snapshot.objects.current().filter(entry__gte=first.pk).update(replaced_by=correction)
    Snapshot.objects.bulk_create(fresh)
