"""Proving that the journal, played again with nothing amended, gives what is stored."""

from collections import defaultdict
from collections.abc import Iterator

from club.models import Club, JournalEntry
from club.refusals import Refusal
from club.selectors import journal
from club.viewer import Viewer
from realm.models import EntryDigest, LedgerEntry, Snapshot
from realm.rules.corrections import digests, replay
from realm.rules.corrections.replay import JournalSpan, ReplayEntry, ReplayStep
from realm.rules.state import Realm
from realm.storage import snapshots


class Baseline:
    """Journal entries and their stored results. Create it under the realm's lock; play it later."""

    def __init__(self, history: JournalSpan, present: Realm) -> None:
        self.history, self.present = history, present
        uids = [past.stamp.id for past in history.entries[:1]]
        since = {"entry__gte": JournalEntry.objects.filter(uid__in=uids).values("pk")[:1]}
        self.digests = dict(EntryDigest.objects.filter(**since).values_list("entry__uid", "digest"))
        self.snapshots = dict(
            Snapshot.objects.current().filter(**since).values_list("entry__uid", "pk")
        )
        self.paid: dict[str, list[int]] = defaultdict(list)
        ledger = LedgerEntry.objects.filter(**since, entry__entry_digest=None)
        for uid, stones in ledger.values_list("entry__uid", "stones"):
            self.paid[uid].append(stones)

    def steps(self, viewer: Viewer) -> Iterator[ReplayStep]:
        """Each entry played again, or a Refusal at the first that differs from what was stored."""
        played, realm = replay.play(self.history, self.history.revisions), self.history.start
        for past in self.history.entries:
            try:
                step = next(played)
            except Refusal as refusal:
                raise _differs(past, viewer, "is refused") from refusal
            if how := self._difference(step):
                raise _differs(past, viewer, how)
            realm = step.after or realm
            yield step
        if self.history.entries and (parts := digests.changes(realm, self.present)):
            how = f"is the last, and leaves other {_named(parts)} than the realm has now"
            raise _differs(self.history.entries[-1], viewer, how)

    def _difference(self, step: ReplayStep) -> str:
        uid = step.entry.stamp.id
        if isinstance(step.entry.command, replay.KeepRolls):
            return ""
        if not self._does_what_it_did(step):
            return "has another result than the one stored" if step.after else "is refused"
        if step.after and uid in self.snapshots:
            stored = snapshots.read(Snapshot.objects.get(pk=self.snapshots[uid]))
            if parts := digests.changes(step.after, stored):
                return f"leaves other {_named(parts)} than its snapshot has"
        return ""

    def _does_what_it_did(self, step: ReplayStep) -> bool:
        """An entry of the first edition has no digest, only the ledger lines of its own day."""
        uid = step.entry.stamp.id
        if uid in self.digests:
            return digests.of(step.before, step.after) == self.digests[uid]
        if not step.entry.as_first_played:
            return True
        paid = step.after and sorted(posting.stones for posting in step.after.postings)
        return paid == sorted(self.paid[uid])


def _named(parts: dict[str, object]) -> str:
    return ", ".join(part.replace("_", " ") for part in parts)


def _differs(past: ReplayEntry, viewer: Viewer, how: str) -> Refusal:
    """A refusal that names the entry. Its id is random, so it gives away no country's secret."""
    entry = JournalEntry.objects.get(uid=past.stamp.id)
    name = f"entry {entry.uid} of campaign event {entry.turn}"
    if journal.entries(viewer).filter(pk=entry.pk).exists():
        name += f" ({Club.current().date_of(entry.at)}: “{entry.summary}”)"
    if not viewer.is_impartial:
        how = "differs"
    return Refusal(
        "replay_differs",
        f"The journal no longer replays to what is stored. Played again, {name} {how}. "
        "A correction would change more than it showed, so none is made until this is mended. "
        "Tell whoever hosts the site.",
    )
