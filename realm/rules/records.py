"""The records that the game is made of. Each is frozen, and its first field is its key."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from typing import Annotated

from realm.rules.grid import Hex
from realm.rules.reference import Reward, Stones

CountryId = Annotated[int, "country"]
Turn = int
"""A land event's number, from 1. Clocks count these, never dates (T1)."""


@dataclass(frozen=True)
class Clock:
    closed: Turn = 0
    locked: bool = False
    last_season: date | None = None
    next_season: date | None = None
    filings: int = 0
    """Numbers the few declarations whose order matters."""
    edition: int = 1
    """Of the rules. A realm that was stored with none was played under the first."""

    @property
    def current(self) -> Turn:
        """The first event that is not closed."""
        return self.closed + 1

    @property
    def filing(self) -> Turn:
        """T2: the first event that is not locked, which a declaration belongs to."""
        return self.current + self.locked


@dataclass(frozen=True, kw_only=True)
class CountryState:
    id: CountryId
    name: str
    capitol: Hex
    treasury: Hex
    founding: tuple[Hex, ...]
    since: Turn
    coffers: Stones = 0
    sent: Stones = 0
    """M5: sent or drawn since the last close."""
    coin_drawn: Stones = 0
    upkeep_order: tuple[Hex, ...] = ()
    refused_upkeep: tuple[Hex, ...] = ()
    absences: int = 0
    lapsed: bool = False


@dataclass(frozen=True, kw_only=True)
class Proposal:
    """The hexes that a new country asks for, its Capitol first."""

    country: CountryId
    land: tuple[Hex, ...]


@dataclass(frozen=True, kw_only=True)
class Holding:
    at: Hex
    owner: CountryId
    structure: str | None = None
    settlement: str | None = None
    mine: Stones | None = None


@dataclass(frozen=True, kw_only=True)
class Contents:
    """What lies hidden in an unclaimed hex (S3)."""

    at: Hex
    monsters: str = ""
    monsters_note: str = ""
    find: str = ""
    """The name of the mine or ruins."""
    mine: Stones | None = None
    reward: Reward | None = None
    dice: tuple[int, ...] = ()
    """The rolls on the two charts, finds first. Empty if it was set by hand."""
    rerolls: int = 0
    known_by: tuple[CountryId, ...] = ()
    cleared: bool = False
    """A party has won it: the monsters and ruins are gone, and only the mine is left."""

    @property
    def guarded(self) -> bool:
        return bool(self.monsters) and not self.cleared


@dataclass(frozen=True, kw_only=True)
class Work:
    """A build or upgrade, under way or queued."""

    id: str
    country: CountryId
    asset: str
    at: Hex
    replaces: str | None = None
    queued: bool = False
    turn: Turn = 0
    events_left: int = 0
    paid: Stones = 0
    order: int = 0


@dataclass(frozen=True, kw_only=True)
class Prize:
    id: str
    country: CountryId
    reward: Reward
    source: str


@dataclass(frozen=True, kw_only=True)
class CoinRequest:
    id: str
    country: CountryId
    stones: Stones


@dataclass(frozen=True, kw_only=True)
class Ship:
    id: str
    owner: CountryId
    asset: str
    at: Hex


@dataclass(frozen=True, kw_only=True)
class Voyage:
    ship: str
    country: CountryId
    to: Hex
    route: tuple[Hex, ...]
    """The sea hexes still to be entered."""
    turn: Turn
    order: int = 0


class Way(StrEnum):
    LAND = "land"
    SEA = "sea"


@dataclass(frozen=True, kw_only=True)
class Passage:
    """Until it is `open`, the grantee has asked for it (land) or has yet to accept it (sea)."""

    id: str
    over: Way
    grantor: CountryId
    grantee: CountryId
    open: bool


@dataclass(frozen=True, kw_only=True)
class Person:
    """The club's facts about a character, as they stood when a command used them."""

    player: int
    character: int
    name: str
    country: CountryId | None
    calling: str
    """The key of its class, such as "ranger"."""
    rank: int


class Purpose(StrEnum):
    SEARCH = "search"
    MONSTERS = "monsters"
    WAR = "war"


class PartyStage(StrEnum):
    UNDERWAY = "underway"
    WAITING = "waiting"
    """At its target, but held up by a war (S7) or by another party's postponed battle."""
    SEARCHING = "searching"


@dataclass(frozen=True, kw_only=True)
class Party:
    """A Land Search or an invasion on its way."""

    id: str
    country: CountryId
    purpose: Purpose
    target: Hex
    at: Hex
    """Where it stands; while it is aboard, the sea hex from which it will land."""
    route: tuple[Hex, ...]
    """The land hexes still to be entered, the target last."""
    turn: Turn
    stage: PartyStage = PartyStage.UNDERWAY
    points: int = 0
    """S5: the whole journey's cost."""
    banked: int = 0
    blocked: int = 0
    """The locks running at which it could not move."""
    swift: bool = False
    size: int | None = None
    leader: Person | None = None
    ship: str | None = None
    capacity: int | None = None
    """H2: what its ship holds, which caps its muster ashore too."""
    war: str | None = None
    refundable: Stones = 0


@dataclass(frozen=True, kw_only=True)
class Rest:
    player: int
    name: str
    until: Turn
    """The first event at which the player may lead again."""


@dataclass(frozen=True, kw_only=True)
class Escape:
    """S4: the right to invade a hex's monsters, by filing for `turn`."""

    id: str
    country: CountryId
    at: Hex
    turn: Turn


class WarStage(StrEnum):
    MARCH = "march"
    DISPLACED = "displaced"
    FIELD = "field"
    SIEGE = "siege"
    ATTACKERS_CHOICE = "attackers_choice"
    TRAPPED = "trapped"
    DEFENDERS_CHOICE = "defenders_choice"
    COUNTER_MARCH = "counter_march"
    COUNTER_FIELD = "counter_field"
    COUNTER_SIEGE = "counter_siege"
    ENDED = "ended"


@dataclass(frozen=True, kw_only=True)
class War:
    id: str
    attacker: CountryId
    defender: CountryId
    seniority: int
    declared: Turn
    stage: WarStage
    target: Hex | None
    turn: Turn
    """The event of the next battle, or the one at whose lock the choice runs out."""
    deadline: Turn = 0
    """When the last choice runs out, should it open again because its step is taken back."""
    joined: bool = False
    """W2: the first battle has been reached, so both sides are at war."""
    lost: tuple[Hex, ...] = ()
    capacity: int | None = None
    swift: bool = False
    peace_offered_by: CountryId | None = None
    ending: str = ""


@dataclass(frozen=True, kw_only=True)
class StandingOrder:
    """What to file when a war's choice comes. A defender's with no targets takes the nearest."""

    id: str
    war: str
    country: CountryId
    targets: tuple[Hex, ...]
    swift: bool = False
    stop: bool = False
    """Cease or decline after the war's next battle, instead of attacking."""


@dataclass(frozen=True, kw_only=True)
class Offer:
    """Of a ship, or else of the hex `at`."""

    id: str
    giver: CountryId
    taker: CountryId
    at: Hex
    ship: str | None = None
    price: Stones = 0
    turn: Turn | None = None
    """The event at whose close it passes. None until it is accepted."""
    paid_during: Turn = 0


class Seat(StrEnum):
    CAPITOL = "capitol"
    TREASURY = "treasury"


@dataclass(frozen=True, kw_only=True)
class Move:
    country: CountryId
    seat: Seat
    origin: Hex
    at: Hex
    route: tuple[Hex, ...]
    turn: Turn
    with_treasury: bool = False
    advancing: bool = False
    """Decided at each lock (X5)."""


@dataclass(frozen=True, kw_only=True)
class Relic:
    id: str
    name: str
    note: str = ""
    holder: str = ""
    country: CountryId | None = None
    claimed_by: CountryId | None = None
    claimed_at: Turn | None = None
    """W12: a claim lasts for the day of this event."""


class BattleKind(StrEnum):
    FIELD = "field"
    SIEGE = "siege"
    REVERSE_SIEGE = "reverse_siege"
    SEARCH = "search"
    MONSTERS = "monsters"
    SEA = "sea"


@dataclass(frozen=True, kw_only=True)
class Outcome:
    """What happened in a battle. Each kind of battle uses some of the fields."""

    postponed: bool = False
    bouts: tuple[CountryId, ...] = ()
    absent: tuple[CountryId, ...] = ()
    winner: CountryId | None = None
    escaped: tuple[CountryId, ...] = ()
    killed: tuple[CountryId, ...] = ()
    sunk: tuple[CountryId, ...] = ()
    prize_at: Hex | None = None
    """H4: where the winner puts a captured ship."""
    relics_claimed: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Muster:
    country: CountryId
    surcoats: int
    allies: int = 0
    fighters: tuple[Person, ...] = ()
    override: str = ""
    """Why the Marshall let a broken limit stand."""


@dataclass(frozen=True, kw_only=True)
class Wielded:
    relic: str
    wielder: str
    country: CountryId


@dataclass(frozen=True, kw_only=True)
class Battle:
    at: Hex
    kind: BattleKind
    sides: tuple[CountryId, ...]
    """Whoever attacks that day comes first."""
    war: str | None = None
    ships: tuple[str, ...] = ()
    """In the order of `sides`."""
    referee: int | None = None
    musters: tuple[Muster, ...] = ()
    relics: tuple[Wielded, ...] = ()
    outcome: Outcome | None = None
    confirmed_by: tuple[int, ...] = ()
