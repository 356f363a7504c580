"""What a correction changes."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import date

from club.text import listing
from realm.rules import docket
from realm.rules.command import Right
from realm.rules.corrections import record_changes, record_wording
from realm.rules.corrections.record_changes import RecordChange
from realm.rules.corrections.replay import ReplayStep
from realm.rules.grid import Hex, in_order
from realm.rules.leaders import MergePlayers
from realm.rules.overrides import OverrideCoffers
from realm.rules.records import Battle, CountryId, PartyStage, Turn, War
from realm.rules.reference import Settings, Stones
from realm.rules.seasons import SettleSeason
from realm.rules.state import Account, Realm
from realm.rules.turn import CloseEvent
from realm.rules.war import machine

ABSENT = "not on the list of battles"
_OF_THE_DAY = (Right.REFEREE, Right.OFFICER_FOR_BATTLE, Right.OFFICER_FOR_HIDDEN)


@dataclass(frozen=True)
class PublicChange:
    """Something public, in words, and the countries that it touches."""

    what: str
    before: str
    after: str
    countries: frozenset[CountryId]


@dataclass(frozen=True)
class BalanceChange:
    country: CountryId
    name: str
    before: Stones
    after: Stones
    season: date | None = None


@dataclass(frozen=True)
class DeclarationChange:
    """A declaration that the correction cancels or restores."""

    country: CountryId | None
    name: str
    turn: Turn
    summary: str
    stands: bool
    why_not: str


@dataclass(frozen=True)
class OverriddenSum:
    """Stones that a correction cannot carry forward, because a later override set the balance."""

    country: CountryId
    turn: Turn
    stones: Stones
    text: str


@dataclass(frozen=True)
class BattleChange:
    turn: Turn
    battle: Battle
    before: str
    after: str

    @property
    def title(self) -> str:
        return docket.title(self.battle)


@dataclass(frozen=True)
class Difference:
    settings: Settings
    """For the club's words."""
    names: dict[CountryId, str]
    countries: list[PublicChange]
    hexes: list[PublicChange]
    wars: list[PublicChange]
    balances: list[BalanceChange]
    seasons: list[BalanceChange]
    declarations: list[DeclarationChange]
    battles: list[BattleChange]
    details: list[RecordChange]
    """All else that differs, such as prizes, building, parties and what hexes hold."""
    swallowed: list[OverriddenSum]
    written_off: Stones
    """M6: coin that the club now bears, beyond what it bore before."""
    uncovers: bool
    """It would show something of what lies in a hex that is still unclaimed."""

    def __bool__(self) -> bool:
        public = (self.countries, self.hexes, self.wars)
        money = (self.balances, self.seasons, self.swallowed, self.written_off)
        return any((*public, *money, self.declarations, self.battles, self.details))


@dataclass
class Comparison:
    """Notes how each step of a replay differs once it is amended, so that no step need be kept."""

    fights: list[BattleChange] = field(default_factory=list)
    seasons: list[BalanceChange] = field(default_factory=list)
    declarations: list[DeclarationChange] = field(default_factory=list)
    swallowed: list[OverriddenSum] = field(default_factory=list)
    written_off: Stones = 0
    led_for: dict[int, CountryId] = field(default_factory=dict)
    """The country for which each player last led a party, which is told of that player's rest."""

    def add(self, was: ReplayStep, now: ReplayStep) -> None:
        command = now.entry.command
        self.fights += _fights(now.turn, was.fought, now.fought, names_in=(was.before, now.before))
        if isinstance(command, SettleSeason):
            self.seasons += _differing(
                BalanceChange(key, "", _net(was, key), _net(now, key), command.day)
                for key in sorted(was.before.countries | now.before.countries)
            )
        if bool(was.after) != bool(now.after) and command.right not in _OF_THE_DAY:
            self.declarations.append(
                DeclarationChange(
                    now.country, "", now.turn, now.entry.summary, bool(now.after), now.why_not
                )
            )
        self.swallowed += _swallowed(was, now)
        self.written_off += _written_off(now) - _written_off(was)
        self._note_leaders(was)
        self._note_leaders(now)

    def _note_leaders(self, step: ReplayStep) -> None:
        command = step.entry.command
        if isinstance(command, MergePlayers) and command.merged in self.led_for:
            self.led_for[command.kept] = self.led_for[command.merged]
        elif isinstance(command, CloseEvent):
            parties = step.before.parties.values()
            searching = (party for party in parties if party.stage is PartyStage.SEARCHING)
            self.led_for |= {p.leader.player: p.country for p in searching if p.leader}

    def between(self, old: Realm, new: Realm) -> Difference:
        """The steps' differences, and those of the two states that the steps have led to."""
        names = {key: c.name for realm in (old, new) for key, c in realm.countries.items()}
        to_come = _fights(new.clock.current, _docket(old), _docket(new), names_in=(old, new))
        fights = [*self.fights, *to_come]
        changed = Difference(
            settings=new.settings,
            names=names,
            countries=list(_countries(old, new, names)),
            hexes=list(_hexes(old, new)),
            wars=list(_wars(old, new)),
            balances=_differing(
                BalanceChange(key, names[key], _coffers(old, key), _coffers(new, key))
                for key in sorted(names)
            ),
            seasons=[replace(line, name=names[line.country]) for line in self.seasons],
            declarations=[
                replace(filed, name=names.get(filed.country or 0, ""))
                for filed in self.declarations
            ],
            battles=fights,
            details=record_changes.between(old, new, self.led_for),
            swallowed=list(self.swallowed),
            written_off=self.written_off,
            uncovers=bool(new.holdings.keys() - old.holdings.keys())
            or bool(_knowers(new) - _knowers(old))
            or any(f.before == ABSENT and not docket.in_the_open(f.battle) for f in fights),
        )
        return changed or replace(changed, details=record_changes.unworded(old, new))


def _knowers(realm: Realm) -> set[tuple[Hex, CountryId]]:
    return {(at, country) for at, held in realm.contents.items() for country in held.known_by}


def _differing(sums: Iterable[BalanceChange]) -> list[BalanceChange]:
    return [line for line in sums if line.before != line.after]


def _coffers(realm: Realm, country: CountryId) -> Stones:
    return realm.countries[country].coffers if country in realm.countries else 0


def _net(step: ReplayStep, country: CountryId) -> Stones:
    return _coffers(step.after or step.before, country) - _coffers(step.before, country)


def _written_off(step: ReplayStep) -> Stones:
    postings = step.after.postings if step.after else ()
    return sum(posting.stones for posting in postings if posting.source is Account.WRITTEN_OFF)


def _swallowed(was: ReplayStep, now: ReplayStep) -> Iterator[OverriddenSum]:
    override = now.entry.command
    if isinstance(override, OverrideCoffers) and was.after and now.after:
        country = override.country
        if lost := _coffers(now.before, country) - _coffers(was.before, country):
            text = (
                f"An override at campaign event {now.turn} set the coffers of "
                f"{now.before.name(country)} to "
                f"{now.before.settings.money(override.stones)}. It stands, so the "
                f"{abs(lost):,} {'more' if lost > 0 else 'fewer'} that they would have held by "
                "then are not carried on."
            )
            yield OverriddenSum(country, now.turn, lost, text)


def _countries(old: Realm, new: Realm, names: Mapping[CountryId, str]) -> Iterator[PublicChange]:
    def standing(realm: Realm, key: CountryId) -> str:
        if key not in realm.countries:
            return "never founded"
        return "lapsed" if realm.countries[key].lapsed else "on the map"

    for key, name in names.items():
        if (before := standing(old, key)) != (after := standing(new, key)):
            yield PublicChange(name, before, after, frozenset((key,)))


def _visible_in_hexes(realm: Realm) -> dict[Hex, dict[CountryId, str]]:
    """What anyone can see of each country in a hex. Two share a hex until their sea battle."""
    capitols = {country.capitol for country in realm.living()}
    found: dict[Hex, dict[CountryId, str]] = {}
    for at, holding in realm.holdings.items():
        things = [realm.assets[key].name for key in (holding.structure, holding.settlement) if key]
        if holding.mine is not None:
            things.append(f"mine worth {holding.mine:,} a season")
        if at in capitols:
            things.append("Capitol")
        on_it = f" ({listing(things)})" if things else ""
        found[at] = {holding.owner: realm.name(holding.owner) + on_it}
    for ship in realm.ships.values():
        words = f"{realm.name(ship.owner)} ({realm.assets[ship.asset].name})"
        found.setdefault(ship.at, {})[ship.owner] = words
    return found


def _hexes(old: Realm, new: Realm) -> Iterator[PublicChange]:
    were, are = _visible_in_hexes(old), _visible_in_hexes(new)
    for at in in_order(were.keys() | are.keys()):
        was, now = were.get(at, {}), are.get(at, {})
        if was != now:
            before, after = (listing(sorted(seen.values())) or "empty" for seen in (was, now))
            yield PublicChange(at, before, after, frozenset(was | now))


def _wars(old: Realm, new: Realm) -> Iterator[PublicChange]:
    def stage(war: War | None) -> str:
        if war is None:
            return "never declared"
        return machine.NAMES[war.stage].lower() + (f" at {war.target}" if war.target else "")

    for key, war in (old.wars | new.wars).items():
        before, after = stage(old.wars.get(key)), stage(new.wars.get(key))
        if before != after:
            what = record_wording.war_title(new if key in new.wars else old, war)
            yield PublicChange(what, before, after, frozenset((war.attacker, war.defender)))


def _docket(realm: Realm) -> dict[Hex, Battle]:
    return {battle.at: battle for battle in docket.battles(realm)}


def _fights(
    turn: Turn,
    was: Mapping[Hex, Battle],
    now: Mapping[Hex, Battle],
    names_in: tuple[Realm, Realm],
) -> Iterator[BattleChange]:
    def told(realm: Realm, battle: Battle | None, like: Battle) -> str:
        if battle is None or (battle.kind, battle.sides) != (like.kind, like.sides):
            return ABSENT
        return (
            record_wording.result_in_full(realm, battle.outcome, battle)
            if battle.outcome
            else "to be fought"
        )

    old, new = names_in
    for battle in {(b.at, b.kind, b.sides): b for b in (*was.values(), *now.values())}.values():
        before, after = told(old, was.get(battle.at), battle), told(new, now.get(battle.at), battle)
        if before != after:
            yield BattleChange(turn, battle, before, after)
