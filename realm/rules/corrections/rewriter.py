"""Playing the past as a correction amends it, in step with the past as it stands."""

from collections import ChainMap
from collections.abc import Mapping
from typing import Any

from club.refusals import not_found
from realm.rules.corrections import Correct, Rewrite, replay
from realm.rules.corrections.difference import Comparison
from realm.rules.corrections.replay import CarriedOver, JournalSpan, KeepRolls, Replay, ReplayStep
from realm.rules.grid import Hex
from realm.rules.records import Contents, Turn
from realm.rules.state import Realm


class _WatchedRolls(ChainMap[Hex, Contents]):
    """Kept rolls that note what they held each time that a rule looked for one."""

    def __init__(self, *maps: dict[Hex, Contents]) -> None:
        super().__init__(*maps)
        self.answers: list[tuple[Hex, Contents | None]] = []

    def __contains__(self, at: Any) -> bool:
        found = super().__contains__(at)
        self.answers.append((at, self[at] if found else None))
        return found


class Rewriter:
    """Give it each step as it stands, and it plays the amended one. It keeps neither."""

    def __init__(
        self, correction: Correct, history: JournalSpan, foreseen: Mapping[Hex, Contents]
    ) -> None:
        """`foreseen` holds rolls that the steps are already known to make. See `rolled_early`."""
        self._correction, self._already = correction, history.kept
        self.kept = CarriedOver()
        self._rolls = _WatchedRolls(dict(foreseen), self.kept.rolls, history.kept.rolls)
        self._amended = Replay(
            history.start,
            correction.amend(history.revisions),
            self._rolls,
            ChainMap(self.kept.reported_for, history.kept.reported_for),
        )
        self._comparison = Comparison()
        self._turn: Turn | None = None

    def follow(self, was: ReplayStep) -> ReplayStep:
        entry = was.entry
        if entry.stamp.id == self._correction.entry and not isinstance(entry.command, KeepRolls):
            self._correction.require_fitting(was)
            self._turn = was.turn
        self.kept.add(replay.to_keep(was, self._already))
        now = self._amended.play(entry)
        self._comparison.add(was, now)
        return now

    @property
    def rolled_early(self) -> bool:
        """Did the amended past roll a hex that the real past only came to roll later?

        It should have found that later roll there, so play it again with the roll foreseen.
        """
        rolls = self.kept.rolls
        return any(rolls.get(at, given) != given for at, given in self._rolls.answers)

    def rewrite(self, present: Realm) -> Rewrite:
        """The correction, if the steps so far have led to `present`. More steps may follow."""
        if self._turn is None:
            raise not_found("journal entry")
        self._amended.share_records_with(present)
        result = self._amended.realm.draft()
        KeepRolls(rolls=self.kept.rolls).apply(result)
        return Rewrite(self._turn, result, self._comparison.between(present, result), self.kept)
