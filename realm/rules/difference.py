"""What a correction changes."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date

from club.text import listing
from realm.rules import docket
from realm.rules.command import Right
from realm.rules.grid import Hex, in_order
from realm.rules.records import Battle, CountryId, Turn, War
from realm.rules.reference import Stones
from realm.rules.replay import Step
from realm.rules.seasons import SettleSeason
from realm.rules.state import Account, Realm
from realm.rules.war import machine

_OF_THE_DAY = (Right.REFEREE, Right.OFFICER_FOR_BATTLE, Right.OFFICER_FOR_HIDDEN)


@dataclass(frozen=True)
class Change:
    """Something public, in words, and the countries that it touches."""

    what: str
    before: str
    after: str
    countries: frozenset[CountryId]


@dataclass(frozen=True)
class Sum:
    country: CountryId
    name: str
    before: Stones
    after: Stones
    season: date | None = None


@dataclass(frozen=True)
class Declaration:
    """One that no longer stands, or that stands again."""

    country: CountryId | None
    turn: Turn
    summary: str
    stands: bool
    why_not: str


@dataclass(frozen=True)
class Fight:
    turn: Turn
    battle: Battle
    before: str
    after: str

    @property
    def title(self) -> str:
        return docket.title(self.battle)


@dataclass(frozen=True)
class Difference:
    names: dict[CountryId, str]
    hexes: list[Change]
    wars: list[Change]
    balances: list[Sum]
    seasons: list[Sum]
    declarations: list[Declaration]
    battles: list[Fight]
    written_off: Stones
    """M6: coin that the club now bears, beyond what it bore before."""

    def __bool__(self) -> bool:
        parts = (
            self.hexes,
            self.wars,
            self.balances,
            self.seasons,
            self.declarations,
            self.battles,
        )
        return any(parts) or bool(self.written_off)


def between(old: Realm, new: Realm, was: Sequence[Step], now: Sequence[Step]) -> Difference:
    pairs = list(zip(was, now, strict=True))
    names = {key: c.name for realm in (old, new) for key, c in realm.countries.items()}
    return Difference(
        names=names,
        hexes=list(_hexes(old, new)),
        wars=list(_wars(old, new)),
        balances=_differing(
            [Sum(key, names[key], _coffers(old, key), _coffers(new, key)) for key in sorted(names)]
        ),
        seasons=_differing(
            [
                Sum(key, names[key], _net(before, key), _net(after, key), after.past.command.day)
                for before, after in pairs
                if isinstance(after.past.command, SettleSeason)
                for key in sorted(names)
            ]
        ),
        declarations=[
            Declaration(
                after.country, after.turn, after.past.summary, bool(after.after), after.why_not
            )
            for before, after in pairs
            if bool(before.after) != bool(after.after)
            and after.past.command.right not in _OF_THE_DAY
        ],
        battles=[fight for before, after in pairs for fight in _fights(before, after)],
        written_off=_written_off(now) - _written_off(was),
    )


def _differing(sums: list[Sum]) -> list[Sum]:
    return [line for line in sums if line.before != line.after]


def _coffers(realm: Realm, country: CountryId) -> Stones:
    return realm.countries[country].coffers if country in realm.countries else 0


def _net(step: Step, country: CountryId) -> Stones:
    return _coffers(step.after or step.before, country) - _coffers(step.before, country)


def _written_off(steps: Sequence[Step]) -> Stones:
    postings = (posting for step in steps if step.after for posting in step.after.postings)
    return sum(posting.stones for posting in postings if posting.source is Account.WRITTEN_OFF)


def _pictures(realm: Realm) -> dict[Hex, tuple[CountryId, str]]:
    """What anyone can see in each hex that is owned or holds a ship."""
    capitols = {country.capitol for country in realm.living()}
    found = {}
    for at, holding in realm.holdings.items():
        things = [realm.assets[key].name for key in (holding.structure, holding.settlement) if key]
        things += ["mine"] * (holding.mine is not None) + ["Capitol"] * (at in capitols)
        on_it = f" ({listing(things)})" if things else ""
        found[at] = (holding.owner, realm.name(holding.owner) + on_it)
    for ship in realm.ships.values():
        found[ship.at] = (ship.owner, f"{realm.name(ship.owner)} ({realm.assets[ship.asset].name})")
    return found


def _hexes(old: Realm, new: Realm) -> Iterator[Change]:
    was, now = _pictures(old), _pictures(new)
    for at in in_order(was.keys() | now.keys()):
        if was.get(at) != now.get(at):
            before, after = (seen[at][1] if at in seen else "empty" for seen in (was, now))
            yield Change(
                at, before, after, frozenset(seen[at][0] for seen in (was, now) if at in seen)
            )


def _wars(old: Realm, new: Realm) -> Iterator[Change]:
    def stage(war: War | None) -> str:
        if war is None:
            return "never declared"
        return machine.NAMES[war.stage].lower() + (f" at {war.target}" if war.target else "")

    for key, war in (old.wars | new.wars).items():
        before, after = stage(old.wars.get(key)), stage(new.wars.get(key))
        if before != after:
            name = (new if key in new.wars else old).name
            what = f"The war of {name(war.attacker)} on {name(war.defender)}"
            yield Change(what, before, after, frozenset((war.attacker, war.defender)))


def _fights(was: Step, now: Step) -> Iterator[Fight]:
    def told(step: Step, like: Battle) -> str:
        battle = step.fought.get(like.at)
        if battle is None or battle.kind is not like.kind or battle.outcome is None:
            return "not on the docket"
        return docket.describe(step.before, battle.outcome)

    battles = {(b.at, b.kind): b for step in (was, now) for b in step.fought.values()}
    for battle in battles.values():
        if (before := told(was, battle)) != (after := told(now, battle)):
            yield Fight(now.turn, battle, before, after)
