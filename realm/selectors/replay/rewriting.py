"""Working a correction out, and all that it will write, without holding the realm's lock."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from time import monotonic

from club import long_work
from club.models import JournalEntry
from club.viewer import Viewer
from realm.models import BattleRecord, ChronicleLine, EntryDigest, Snapshot
from realm.rules.corrections import Correct, Rewrite, digests
from realm.rules.corrections.replay import KeepRolls, ReplayStep
from realm.rules.corrections.rewriter import Rewriter
from realm.rules.grid import Hex
from realm.rules.records import Contents, Turn
from realm.rules.state import News
from realm.selectors import battle_records
from realm.selectors.replay import history
from realm.selectors.replay.baseline import Baseline, ProvenStep
from realm.storage.snapshots import Patcher, of_change

Progress = Callable[[int, int], None]
"""Told how many steps are done, and of how many."""

KEPT_FOR = 15 * 60
"""Seconds for which a replay, and its proof of the past, may be carried on and not begun again."""


@dataclass
class NewPast:
    """The unsaved rows of the entries that were played again, where they differ from the stored."""

    digests: list[EntryDigest] = field(default_factory=list)
    snapshots: list[Snapshot] = field(default_factory=list)
    """One for every lock and close, since a replaced snapshot tells which events were replayed."""
    chronicle: list[tuple[JournalEntry, Turn, list[News]]] = field(default_factory=list)
    """Each entry whose public news has changed."""
    battles: list[BattleRecord] = field(default_factory=list)
    battles_gone: list[str] = field(default_factory=list)
    _patcher: Patcher = field(default_factory=Patcher)

    def add(self, was: ProvenStep, now: ReplayStep, told: list[str]) -> None:
        """`told` is what the chronicle has for the entry."""
        if (digest := digests.of(now.before, now.after)) != was.digest:
            self.digests.append(EntryDigest(entry_id=was.row.pk, digest=digest))
        patch = self._patcher.patch(was.whole, now.after) if was.whole and now.after else None
        if now.after and (new := of_change(now.before, now.after, was.row, patch)):
            self.snapshots.append(new)
        public = [item for item in now.after.news if item.public] if now.after else []
        if sorted(item.text for item in public) != sorted(told):
            self.chronicle.append((was.row, now.turn, public))
        if now.fought != was.step.fought:
            changed = (b for at, b in now.fought.items() if b != was.step.fought.get(at))
            self.battles += (battle_records.unsaved(now.before, b, closed=True) for b in changed)
            before, after = (
                {battle_records.record_id(now.turn, battle) for battle in step.fought.values()}
                for step in (was.step, now)
            )
            self.battles_gone += sorted(before - after)


class Rewriting:
    """One correction, worked out as far as the journal had come when it was last read."""

    rewrite: Rewrite

    def __init__(self, correction: Correct, foreseen: Mapping[Hex, Contents]) -> None:
        self.amendment, self.begun = replace(correction, reason=""), monotonic()
        self.past = NewPast()
        self._baseline = Baseline.read(partial(history.leading_to, correction.entry))
        self.first_entry = self._baseline.ids[0]
        self.rewriter = Rewriter(correction, self._baseline.span, foreseen)

    def catch_up(self, viewer: Viewer, progress: Progress = long_work.step) -> bool:
        """Plays the entries that have come since. False if it must begin again."""
        return self._baseline.catch_up() and self.play(viewer, progress)

    def play(self, viewer: Viewer, progress: Progress) -> bool:
        """Plays the entries last read, both as they stand and amended. False as for `catch_up`."""
        baseline, told = self._baseline, defaultdict(list)
        lines = ChronicleLine.objects.current().filter(entry__pk__range=baseline.ids)
        for pk, text in lines.values_list("entry", "text"):
            told[pk].append(text)
        for done, was in enumerate(baseline.steps(viewer), 1):
            long_work.step()
            now = self.rewriter.follow(was.step)
            long_work.step()
            if not isinstance(now.entry.command, KeepRolls):
                self.past.add(was, now, told[was.row.pk])
            progress(done, len(baseline.entries))
        if self.rewriter.rolled_early:
            return False
        if baseline.entries:
            self.rewrite = self.rewriter.rewrite(baseline.present)
        return True


_spare: dict[str, Rewriting] = {}
"""The last correction that this process previewed, by its entry. `pop` gives it to one thread."""


def worked_out(correction: Correct, viewer: Viewer, progress: Progress | None = None) -> Rewriting:
    """The correction up to the present, once the journal is shown to replay to what is stored."""
    progress = progress or long_work.step
    work = _spare.pop(correction.entry, None)
    same = work and work.amendment == replace(correction, reason="")
    if work and same and monotonic() - work.begun < KEPT_FOR and work.catch_up(viewer, progress):
        return work
    work = Rewriting(correction, foreseen={})
    while not work.play(viewer, progress):
        work = Rewriting(correction, foreseen=work.rewriter.kept.rolls)
    return work


def keep(work: Rewriting) -> None:
    """Hands the work back, unsaved, so that confirming it need only catch up."""
    _spare.clear()
    _spare[work.amendment.entry] = work
