"""Playing the journal again from a snapshot, with some of it amended."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from club.refusals import Refusal
from realm.rules import docket, engine
from realm.rules.charts import EnterDice, SetContents
from realm.rules.command import Command
from realm.rules.grid import Hex
from realm.rules.money import HandOverCoin
from realm.rules.records import Battle, BattleKind, CountryId, Outcome, Turn
from realm.rules.seasons import SettleSeason
from realm.rules.state import Realm, Stamp
from realm.rules.turn import CloseEvent, LockEvent


@dataclass(frozen=True)
class Past:
    """A journal entry."""

    stamp: Stamp
    command: Command
    summary: str
    reported_for: Battle | None = None
    """For a result at the event that is still open: the battle that its referee was shown."""


@dataclass(frozen=True)
class Amendments:
    """All that corrections have changed, by the id of the entry."""

    struck: frozenset[str] = frozenset()
    results: Mapping[str, Mapping[Hex, Outcome]] = field(default_factory=dict)


@dataclass(frozen=True)
class History:
    start: Realm
    entries: Sequence[Past]
    """All since `start`, corrections themselves left out."""
    amendments: Amendments
    progress: Callable[[], None] = lambda: None
    """Called as each entry is played."""


@dataclass(frozen=True)
class Step:
    past: Past
    before: Realm
    after: Realm | None
    """None if it no longer stands."""
    why_not: str = ""
    fought: Mapping[Hex, Battle] = field(default_factory=dict)
    """At a close: the docket, each battle with its outcome."""

    @property
    def turn(self) -> Turn:
        return self.before.clock.current

    @property
    def country(self) -> CountryId | None:
        return getattr(self.past.command, "country", None)


def run(history: History, amendments: Amendments) -> list[Step]:
    """A command that is no longer legal is dropped, and the rest goes on without it."""
    realm, steps = history.start, []
    for past in history.entries:
        if past.stamp.id in amendments.struck:
            step = Step(past, realm, None, "The Marshall struck it.")
        elif isinstance(past.command, CloseEvent):
            step = _close(realm, past, past.command, amendments.results.get(past.stamp.id, {}))
        else:
            step = _play(realm, past)
        steps.append(step)
        realm = step.after or realm
        history.progress()
    return steps


def final(history: History, steps: Sequence[Step]) -> Realm:
    return next((step.after for step in reversed(steps) if step.after), history.start)


def _play(realm: Realm, past: Past) -> Step:
    command, after = past.command, realm.draft(stamp=past.stamp)
    if (meant := past.reported_for) and not _same(
        realm.battles.get(meant.at), meant.kind, meant.sides
    ):
        return Step(past, realm, None, "Its battle is no longer on the docket.")
    if isinstance(command, EnterDice | SetContents):
        # Real dice stand, even if a party now reaches the hex before they were entered.
        command = replace(command, reason=command.reason or "Entered before")
    try:
        engine.play(after, command)
    except Refusal as refusal:
        if isinstance(command, LockEvent | SettleSeason):
            raise
        if not isinstance(command, HandOverCoin):
            return Step(past, realm, None, refusal.message)
        after = realm.draft(stamp=past.stamp)
        command.regardless(after)
    return Step(past, realm, after)


def _close(realm: Realm, past: Past, close: CloseEvent, amended: Mapping[Hex, Outcome]) -> Step:
    """A result for a battle that is gone is dropped, and a battle with none is postponed."""
    fought = {}
    for battle in docket.battles(realm):
        kind, sides = close.kinds.get(battle.at), close.sides.get(battle.at)
        same_battle = _same(battle, kind or battle.kind, sides or battle.sides)
        outcome = amended.get(battle.at) or (close.results.get(battle.at) if same_battle else None)
        fought[battle.at] = replace(battle, outcome=_usable(battle, outcome))
    after = realm.draft(stamp=past.stamp)
    results = {at: battle.outcome for at, battle in fought.items() if battle.outcome}
    engine.play(after, replace(close, results=results))
    return Step(past, realm, after, fought=fought)


def _same(battle: Battle | None, kind: BattleKind, sides: tuple[CountryId, ...]) -> bool:
    """Is it the battle that was fought? A search still is, if a rival party has dropped out."""
    if battle is None or battle.kind is not kind:
        return False
    return battle.sides == sides if battle.war else set(battle.sides) <= set(sides)


def _usable(battle: Battle, outcome: Outcome | None) -> Outcome:
    if outcome is None:
        return Outcome(postponed=True)
    wielded = {relic.relic for relic in battle.relics}
    claimed = tuple(relic for relic in outcome.relics_claimed if relic in wielded)
    try:
        return docket.judged(battle, replace(outcome, relics_claimed=claimed))
    except Refusal:
        return Outcome(postponed=True)
