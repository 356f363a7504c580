"""Plain words for every record and field of the state.

A correction's preview and notices are written from these. A test fails for any table or field that
is missing here.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from club.text import count, listing
from realm.rules import building, docket, figures, prizes, seasons, transfers
from realm.rules import records as r
from realm.rules.amendments import wording
from realm.rules.amendments.record import Amendment
from realm.rules.reference import Asset, ChartRow, Settings
from realm.rules.state import Realm, State
from realm.rules.war import machine

Say = Callable[[Realm, Any], str]
"""Puts a record or a value into words."""


@dataclass(frozen=True, kw_only=True)
class Words:
    """How to describe one kind of record."""

    topic: str
    title: Say
    named_by: tuple[str, ...] = ()
    """The fields that the title uses. If one differs, it counts as another record."""
    phrases: Mapping[str, Say] = field(default_factory=dict)
    together: tuple[tuple[str, ...], Say] | None = None
    """Fields that make sense only together, and one phrase for them that is given the record."""
    told_apart: tuple[str, ...] = ()
    """Fields that `difference` or `record_changes` describe with their own code."""

    @property
    def worded(self) -> list[str]:
        return [*(self.together[0] if self.together else ()), *self.phrases]

    def say(self, realm: Realm, record: Any, name: str) -> str:
        if self.together and name in self.together[0]:
            return self.together[1](realm, record)
        return self.phrases[name](realm, getattr(record, name))


def _plain(realm: Realm, value: object) -> str:
    if isinstance(value, date):
        return seasons.season_name(value)
    return f"{value:,}" if isinstance(value, int) else str(value)


def _says(template: str, say: Say = _plain, *, none: str = "") -> Say:
    """Fills the template with a value, or with a list of a tuple's values."""

    def phrase(realm: Realm, value: Any) -> str:
        if value in (None, "", ()):
            return none
        parts = value if isinstance(value, tuple) else (value,)
        return template.format(listing(say(realm, part) for part in parts))

    return phrase


def _either(yes: str, no: str) -> Say:
    return lambda realm, value: yes if value else no


def _one_of(words: Mapping[Any, str]) -> Say:
    return lambda realm, value: words[value]


def _counted(template: str, noun: str, *, none: str = "") -> Say:
    return _says(template, lambda realm, number: count(number, noun), none=none)


def _stones(template: str, *, none: str = "") -> Say:
    return _says(template, lambda realm, amount: realm.settings.money(amount), none=none)


def _setting(name: str) -> Say:
    figure = figures.FIGURES[name]
    return lambda realm, value: f"{figure.label}: {figure.words(realm.settings, value)}"


def _country(realm: Realm, key: r.CountryId) -> str:
    return realm.name(key) if key in realm.countries else "a country that is not on the map"


def _asset(realm: Realm, key: str) -> str:
    return (
        realm.assets[key].name
        if key in realm.assets
        else "building or ship that is no longer listed"
    )


def _ship(realm: Realm, key: str) -> str:
    ship = realm.ships.get(key)
    return f"{_country(realm, ship.owner)}’s {_asset(realm, ship.asset)}" if ship else "a lost ship"


def war_title(realm: Realm, war: r.War) -> str:
    return f"The war of {_country(realm, war.attacker)} on {_country(realm, war.defender)}"


def _war_timing(realm: Realm, war: r.War) -> str:
    if war.stage is r.WarStage.ENDED:
        return f"ended at campaign event {war.turn}, when {machine.plainly(war.ending)}"
    if war.stage in machine.CHOICES:
        return f"a choice due by the deadline for campaign event {war.turn}"
    return f"next step at campaign event {war.turn}"


def _order_title(realm: Realm, order: r.StandingOrder) -> str:
    war = realm.wars.get(order.war)
    against = f" against {_country(realm, war.enemy_of(order.country))}" if war else ""
    return f"{_country(realm, order.country)}’s standing order{against}"


def _offer_title(realm: Realm, offer: r.Offer) -> str:
    giver, taker = _country(realm, offer.giver), _country(realm, offer.taker)
    return f"{giver}’s offer of {transfers.describe(realm, offer)} to {taker}"


def _passage_title(realm: Realm, passage: r.Passage) -> str:
    grantor, grantee = _country(realm, passage.grantor), _country(realm, passage.grantee)
    return f"Passage by {passage.over} from {grantor} for {grantee}"


def _muster(realm: Realm, muster: r.Muster) -> str:
    heads = f"{muster.surcoats} in surcoats and {count(muster.allies, 'ally', 'allies')}"
    names = listing(person.name for person in muster.fighters)
    notes = "; ".join(filter(None, (names, muster.override)))
    return f"{_country(realm, muster.country)} with {heads}" + (notes and f" ({notes})")


def _wielded(realm: Realm, wielded: r.Wielded) -> str:
    relic = realm.relics.get(wielded.relic)
    name = relic.name if relic else "a relic"
    return f"{name} by {wielded.wielder} for {_country(realm, wielded.country)}"


def _map(realm: Realm, version: int | None) -> str:
    return f"a map of {count(len(realm.grid.terrain), 'hex', 'hexes')}"


def result_in_full(realm: Realm, outcome: r.Outcome, battle: r.Battle | None = None) -> str:
    claimed = [realm.relics[key].name for key in outcome.relics_claimed if key in realm.relics]
    parts = [
        docket.describe(realm, outcome, battle),
        len(outcome.bouts) == 3 and f"the first bout went to {realm.name(outcome.bouts[0])}",
        outcome.prize_at and f"the captured ship goes to {outcome.prize_at}",
        claimed and f"the winners claim {listing(claimed)}",
    ]
    return "; ".join(str(part) for part in parts if part)


def _own(thing: Say) -> Say:
    """A title that begins with the record's country."""
    return lambda realm, record: f"{_country(realm, record.country)}’s {thing(realm, record)}"


_PARTIES = {
    r.Purpose.SEARCH: "Land Search of",
    r.Purpose.MONSTERS: "invasion of the monsters at",
    r.Purpose.WAR: "war party for",
}
_FILED_FOR = _says("declared for campaign event {}")
_ROUTE = _says("still to enter {}", none="no hexes left to enter")
_SWIFT = _either("swift", "not swift")
_CAPACITY = _says("limited to {} fighters by its ship", none="not limited by a ship")
_MINE = _stones("a mine worth {} a season", none="no mine")
_REWARD = _says("a prize of {}", prizes.describe, none="no prize")
_NOTE = _says("with the note “{}”", none="no note")

WORDS: dict[type, Words] = {
    r.CountryState: Words(
        topic="Countries",
        title=lambda realm, country: country.name,
        named_by=("id",),
        phrases={
            "name": _says("named {}"),
            "capitol": _says("Capitol at {}"),
            "founding": _says("founded on {}", none="no founding hexes"),
            "since": _says("on the map since campaign event {}"),
            "treasury": _says("Treasury at {}", none="no Treasury"),
            "sent": _stones("{} sent or drawn since the last event"),
            "coin_drawn": _stones("{} drawn in coin"),
            "upkeep_order": _says("upkeep paid first at {}", none="upkeep paid in the usual order"),
            "refused_upkeep": _says("upkeep refused at {}", none="no upkeep refused"),
            "absences": _counted("{} missed in a row", "event"),
        },
        told_apart=("coffers", "lapsed"),
    ),
    r.Proposal: Words(
        topic="Countries",
        title=lambda realm, proposal: "A proposal for a new country",
        named_by=("country",),
        phrases={"land": _says("asking for {}", none="asking for no land")},
    ),
    r.Holding: Words(
        topic="Hexes",
        title=lambda realm, holding: holding.at,
        named_by=("at",),
        phrases={"name": _says("named “{}” by its owner", none="given no name by its owner")},
        told_apart=("owner", "structure", "settlement", "mine"),
    ),
    r.War: Words(
        topic="Details of wars",
        title=war_title,
        named_by=("id", "attacker", "defender"),
        phrases={
            "declared": _FILED_FOR,
            "joined": _either("first battle reached", "first battle not reached"),
            "lost": _says("{} lost by the defender", none="no hex lost by the defender"),
            "capacity": _CAPACITY,
            "swift": _SWIFT,
            "peace_offered_by": _says("peace offered by {}", _country, none="no offer of peace"),
        },
        together=(("turn", "deadline", "ending"), _war_timing),
        told_apart=("stage", "target", "seniority"),
    ),
    r.StandingOrder: Words(
        topic="Standing orders",
        title=_order_title,
        named_by=("id", "war", "country"),
        phrases={
            "targets": _says("to attack {}", none="no hex named"),
            "stop": _either("to stop after the next battle", "to go on attacking"),
            "ship": _says("overseas in {}", _ship, none="on foot only"),
            "swift": _SWIFT,
        },
    ),
    r.Battle: Words(
        topic="Battles still to be settled",
        title=lambda realm, battle: docket.title(battle),
        named_by=("at", "kind", "sides"),
        phrases={
            "ships": _says("between {}", _ship, none="no ships"),
            "referee": _either("with a referee", "no referee"),
            "musters": _says("a muster of {}", _muster, none="no muster"),
            "relics": _says("relics wielded: {}", _wielded, none="no relic wielded"),
            "confirmed_by": lambda realm, users: f"confirmed by {count(len(users), 'officer')}",
        },
        told_apart=("outcome", "war"),
    ),
    r.Prize: Words(
        topic="Prizes waiting to be placed",
        title=_own(lambda realm, prize: "prize"),
        named_by=("id", "country"),
        phrases={"reward": prizes.describe, "source": _says("from {}", none="no source")},
    ),
    r.Work: Words(
        topic="Building",
        title=_own(building.describe),
        named_by=("id", "country", "asset", "at", "replaces"),
        phrases={
            "queued": _either("queued", "under way"),
            "turn": lambda realm, turn: f"begun for campaign event {turn}" if turn else "not begun",
            "events_left": _counted("{} left", "event"),
            "paid": _stones("{} paid"),
        },
        told_apart=("order",),
    ),
    r.Party: Words(
        topic="Parties",
        title=_own(lambda realm, party: f"{_PARTIES[party.purpose]} {party.target}"),
        named_by=("id", "country", "purpose", "target", "war"),
        phrases={
            "stage": _one_of(
                {
                    r.PartyStage.UNDERWAY: "on its way",
                    r.PartyStage.WAITING: "waiting at its target",
                    r.PartyStage.SEARCHING: "searching",
                }
            ),
            "at": _says("at {}"),
            "route": _ROUTE,
            "turn": _FILED_FOR,
            "leader": _says("led by {}", lambda realm, person: person.name, none="no leader"),
            "size": _says("a party of {}", none="of no set size"),
            "basic_size": _says("paid for when a basic party was {}"),
            "swift": _SWIFT,
            "ship": _says("aboard {}", _ship, none="on foot"),
            "capacity": _CAPACITY,
            "points": _counted("a journey of {}", "travel point"),
            "banked": _counted("{} saved up", "travel point"),
            "blocked": _counted("blocked at {} in a row", "lock"),
            "refundable": _stones("{} refundable"),
        },
    ),
    r.QueuedSearch: Words(
        topic="Parties",
        title=_own(lambda realm, queued: f"queued Land Search of {queued.at}"),
        named_by=("id", "country", "at"),
        phrases={
            "leader": _says("led by {}", lambda realm, person: person.name),
            "size": _says("a party of {}"),
            "swift": _SWIFT,
            "via": _says("by way of {}", none="by the cheapest route"),
            "ship": _says("aboard {}", _ship, none="on foot"),
            "landing": _says("landing from {}", none="no landing chosen"),
        },
        told_apart=("order",),
    ),
    r.Rest: Words(
        topic="Leaders’ rests",
        title=lambda realm, rest: f"{rest.name}’s rest",
        named_by=("player", "name"),
        phrases={"until": _says("may lead again at campaign event {}")},
    ),
    r.Escape: Words(
        topic="Escapes",
        title=_own(lambda realm, escape: f"right to invade the monsters at {escape.at}"),
        named_by=("id", "country", "at"),
        phrases={"turn": _says("to be declared for campaign event {}")},
    ),
    r.Contents: Words(
        topic="What hexes hold",
        title=lambda realm, contents: contents.at,
        named_by=("at",),
        phrases={
            "monsters": _says("guarded by {}", none="no monsters"),
            "monsters_note": _NOTE,
            "find": _says("holding {}", none="nothing to find"),
            "mine": _MINE,
            "reward": _REWARD,
            "dice": _says("rolled as {}", none="set by hand"),
            "rerolls": _counted("rolled again {}", "time"),
            "cleared": _either("cleared by a party", "not cleared"),
        },
        told_apart=("known_by",),
    ),
    r.Ship: Words(
        topic="Ships",
        title=lambda realm, ship: _ship(realm, ship.id),
        named_by=("id", "owner", "asset"),
        phrases={"at": _says("at {}")},
    ),
    r.Voyage: Words(
        topic="Ships",
        title=lambda realm, voyage: f"The voyage of {_ship(realm, voyage.ship)}",
        named_by=("ship", "country"),
        phrases={"to": _says("bound for {}"), "route": _ROUTE, "turn": _FILED_FOR},
        told_apart=("order",),
    ),
    r.Move: Words(
        topic="Moving a Capitol or Treasury",
        title=_own(lambda realm, move: f"move of its {move.seat.title()}"),
        named_by=("country", "seat"),
        phrases={
            "origin": _says("from {}"),
            "at": _says("standing at {}"),
            "route": _ROUTE,
            "turn": _FILED_FOR,
            "with_treasury": _either("with the Treasury", "without the Treasury"),
            "advancing": _either("advancing at this event", "not advancing at this event"),
        },
    ),
    r.Offer: Words(
        topic="Transfers",
        title=_offer_title,
        named_by=("id", "giver", "taker", "at", "ship"),
        phrases={
            "price": lambda realm, price: (
                f"for {realm.settings.money(price)}" if price else "as a gift"
            ),
            "turn": _says("passing at the end of campaign event {}", none="not yet accepted"),
            "paid_during": lambda realm, turn: (
                f"paid in campaign event {turn}" if turn else "unpaid"
            ),
        },
    ),
    r.Passage: Words(
        topic="Passage",
        title=_passage_title,
        named_by=("id", "over", "grantor", "grantee"),
        phrases={"open": _either("agreed", "waiting for an answer")},
    ),
    r.CoinRequest: Words(
        topic="Requests for coin",
        title=_own(lambda realm, request: "request for coin"),
        named_by=("id", "country"),
        phrases={"stones": _stones("{}")},
    ),
    r.Relic: Words(
        topic="Relics",
        title=lambda realm, relic: relic.name,
        named_by=("id",),
        phrases={
            "name": _says("named {}"),
            "note": _NOTE,
            "holder": _says("held by {}", none="held by nobody"),
            "country": _says("belonging to {}", _country, none="belonging to no country"),
            "claimed_by": _says("claimed by {}", _country, none="not claimed"),
            "claimed_at": _says(
                "claimed for the day of campaign event {}", none="claimed for no day"
            ),
        },
    ),
    r.Clock: Words(
        topic="The calendar",
        title=lambda realm, clock: "The calendar",
        phrases={
            "closed": _counted("{} closed", "campaign event"),
            "locked": _either("the next deadline passed", "the next deadline still to come"),
            "last_season": _says("last season on {}", none="no season yet"),
            "next_season": _says("next season on {}", none="no next season"),
            "edition": _says("played under edition {} of the rules"),
        },
        told_apart=("filings", "lock_changed_something"),
    ),
    Settings: Words(
        topic="Rules and prices",
        title=lambda realm, settings: "The club’s settings",
        phrases={name: _setting(name) for name in figures.FIGURES},
    ),
    Asset: Words(
        topic="Rules and prices",
        title=lambda realm, asset: f"{asset.name}, under Buildings and ships",
        named_by=("key",),
        phrases={
            "name": _says("named {}"),
            "kind": _says("a {}"),
            "cost": _stones("costing {}"),
            "events": _counted("built in {}", "event"),
            "income": _stones("earning {} a season"),
            "upkeep": _stones("an upkeep of {}"),
            "upgrades_from": _says("an upgrade of the {}", _asset, none="not an upgrade"),
            "extra_defenders": _counted("{}", "extra defender"),
            "shelter": _counted("sheltering {}", "defender", none="sheltering every defender"),
            "capacity": _counted("carrying {}", "fighter"),
            "siege_weapons": _counted("{}", "siege weapon"),
            "hits_to_sink": _counted("sunk by {}", "hit"),
            "minutes_to_sink": _counted("sinking in {}", "minute"),
            "approval": _says("passed by {}", none="from the rulebook"),
        },
    ),
    Amendment: Words(
        topic="Rules and prices",
        title=lambda realm, amendment: f"Amendment {amendment.number}",
        named_by=("id", "number"),
        phrases={
            "passed_by": _says("passed by {}", none="passed with no vote recorded"),
            "reason": _says("for the reason “{}”", none="with no reason given"),
        },
        together=(
            (
                *("turn", "after_event", "status", "withdrawn_because", "other_changes"),
                *("old_settings", "new_settings", "restated", "old_assets", "new_assets"),
            ),
            lambda realm, each: f"{wording.summary(realm, each)} {wording.timing(realm, each)}",
        ),
    ),
    ChartRow: Words(
        topic="Rules and prices",
        title=lambda realm, row: f"A row of the chart of {row.chart} for {row.terrain}",
        named_by=("id", "chart", "terrain"),
        phrases={
            "name": _says("{}"),
            "low": _says("from a roll of {}"),
            "high": _says("up to a roll of {}"),
            "note": _NOTE,
            "mine": _MINE,
            "reward": _REWARD,
        },
    ),
    State: Words(
        topic="Rules and prices",
        title=lambda realm, state: "The realm",
        phrases={
            "seed": _either("with secret dice", "no secret dice"),
            "map_version": _map,
        },
    ),
}
"""In the order in which a preview lists them."""

_PLAIN_FIELDS: dict[str, Say] = {
    "coffers": _stones("{}"),
    "lapsed": _either("lapsed", "on the map"),
    "owner": _country,
    "asset": _asset,
    "structure": _says("a {}", _asset),
    "settlement": _says("a {}", _asset),
    "mine": _MINE,
    "stage": _one_of(machine.NAMES),
    "target": _says("{}"),
    "chart": _says("{}"),
    "terrain": _says("{}"),
    "outcome": _says("{}", result_in_full),
}
"""Words for the fields that an override can change, where `WORDS` has no phrase of its own."""


def overwritten(realm: Realm, record: Any, later: Any) -> dict[str, str]:
    """The record's values that are different in `later`, which is None if it is removed."""
    words, found = WORDS[type(record)], {}
    for name, value in vars(record).items():
        if value == getattr(later, name, None):
            continue
        label = f"{words.title(realm, record)}, {name.replace('_', ' ')}"
        if name in words.worded:
            found[label] = words.say(realm, record, name)
        elif name in _PLAIN_FIELDS:
            found[label] = _PLAIN_FIELDS[name](realm, value)
    return found
