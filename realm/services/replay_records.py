"""Saving what later replays and the history pages need after a command or a correction."""

from collections import defaultdict
from collections.abc import Sequence

import msgspec

from club.models import JournalEntry
from realm.models import ChronicleLine, Imprint, KeptByCorrection, Snapshot
from realm.rules import imprints
from realm.rules.corrections import Rewrite
from realm.rules.replay import KeepRolls, Step
from realm.rules.state import Realm
from realm.selectors.replay.history import entries
from realm.services import news
from realm.storage import snapshots


def imprint(entry: JournalEntry, before: Realm, after: Realm) -> None:
    Imprint.objects.create(entry=entry, digest=imprints.of(before, after))


def keep(rewrite: Rewrite, correction: JournalEntry) -> None:
    """Writes what a correction has made of the past, for pages and for later replays."""
    first = entries().get(uid=rewrite.steps[0].past.stamp.id)
    by_uid = {entry.uid: entry for entry in entries().filter(pk__gte=first.pk).defer("payload")}
    played = [
        (by_uid[step.past.stamp.id], step)
        for step in rewrite.steps
        if not isinstance(step.past.command, KeepRolls)
    ]
    KeptByCorrection.objects.create(entry=correction, kept=msgspec.to_builtins(rewrite.kept))
    Imprint.objects.bulk_create(
        (
            Imprint(entry=entry, digest=imprints.of(step.before, step.after))
            for entry, step in played
        ),
        update_conflicts=True,
        unique_fields=["entry"],
        update_fields=["digest"],
    )
    _retell(played, first, correction)


def _retell(
    played: Sequence[tuple[JournalEntry, Step]], first: JournalEntry, correction: JournalEntry
) -> None:
    """Writes the new snapshots and chronicle. The old ones stay, marked as replaced."""
    told = defaultdict(list)
    for line in ChronicleLine.objects.standing().filter(entry__gte=first.pk):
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
    Snapshot.objects.standing().filter(entry__gte=first.pk).update(replaced_by=correction)
    Snapshot.objects.bulk_create(fresh)
