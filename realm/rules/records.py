"""The records that the game is made of. Each is frozen, and its first field is its key.

`visibility` explains how each declares who may see it. A record that is only ever held inside
another, such as a `Muster`, is declared for everyone, and is seen only with the outer record.
"""

from datetime import date
from enum import StrEnum
from typing import Annotated

from realm.rules.grid import Hex
from realm.rules.reference import Reward, Stones
from realm.rules.visibility import (
    Access,
    ForHiddenHexes,
    ForNobody,
    ForOfficers,
    ForOwners,
    SeenBy,
    Shown,
    record,
)

CountryId = Annotated[int, "country"]
Turn = int
"""A land event's number, from 1. Clocks count these, never dates (T1)."""


@record(SeenBy.EVERYONE, kw_only=False)
class Clock:
    closed: Shown[Turn] = 0
    locked: Shown[bool] = False
    last_season: Shown[date | None] = None
    next_season: Shown[date | None] = None
    filings: ForNobody[int] = 0
    """A counter that numbers the few declarations whose order matters."""
    edition: Shown[int] = 1
    """The edition of the rules. A realm that was stored without one uses the first."""
    lock_changed_something: ForNobody[bool] = False
    """T2: whether the current lock moved or changed anything, and so cannot be undone."""

    @property
    def current(self) -> Turn:
        """The first event that is not closed."""
        return self.closed + 1

    @property
    def filing(self) -> Turn:
        """T2: the first event that is not locked, which a declaration belongs to."""
        return self.current + self.locked


@record(SeenBy.EVERYONE, "id")
class CountryState:
    id: Shown[CountryId]
    name: Shown[str]
    capitol: Shown[Hex]
    treasury: ForOwners[Hex]
    founding: Shown[tuple[Hex, ...]]
    since: Shown[Turn]
    coffers: ForOwners[Stones] = 0
    sent: ForOwners[Stones] = 0
    """M5: the stones that it has sent or drawn since the last close."""
    coin_drawn: ForOwners[Stones] = 0
    upkeep_order: ForOwners[tuple[Hex, ...]] = ()
    refused_upkeep: ForOwners[tuple[Hex, ...]] = ()
    absences: ForOfficers[int] = 0
    lapsed: Shown[bool] = False


@record(SeenBy.OFFICERS, "country")
class Proposal:
    """The hexes that a new country asks for, its Capitol first."""

    country: Shown[CountryId]
    land: Shown[tuple[Hex, ...]]


@record(SeenBy.EVERYONE, "owner")
class Holding:
    at: Shown[Hex]
    owner: Shown[CountryId]
    structure: Shown[str | None] = None
    settlement: Shown[str | None] = None
    mine: Shown[Stones | None] = None
    name: Shown[str] = ""
    """What its owner calls it. Read it with `hex_names.name_of`, which knows painted names too."""


def _sees_contents(contents: "Contents", access: Access) -> bool:
    known = not access.countries.isdisjoint(contents.known_by)
    return known or contents.at in access.refereed or SeenBy.HIDDEN_HEXES in access.audiences


@record(SeenBy.HIDDEN_HEXES, rule=_sees_contents)
class Contents:
    """What lies hidden in an unclaimed hex (S3)."""

    at: Shown[Hex]
    monsters: Shown[str] = ""
    monsters_note: Shown[str] = ""
    find: Shown[str] = ""
    """The name of the mine or ruins."""
    mine: Shown[Stones | None] = None
    reward: Shown[Reward | None] = None
    dice: Shown[tuple[int, ...]] = ()
    """The rolls on the two charts, finds first. Empty if it was set by hand."""
    rerolls: ForHiddenHexes[int] = 0
    known_by: Shown[tuple[CountryId, ...]] = ()
    """`selectors.sight` lists only the viewer's own countries here."""
    cleared: Shown[bool] = False
    """A party has won it: the monsters and ruins are gone, and only the mine is left."""

    @property
    def guarded(self) -> bool:
        return bool(self.monsters) and not self.cleared


@record(SeenBy.OWNERS, "country")
class Work:
    """A build or upgrade, under way or queued."""

    id: Shown[str]
    country: Shown[CountryId]
    asset: Shown[str]
    at: Shown[Hex]
    replaces: Shown[str | None] = None
    queued: Shown[bool] = False
    turn: Shown[Turn] = 0
    events_left: Shown[int] = 0
    paid: Shown[Stones] = 0
    order: Shown[int] = 0
    """`selectors.sight` renumbers this."""


@record(SeenBy.OWNERS, "country")
class Prize:
    id: Shown[str]
    country: Shown[CountryId]
    reward: Shown[Reward]
    source: Shown[str]


@record(SeenBy.OWNERS, "country")
class CoinRequest:
    id: Shown[str]
    country: Shown[CountryId]
    stones: Shown[Stones]


@record(SeenBy.EVERYONE, "owner")
class Ship:
    id: Shown[str]
    owner: Shown[CountryId]
    asset: Shown[str]
    at: Shown[Hex]


def _sees_voyage(voyage: "Voyage", access: Access) -> bool:
    return voyage.country in access.countries or voyage.ship in access.troopships


@record(SeenBy.OWNERS, "country", rule=_sees_voyage)
class Voyage:
    ship: Shown[str]
    country: Shown[CountryId]
    to: Shown[Hex]
    route: Shown[tuple[Hex, ...]]
    """The sea hexes still to be entered."""
    turn: Shown[Turn]
    order: Shown[int] = 0
    """`selectors.sight` renumbers this."""


class Way(StrEnum):
    LAND = "land"
    SEA = "sea"


@record(SeenBy.OWNERS, "grantor", "grantee")
class Passage:
    """Until it is `open`, the grantee has asked for it (land) or has yet to accept it (sea)."""

    id: Shown[str]
    over: Shown[Way]
    grantor: Shown[CountryId]
    grantee: Shown[CountryId]
    open: Shown[bool]


@record(SeenBy.EVERYONE)
class Person:
    """The club's facts about a character, as they stood when a command used them."""

    player: Shown[int]
    character: Shown[int]
    name: Shown[str]
    country: Shown[CountryId | None]
    calling: Shown[str]
    """The key of its class, such as "ranger"."""
    rank: Shown[int]


class Purpose(StrEnum):
    SEARCH = "search"
    MONSTERS = "monsters"
    WAR = "war"


class PartyStage(StrEnum):
    UNDERWAY = "underway"
    WAITING = "waiting"
    """At its target, but held up by a war (S7) or by another party's postponed battle."""
    SEARCHING = "searching"


def _sees_party(party: "Party", access: Access) -> bool:
    """A war party is public. A search's referee sees the parties that have arrived."""
    refereed = party.stage is PartyStage.SEARCHING and party.target in access.refereed
    return party.country in access.countries or bool(party.war) or refereed


@record(SeenBy.OWNERS, "country", rule=_sees_party)
class Party:
    """A Land Search or an invasion on its way."""

    id: Shown[str]
    country: Shown[CountryId]
    purpose: Shown[Purpose]
    target: Shown[Hex]
    at: Shown[Hex]
    """Where it stands; while it is aboard, the sea hex from which it will land."""
    route: Shown[tuple[Hex, ...]]
    """The land hexes still to be entered, the target last."""
    turn: Shown[Turn]
    stage: Shown[PartyStage] = PartyStage.UNDERWAY
    points: Shown[int] = 0
    """S5: the whole journey's cost."""
    banked: Shown[int] = 0
    blocked: Shown[int] = 0
    """How many locks in a row it could not move at."""
    swift: Shown[bool] = False
    size: Shown[int | None] = None
    basic_size: Shown[int] = 3
    """S1: the size of a basic party when it was paid for. It may muster at least that many."""
    leader: Shown[Person | None] = None
    ship: Shown[str | None] = None
    capacity: Shown[int | None] = None
    """H2: what its ship holds, which caps its muster ashore too."""
    war: Shown[str | None] = None
    refundable: Shown[Stones] = 0


@record(SeenBy.OWNERS, "country")
class QueuedSearch:
    """T9: a Land Search that is not yet paid for or filed. Its fields are those of `Search`."""

    id: Shown[str]
    country: Shown[CountryId]
    at: Shown[Hex]
    leader: Shown[Person]
    size: Shown[int] = 3
    swift: Shown[bool] = False
    via: Shown[tuple[Hex, ...]] = ()
    ship: Shown[str | None] = None
    landing: Shown[Hex | None] = None
    order: Shown[int] = 0
    """Its place in its own country's queue, lowest first."""


@record(SeenBy.EVERYONE)
class Rest:
    """A leader's rest. It follows the player into any country, so it belongs to none."""

    player: Shown[int]
    name: Shown[str]
    until: Shown[Turn]
    """The first event at which the player may lead again."""


@record(SeenBy.OWNERS, "country")
class Escape:
    """S4: the right to invade a hex's monsters, if the invasion is filed for event `turn`."""

    id: Shown[str]
    country: Shown[CountryId]
    at: Shown[Hex]
    turn: Shown[Turn]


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


@record(SeenBy.EVERYONE, "attacker", "defender")
class War:
    id: Shown[str]
    attacker: Shown[CountryId]
    defender: Shown[CountryId]
    seniority: Shown[int]
    declared: Shown[Turn]
    stage: Shown[WarStage]
    target: Shown[Hex | None]
    turn: Shown[Turn]
    """The event of the next battle, or the one at whose lock the choice runs out."""
    deadline: Shown[Turn] = 0
    """When the last choice runs out, should it open again because its step is taken back."""
    joined: Shown[bool] = False
    """W2: the first battle has been reached, so both sides are at war."""
    lost: Shown[tuple[Hex, ...]] = ()
    capacity: Shown[int | None] = None
    swift: Shown[bool] = False
    peace_offered_by: ForOwners[CountryId | None] = None
    ending: Shown[str] = ""

    def enemy_of(self, country: CountryId) -> CountryId:
        return self.defender if country == self.attacker else self.attacker


@record(SeenBy.OWNERS, "country")
class StandingOrder:
    """What to file when a war's choice comes. A defender's with no targets takes the nearest."""

    id: Shown[str]
    war: Shown[str]
    country: Shown[CountryId]
    targets: Shown[tuple[Hex, ...]]
    swift: Shown[bool] = False
    stop: Shown[bool] = False
    """Cease or decline after the war's next battle, instead of attacking."""
    ship: Shown[str | None] = None
    """Carries the party to any target that it cannot reach on foot."""


@record(SeenBy.OWNERS, "giver", "taker")
class Offer:
    """An offer to transfer a ship or, if `ship` is None, the hex `at`."""

    id: Shown[str]
    giver: Shown[CountryId]
    taker: Shown[CountryId]
    at: Shown[Hex]
    ship: Shown[str | None] = None
    price: Shown[Stones] = 0
    turn: Shown[Turn | None] = None
    """The event at whose close it passes. None until it is accepted."""
    paid_during: Shown[Turn] = 0


class Seat(StrEnum):
    CAPITOL = "capitol"
    TREASURY = "treasury"


@record(SeenBy.OWNERS, "country")
class Move:
    country: Shown[CountryId]
    seat: Shown[Seat]
    origin: Shown[Hex]
    at: Shown[Hex]
    route: Shown[tuple[Hex, ...]]
    turn: Shown[Turn]
    with_treasury: Shown[bool] = False
    advancing: Shown[bool] = False
    """Decided at each lock (X5)."""


@record(SeenBy.EVERYONE, "country", "claimed_by")
class Relic:
    id: Shown[str]
    name: Shown[str]
    note: Shown[str] = ""
    holder: Shown[str] = ""
    country: Shown[CountryId | None] = None
    claimed_by: Shown[CountryId | None] = None
    claimed_at: Shown[Turn | None] = None
    """W12: a claim lasts for the day of this event."""


class BattleKind(StrEnum):
    FIELD = "field"
    SIEGE = "siege"
    REVERSE_SIEGE = "reverse_siege"
    SEARCH = "search"
    MONSTERS = "monsters"
    SEA = "sea"


@record(SeenBy.EVERYONE)
class Outcome:
    """What happened in a battle. Each kind of battle uses some of the fields."""

    postponed: Shown[bool] = False
    bouts: Shown[tuple[CountryId, ...]] = ()
    absent: Shown[tuple[CountryId, ...]] = ()
    winner: Shown[CountryId | None] = None
    escaped: Shown[tuple[CountryId, ...]] = ()
    killed: Shown[tuple[CountryId, ...]] = ()
    sunk: Shown[tuple[CountryId, ...]] = ()
    prize_at: Shown[Hex | None] = None
    """H4: where the winner puts a captured ship."""
    relics_claimed: Shown[tuple[str, ...]] = ()


@record(SeenBy.EVERYONE)
class Muster:
    country: Shown[CountryId]
    surcoats: Shown[int]
    allies: Shown[int] = 0
    fighters: Shown[tuple[Person, ...]] = ()
    override: Shown[str] = ""
    """Why the Marshall let a broken limit stand."""


@record(SeenBy.EVERYONE)
class Wielded:
    relic: Shown[str]
    wielder: Shown[str]
    country: Shown[CountryId]


def _sees_battle(battle: "Battle", access: Access) -> bool:
    """Before the lock, only a sea battle is shown, and only to its sides."""
    fights = not access.countries.isdisjoint(battle.sides)
    if access.locked:
        return fights or battle.at in access.battles_run
    return fights and battle.kind is BattleKind.SEA


@record(SeenBy.OWNERS, "sides", rule=_sees_battle)
class Battle:
    at: Shown[Hex]
    kind: Shown[BattleKind]
    sides: Shown[tuple[CountryId, ...]]
    """Whoever attacks that day comes first."""
    war: Shown[str | None] = None
    ships: Shown[tuple[str, ...]] = ()
    """In the order of `sides`."""
    referee: Shown[int | None] = None
    musters: Shown[tuple[Muster, ...]] = ()
    relics: Shown[tuple[Wielded, ...]] = ()
    outcome: Shown[Outcome | None] = None
    confirmed_by: Shown[tuple[int, ...]] = ()
