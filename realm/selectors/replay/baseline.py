"""Proving that the journal, played again with nothing amended, gives what is stored."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from club import long_work
from club.models import Club, JournalEntry
from club.refusals import Refusal
from club.selectors import journal
from club.viewer import Viewer
from realm.models import EntryDigest, LedgerEntry, Snapshot
from realm.rules import editions
from realm.rules.corrections import digests
from realm.rules.corrections.replay import JournalSpan, KeepRolls, Replay, ReplayEntry, ReplayStep
from realm.rules.state import Realm
from realm.selectors.replay import history
from realm.storage import snapshots, store


@dataclass(frozen=True)
class ProvenStep:
    step: ReplayStep
    row: JournalEntry
    """Only its id, uid and kind are loaded."""
    digest: str | None
    """As stored. An entry of the first edition may have none."""
    whole: Realm | None
    """If the entry has a snapshot, the whole one that a correction would patch."""


class Baseline:
    """The journal up to the present, and its stored results. It holds no lock while it plays."""

    def __init__(self, span: JournalSpan, present: Realm, last: JournalEntry) -> None:
        self.span, self._replay = span, Replay.of(span, span.revisions)
        self._reader, self._patcher = snapshots.Reader(), snapshots.Patcher()
        self._take(span.entries, present, last)

    @classmethod
    def read(
        cls, span_to: Callable[[Realm, int], JournalSpan], load: Callable[[], Realm] = store.load
    ) -> "Baseline":
        """`span_to` is given the present state and the id of the last entry, and reads the span.

        Only a correction changes what is stored of the past, so that is read without the lock.
        """
        while True:
            with store.locked():
                present, last = load(), history.entries().only("uid").latest("pk")
            editions.require_known(present.edition)
            baseline = cls(span_to(present, last.pk), present, last)
            if baseline._is_current():
                return baseline

    def catch_up(self) -> bool:
        """Reads the entries that came after those played. False if the past itself has changed."""
        with store.locked() as present:
            editions.require_known(present.edition)
            if not self._is_current():
                return False
            last = history.entries().only("uid").latest("pk")
            self._take(history.between(self._last.pk, last.pk), present, last)
        return True

    def _is_current(self) -> bool:
        """False after another correction, or once a backup has been restored."""
        last = history.entries().filter(pk=self._last.pk, uid=self._last.uid)
        return last.exists() and not history.corrections().filter(pk__gt=self._last.pk).exists()

    def _take(self, entries: Sequence[ReplayEntry], present: Realm, last: JournalEntry) -> None:
        self.entries, self.present, self._last = entries, present, last
        first = JournalEntry.objects.get(uid=entries[0].stamp.id) if entries else last
        self.ids = ids = (first.pk, last.pk)
        rows = history.entries().filter(pk__range=ids).only("uid", "kind")
        self._rows = {row.uid: row for row in rows}
        stored = EntryDigest.objects.filter(entry__pk__range=ids)
        self._digests: dict[int, str] = dict(stored.values_list("entry", "digest"))
        taken = Snapshot.objects.current().filter(entry__pk__range=ids)
        self._snapshots: dict[int, int] = dict(taken.values_list("entry", "pk"))
        self._paid: dict[int, list[int]] = defaultdict(list)
        ledger = LedgerEntry.objects.filter(entry__pk__range=ids, entry__entry_digest=None)
        for pk, stones in ledger.values_list("entry", "stones"):
            self._paid[pk].append(stones)

    def steps(self, viewer: Viewer) -> Iterator[ProvenStep]:
        """Plays the entries last read, and raises a Refusal at the first that differs."""
        for past in self.entries:
            try:
                step = self._replay.play(past)
            except Refusal as refusal:
                raise _differs(past.stamp.id, viewer, "is refused") from refusal
            long_work.step()
            yield self._proven(step, viewer)
        self._replay.share_records_with(self.present)
        if parts := digests.changes(self._replay.realm, self.present):
            how = f"is the last, and leaves other {_named(parts)} than the realm has now"
            raise _differs(self._last.uid, viewer, how)

    def _proven(self, step: ReplayStep, viewer: Viewer) -> ProvenStep:
        row, whole = self._rows[step.entry.stamp.id], None
        if isinstance(step.entry.command, KeepRolls):
            return ProvenStep(step, row, None, None)
        if not self._does_what_it_did(step, row):
            how = "has another result than the one stored" if step.after else "is refused"
            raise _differs(row.uid, viewer, how)
        if step.after and row.pk in self._snapshots:
            snapshot = Snapshot.objects.select_related("stored").get(pk=self._snapshots[row.pk])
            whole = self._reader.whole(snapshot)
            # The same text is quick proof. Other text may still mean the same, as after an upgrade.
            same_text = self._patcher.patch(whole, step.after) == snapshots.patch_in(snapshot)
            if not same_text and (parts := digests.changes(step.after, snapshots.read(snapshot))):
                how = f"leaves other {_named(parts)} than its snapshot has"
                raise _differs(row.uid, viewer, how)
        return ProvenStep(step, row, self._digests.get(row.pk), whole)

    def _does_what_it_did(self, step: ReplayStep, row: JournalEntry) -> bool:
        """An entry of the first edition has no digest, only the ledger lines of its own day."""
        if row.pk in self._digests:
            return digests.of(step.before, step.after) == self._digests[row.pk]
        if not step.entry.as_first_played:
            return True
        paid = step.after and sorted(posting.stones for posting in step.after.postings)
        return paid == sorted(self._paid[row.pk])


def _named(parts: dict[str, object]) -> str:
    return ", ".join(part.replace("_", " ") for part in parts)


def _differs(uid: str, viewer: Viewer, how: str) -> Refusal:
    """A refusal that names the entry. Its id is random, so it gives away no country's secret."""
    entry = JournalEntry.objects.get(uid=uid)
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
