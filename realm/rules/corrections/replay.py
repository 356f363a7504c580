"""Playing the journal again from a snapshot, with some of it amended."""

from collections import ChainMap
from collections.abc import Iterable, Iterator, Mapping, MutableMapping, Sequence
from dataclasses import dataclass, field, replace

from club.refusals import Refusal
from realm.rules import charts, docket, engine
from realm.rules.catalogue import RaiseEdition
from realm.rules.command import Command, Receipt
from realm.rules.frozen import sharing
from realm.rules.grid import Hex
from realm.rules.money import HandOverCoin
from realm.rules.records import Battle, BattleKind, Contents, CountryId, Outcome, Turn
from realm.rules.seasons import SettleSeason
from realm.rules.state import TABLES, Realm, Stamp
from realm.rules.turn import CloseEvent, LockEvent

Pairing = tuple[BattleKind, tuple[CountryId, ...]]
"""A battle's kind and sides, which tell it from another battle in the same hex."""


@dataclass(frozen=True)
class ReplayEntry:
    """A journal entry, decoded so that it can be played again."""

    stamp: Stamp
    command: Command
    summary: str
    as_first_played: bool = True
    """False if a correction of the first edition played it again, with the two fields below."""
    reported_for: Pairing | None = None
    rolls: dict[Hex, Contents] = field(default_factory=dict)


@dataclass(frozen=True)
class CarriedOver:
    """The dice rolls and reported battles that stay the same whatever a correction changes."""

    rolls: dict[Hex, Contents] = field(default_factory=dict)
    """What each hex first held."""
    reported_for: dict[str, Pairing] = field(default_factory=dict)
    """The battle that each result was reported for, by the id of the entry."""

    @classmethod
    def all_of(cls, parts: Iterable["CarriedOver"]) -> "CarriedOver":
        whole = cls()
        for part in parts:
            whole.add(part)
        return whole

    def add(self, more: "CarriedOver") -> None:
        self.rolls.update(more.rolls)
        self.reported_for.update(more.reported_for)


class KeepRolls(Command):
    """Takes a correction's place in a replay, and restores the hex rolls that it carried over."""

    rolls: dict[Hex, Contents]

    def apply(self, realm: Realm) -> Receipt:
        realm.contents = self.rolls | realm.contents
        return Receipt("The rolls were kept.")


@dataclass(frozen=True)
class Revisions:
    """All that corrections have changed, by the id of the entry."""

    struck: frozenset[str] = frozenset()
    results: Mapping[str, Mapping[Hex, Outcome]] = field(default_factory=dict)


@dataclass(frozen=True)
class JournalSpan:
    start: Realm
    entries: Sequence[ReplayEntry]
    """All since `start`, with a `KeepRolls` in the place of each correction."""
    revisions: Revisions
    kept: CarriedOver


@dataclass(frozen=True)
class ReplayStep:
    """One entry as it was replayed. It holds two whole states, so keep few of them."""

    entry: ReplayEntry
    before: Realm
    after: Realm | None
    """None if the entry was struck, or is now refused."""
    why_not: str = ""
    fought: Mapping[Hex, Battle] = field(default_factory=dict)
    """At a close: the docket, each battle with its outcome."""

    @property
    def turn(self) -> Turn:
        return self.before.clock.current

    @property
    def country(self) -> CountryId | None:
        return getattr(self.entry.command, "country", None)


@dataclass
class Replay:
    """Plays one entry after another, and keeps only the latest state."""

    realm: Realm
    revisions: Revisions
    rolls: MutableMapping[Hex, Contents]
    reported_for: Mapping[str, Pairing]

    @classmethod
    def of(cls, history: JournalSpan, revisions: Revisions) -> "Replay":
        return cls(history.start, revisions, history.kept.rolls, history.kept.reported_for)

    def play(self, entry: ReplayEntry) -> ReplayStep:
        """A command that is no longer legal is dropped, and the rest goes on without it."""
        realm, uid = self.realm, entry.stamp.id
        if uid in self.revisions.struck:
            return ReplayStep(entry, realm, None, "The Marshall struck it out.")
        meant = entry.reported_for or self.reported_for.get(uid)
        if meant and not _same(realm.battles.get(getattr(entry.command, "at", "")), *meant):
            return ReplayStep(entry, realm, None, "Its battle is no longer on the list of battles.")
        after = realm.draft(stamp=entry.stamp, kept_rolls=ChainMap(self.rolls, entry.rolls))
        if isinstance(entry.command, CloseEvent):
            step = _close(realm, after, entry, entry.command, self.revisions.results.get(uid, {}))
        else:
            step = _play(realm, after, entry)
        self.realm = step.after or realm
        return step

    def share_records_with(self, present: Realm) -> None:
        """Changes no value. It makes comparing the two quick, which is later done under a lock."""
        shared = {
            name: sharing(getattr(self.realm, name), getattr(present, name))
            for name in TABLES.values()
        }
        self.realm = self.realm.draft(**shared)


def run(history: JournalSpan, revisions: Revisions) -> Iterator[ReplayStep]:
    return map(Replay.of(history, revisions).play, history.entries)


def final(history: JournalSpan, steps: Iterable[ReplayStep]) -> Realm:
    realm = history.start
    for step in steps:
        realm = step.after or realm
    return realm


def to_keep(step: ReplayStep, already: CarriedOver) -> CarriedOver:
    """The rolls and the report of this step, unless an earlier correction has kept them."""
    kept = CarriedOver()
    if step.after is None:
        return kept
    command, uid = step.entry.command, step.entry.stamp.id
    if isinstance(command, docket.ReportResult) and uid not in already.reported_for:
        battle = step.before.battles[command.at]
        kept.reported_for[uid] = (battle.kind, battle.sides)
    if step.after.contents is step.before.contents:
        return kept
    for at in step.after.contents.keys() - step.before.contents - already.rolls.keys():
        if isinstance(command, charts.FillHex | KeepRolls):
            kept.rolls[at] = replace(step.after.contents[at], rerolls=0)
        elif step.after.contents[at].dice:  # Without dice, it is only a mine in the ground.
            kept.rolls[at] = charts.first_roll(step.after, at)
    return kept


def _play(realm: Realm, after: Realm, entry: ReplayEntry) -> ReplayStep:
    command = entry.command
    if isinstance(command, KeepRolls):
        command.apply(after)
        return ReplayStep(entry, realm, after)
    if (
        isinstance(command, charts.FillHex)
        and not command.replaces
        and command.at in realm.contents
    ):
        # A party now reaches the hex sooner, and has already found this entry's kept roll there.
        return ReplayStep(entry, realm, after)
    try:
        engine.play(after, command)
    except Refusal as refusal:
        if isinstance(command, LockEvent | SettleSeason | RaiseEdition):
            raise
        if not isinstance(command, HandOverCoin):
            return ReplayStep(entry, realm, None, refusal.message)
        after = realm.draft(stamp=entry.stamp)
        command.pay_or_write_off(after)
    return ReplayStep(entry, realm, after)


def _close(
    realm: Realm,
    after: Realm,
    entry: ReplayEntry,
    close: CloseEvent,
    amended: Mapping[Hex, Outcome],
) -> ReplayStep:
    """A result for a battle that is gone is dropped, and a battle with none is postponed."""
    fought = {}
    for battle in docket.battles(realm):
        kind, sides = close.kinds.get(battle.at), close.sides.get(battle.at)
        same_battle = _same(battle, kind or battle.kind, sides or battle.sides)
        outcome = amended.get(battle.at) or (close.results.get(battle.at) if same_battle else None)
        fought[battle.at] = replace(battle, outcome=_usable(realm, battle, outcome))
    results = {at: battle.outcome for at, battle in fought.items() if battle.outcome}
    engine.play(after, replace(close, results=results))
    return ReplayStep(entry, realm, after, fought=fought)


def _same(battle: Battle | None, kind: BattleKind, sides: tuple[CountryId, ...]) -> bool:
    """Is it the battle that was fought? A search still is, if a rival party has dropped out."""
    if battle is None or battle.kind is not kind:
        return False
    return battle.sides == sides if battle.war else set(battle.sides) <= set(sides)


def _usable(realm: Realm, battle: Battle, outcome: Outcome | None) -> Outcome:
    if outcome is None:
        return Outcome(postponed=True)
    wielded = {relic.relic for relic in battle.relics}
    claimed = tuple(relic for relic in outcome.relics_claimed if relic in wielded)
    try:
        return docket.judged(realm, battle, replace(outcome, relics_claimed=claimed))
    except Refusal:
        return Outcome(postponed=True)
