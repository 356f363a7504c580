"""The whole game as plain data. Rules change a copy of it, and the store writes the difference."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, fields, is_dataclass, replace
from enum import StrEnum
from typing import Any, TypeVar, get_args

from club.refusals import Refusal, not_found
from realm.rules.amendments.record import Amendment
from realm.rules.frozen import FrozenDict, FrozenList, refuse_change, replaced, worked_out
from realm.rules.grid import Grid, Hex
from realm.rules.records import (
    Battle,
    Clock,
    CoinRequest,
    Contents,
    CountryId,
    CountryState,
    Escape,
    Holding,
    Move,
    Offer,
    Party,
    Passage,
    Prize,
    Proposal,
    QueuedSearch,
    Relic,
    Rest,
    Ship,
    StandingOrder,
    Turn,
    Voyage,
    War,
    WarStage,
    Work,
)
from realm.rules.reference import CASTLE, Asset, ChartRow, Settings, Stones
from realm.rules.visibility import ForNobody, SeenBy, Shown, Visibility, declared, field_audience

R = TypeVar("R")


class Account(StrEnum):
    """The ledger's accounts other than the countries' coffers."""

    REALM = "realm"
    ESCROW = "escrow"
    COIN = "coin"
    WRITTEN_OFF = "written_off"


@dataclass(frozen=True)
class Posting:
    source: Account | CountryId
    sink: Account | CountryId
    stones: Stones
    why: str
    certificate: str = ""


@dataclass(frozen=True)
class News:
    """For one country's liaisons, for the officers, or else for the public chronicle."""

    topic: str
    text: str
    country: CountryId | None = None
    officers: bool = False
    war: str | None = None
    at: Hex | None = None

    @property
    def public(self) -> bool:
        return self.country is None and not self.officers


@dataclass(frozen=True)
class Stamp:
    """What the journal records about the command that is being played."""

    id: str = ""
    user: int | None = None


@dataclass
class State:
    """All that is stored, and all that a snapshot holds."""

    seed: ForNobody[str] = ""
    map_version: Shown[int | None] = None
    clock: Clock = field(default_factory=Clock)
    settings: Settings = field(default_factory=Settings)
    assets: dict[str, Asset] = field(default_factory=dict)
    chart_rows: dict[str, ChartRow] = field(default_factory=dict)
    amendments: dict[str, Amendment] = field(default_factory=dict)
    countries: dict[CountryId, CountryState] = field(default_factory=dict)
    proposals: dict[CountryId, Proposal] = field(default_factory=dict)
    holdings: dict[Hex, Holding] = field(default_factory=dict)
    contents: dict[Hex, Contents] = field(default_factory=dict)
    works: dict[str, Work] = field(default_factory=dict)
    prizes: dict[str, Prize] = field(default_factory=dict)
    coin_requests: dict[str, CoinRequest] = field(default_factory=dict)
    ships: dict[str, Ship] = field(default_factory=dict)
    voyages: dict[str, Voyage] = field(default_factory=dict)
    passages: dict[str, Passage] = field(default_factory=dict)
    parties: dict[str, Party] = field(default_factory=dict)
    queued_searches: dict[str, QueuedSearch] = field(default_factory=dict)
    rests: dict[int, Rest] = field(default_factory=dict)
    escapes: dict[str, Escape] = field(default_factory=dict)
    wars: dict[str, War] = field(default_factory=dict)
    standing_orders: dict[str, StandingOrder] = field(default_factory=dict)
    offers: dict[str, Offer] = field(default_factory=dict)
    moves: dict[CountryId, Move] = field(default_factory=dict)
    relics: dict[str, Relic] = field(default_factory=dict)
    battles: dict[Hex, Battle] = field(default_factory=dict)


TABLES: dict[type, str] = {
    get_args(f.type)[1]: f.name for f in fields(State) if dict is f.default_factory
}
"""Each kind of record, and the field of the state that holds it."""
KEYS: dict[type, str] = {kind: fields(kind)[0].name for kind in TABLES}


def declarations(state: type[State]) -> dict[str, Visibility | SeenBy]:
    """Who may see each field of the state. A table or a single record declares it on the record."""
    found: dict[str, Visibility | SeenBy] = {}
    for part in fields(state):
        kind: Any = get_args(part.type)[1] if part.default_factory is dict else part.type
        is_record = isinstance(kind, type) and is_dataclass(kind)
        found[part.name] = declared(kind) if is_record else field_audience(state, part.name, kind)
    return found


DECLARATIONS = declarations(State)


def by_owner(holdings: dict[Hex, Holding]) -> Mapping[CountryId, list[Holding]]:
    land = defaultdict(list)
    for holding in holdings.values():
        land[holding.owner].append(holding)
    return dict(land)


@dataclass
class Realm(State):
    """The state, with what a rule needs beside it and what a rule has caused so far."""

    maps: Mapping[int, Grid] = field(default_factory=dict)
    dates: Mapping[Turn, str] = field(default_factory=dict)
    """For wording only: no rule's outcome depends on a date."""
    kept_rolls: Mapping[Hex, Contents] = field(default_factory=dict)
    """In a replay: what each hex was first rolled to hold."""
    stamp: Stamp = field(default_factory=Stamp)
    postings: list[Posting] = field(default_factory=list)
    news: list[News] = field(default_factory=list)
    is_frozen = False

    def draft(self, **changes: Any) -> "Realm":
        """A copy that a rule may change, with `put`, `change`, `drop` and `remove`.

        Both realms then share each table, frozen, and whichever first writes to one copies it.
        So a table that no rule has written is the same object before and after.
        """
        parts = vars(self)
        for name in TABLES.values():
            if not isinstance(parts[name], FrozenDict):
                parts[name] = FrozenDict(parts[name])
        copy: Realm = replaced(self, {"postings": [], "news": [], **changes})
        for name in vars(copy).keys() - self.__dataclass_fields__.keys():  # Such as `is_frozen`.
            del vars(copy)[name]
        return copy

    def frozen(self, **changes: Any) -> "Realm":
        """A copy that raises on any change, and so is safe to share between threads."""
        realm = self.draft(postings=FrozenList(), news=FrozenList(), **changes)
        loose = {name: FrozenDict(v) for name, v in vars(realm).items() if type(v) is dict}
        vars(realm).update(loose, is_frozen=True)
        return realm

    def __setattr__(self, name: str, value: object) -> None:
        if self.is_frozen:
            refuse_change()
        self.__dict__[name] = value

    def find(self, kind: type[R], key: object, what: str) -> R:
        """The record that a command names. If there is none, the refusal calls it `what`."""
        if key not in (table := getattr(self, TABLES[kind])):
            raise not_found(what)
        return table[key]

    def find_own(self, country: CountryId, kind: type[R], key: object, what: str) -> R:
        """Another country's record is refused like a missing one, since it may be a secret."""
        record = self.find(kind, key, what)
        if country not in declared(kind).owners_of(record):
            raise not_found(what)
        return record

    def put(self, record: R) -> R:
        kind = type(record)
        self._table_to_write(kind)[getattr(record, KEYS[kind])] = record
        return record

    def change(self, record: R, /, **changes: Any) -> R:
        """Changes the record as it now stands, however old the caller's copy is."""
        kind = type(record)
        present = getattr(self, TABLES[kind])[getattr(record, KEYS[kind])]
        return self.put(replaced(present, changes))

    def drop(self, record: object) -> None:
        self.remove(type(record), getattr(record, KEYS[type(record)]))

    def remove(self, kind: type[R], key: object) -> R | None:
        """Drops the record that has this key, if there is one, and returns it."""
        if key not in getattr(self, TABLES[kind]):
            return None
        return self._table_to_write(kind).pop(key)

    def _table_to_write(self, kind: type) -> dict[Any, Any]:
        table = getattr(self, TABLES[kind])
        if isinstance(table, FrozenDict):
            setattr(self, TABLES[kind], table := dict(table))
        return table

    def next_order(self) -> int:
        self.clock = replace(self.clock, filings=self.clock.filings + 1)
        return self.clock.filings

    def tell(self, country: CountryId, topic: str, text: str, **about: str | None) -> None:
        self.news.append(News(topic, text, country, False, **about))

    def tell_officers(self, topic: str, text: str) -> None:
        self.news.append(News(topic, text, officers=True))

    def proclaim(self, topic: str, text: str, **about: str | None) -> None:
        self.news.append(News(topic, text, None, False, **about))

    def when(self, turn: Turn) -> str:
        return (
            f"the event of {self.dates[turn]}" if turn in self.dates else f"campaign event {turn}"
        )

    @property
    def edition(self) -> int:
        """The edition of the rules. Compare it with an `editions.Edition`."""
        return self.clock.edition

    @property
    def grid(self) -> Grid:
        return Grid() if self.map_version is None else self.maps[self.map_version]

    def country(self, country: CountryId) -> CountryState:
        """A living country."""
        found = self.countries.get(country)
        if found is None or found.lapsed:
            raise Refusal("no_such_country", "That country is not on the Realm Map.", "F1")
        return found

    def living(self) -> list[CountryState]:
        return [c for _, c in sorted(self.countries.items()) if not c.lapsed]

    def name(self, country: CountryId) -> str:
        return self.countries[country].name

    def owner(self, at: Hex) -> CountryId | None:
        holding = self.holdings.get(at)
        return holding.owner if holding else None

    def land_of(self, country: CountryId) -> Iterator[Holding]:
        if isinstance(self.holdings, FrozenDict):
            return iter(worked_out(by_owner, self.holdings).get(country, ()))
        return (holding for holding in self.holdings.values() if holding.owner == country)

    def ship_at(self, at: Hex) -> Ship | None:
        return next((ship for ship in self.ships.values() if ship.at == at), None)

    def has_castle(self, at: Hex) -> bool:
        """A Castle, or a new asset that a Castle has been upgraded to."""
        key = self.holdings[at].structure if at in self.holdings else None
        while key and key != CASTLE:
            key = self.assets[key].upgrades_from
        return key == CASTLE

    def owns_castle(self, country: CountryId, at: Hex) -> bool:
        return self.owner(at) == country and self.has_castle(at)

    def live_wars(self, country: CountryId | None = None) -> list[War]:
        """Those that have not ended, oldest first: all of them, or one country's."""
        wars = (war for war in self.wars.values() if war.stage is not WarStage.ENDED)
        chosen = (war for war in wars if country in (None, war.attacker, war.defender))
        return sorted(chosen, key=lambda war: war.seniority)

    def at_war(self, country: CountryId) -> bool:
        return any(war.joined for war in self.live_wars(country))

    def trapped(self, country: CountryId) -> bool:
        wars = self.wars.values()
        return any(war.stage is WarStage.TRAPPED and war.defender == country for war in wars)


class StateKey:
    """A state as the key of a cache. Comparing two does not read the tables that they share."""

    def __init__(self, realm: Realm) -> None:
        self.realm = realm.frozen(dates={})
        self._parts = tuple(getattr(self.realm, name) for name in DECLARATIONS)

    def __hash__(self) -> int:
        return hash(self.realm.clock)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, StateKey) and self._parts == other._parts
