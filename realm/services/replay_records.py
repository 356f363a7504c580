"""Saving what later replays and the history pages need after a command or a correction."""

import msgspec

from club.models import JournalEntry
from realm.models import ChronicleLine, EntryDigest, KeptByCorrection, Snapshot
from realm.rules.corrections import digests
from realm.rules.state import Realm
from realm.selectors.replay.rewriting import Rewriting
from realm.services import news
from realm.storage import snapshots


def save_digest(entry: JournalEntry, before: Realm, after: Realm) -> None:
    EntryDigest.objects.create(entry=entry, digest=digests.of(before, after))


def save_correction(work: Rewriting, correction: JournalEntry) -> None:
    """Writes what a correction has made of the past. The old rows stay, marked as replaced."""
    past = work.past
    KeptByCorrection.objects.create(entry=correction, kept=msgspec.to_builtins(work.rewrite.kept))
    EntryDigest.objects.bulk_create(
        past.digests, update_conflicts=True, unique_fields=["entry"], update_fields=["digest"]
    )
    retold = [entry for entry, _, _ in past.chronicle]
    ChronicleLine.objects.current().filter(entry__in=retold).update(replaced_by=correction)
    ChronicleLine.objects.bulk_create(
        line for entry, turn, told in past.chronicle for line in news.chronicle(told, entry, turn)
    )
    Snapshot.objects.current().filter(entry__gte=work.first_entry).update(replaced_by=correction)
    snapshots.save(past.snapshots)
