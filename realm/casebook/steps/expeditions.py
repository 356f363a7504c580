"""Passage, searches, invasions, sailing, and taking a declaration back."""

from functools import partial
from typing import Any

from club.refusals import not_found
from realm.casebook.game import CaseError, CaseGame
from realm.casebook.steps.registry import VERBS, verb
from realm.rules import building, passage, search_queue
from realm.rules.building import WithdrawWork
from realm.rules.command import Command
from realm.rules.grid import Hex
from realm.rules.journeys import Expedition, Reroute
from realm.rules.passage import EndPassage, GrantPassage
from realm.rules.recall import Recall, StandIn
from realm.rules.records import CountryId, Way
from realm.rules.searches import InvadeMonsters, Search
from realm.rules.seats import RerouteMove, WithdrawMove
from realm.rules.ships import Anchor, Sail
from realm.rules.state import Realm
from realm.rules.transfers import WithdrawOffer
from realm.rules.war import machine
from realm.rules.war.declarations import Cease, Counterattack, DeclareWar, PressOn

_INVASIONS = (InvadeMonsters, DeclareWar, PressOn, Counterattack)


def _way(
    game: CaseGame,
    by: str,
    /,
    at: Hex,
    swift: bool = False,
    via: list[Hex] | None = None,
    ship: Hex | None = None,
    landing: Hex | None = None,
) -> dict[str, Any]:
    """The arguments that every search and invasion takes, as its command's fields."""
    return {
        "at": at,
        "swift": swift,
        "via": tuple(via or ()),
        "ship": game.ship(ship, by),
        "landing": landing,
    }


def _invade(rule: type[Expedition], game: CaseGame, by: str, **way: Any) -> None:
    game.file(rule, by, **_way(game, by, **way))


def _search(
    rule: type[Search],
    game: CaseGame,
    by: str,
    leader: str = "",
    size: int | None = None,
    **way: Any,
) -> None:
    person = game.person(leader or f"{by} Ranger")
    game.file(rule, by, leader=person, size=size, **_way(game, by, **way))


VERBS.update({rule.kind: partial(_search, rule) for rule in (Search, search_queue.QueueSearch)})
VERBS.update({rule.kind: partial(_invade, rule) for rule in _INVASIONS})


@verb
def grant_passage(game: CaseGame, by: str, to: str, over: str = "land") -> None:
    game.file(GrantPassage, by, to=game.id(to), over=Way(over))
    if over == Way.SEA:
        game.file(GrantPassage, to, to=game.id(by), over=Way.SEA)


@verb
def offer_passage(game: CaseGame, by: str, to: str) -> None:
    game.file(GrantPassage, by, to=game.id(to), over=Way.SEA)


@verb
def revoke_passage(game: CaseGame, by: str, to: str, over: str = "land") -> None:
    game.file(EndPassage, by, passage=passage.key(Way(over), game.id(by), game.id(to)))


@verb
def sail(game: CaseGame, by: str, ship: Hex, to: Hex) -> None:
    game.file(Sail, by, ship=game.ship(ship, by), to=to)


@verb
def reroute(game: CaseGame, by: str, via: list[Hex] | None = None) -> None:
    """The country's Capitol or Treasury, if one is moving, and otherwise its party."""
    realm, country, way = game.realm, game.id(by), tuple(via or ())
    if country in realm.moves:
        game.file(RerouteMove, by, via=way)
    else:
        party = next((p.id for p in realm.parties.values() if p.country == country), "")
        game.file(Reroute, by, party=party, via=way)


@verb
def stand_in(game: CaseGame, at: Hex, country: str, leader: str = "") -> None:
    person = game.person(leader) if leader else None
    game.run(StandIn(at=at, country=game.id(country), leader=person))


@verb
def withdraw(game: CaseGame, by: str, what: str) -> None:
    ways = _withdrawals(game.realm, game.id(by))
    if what not in ways:
        raise CaseError(f"cannot withdraw “{what}”")
    if not ways[what]:
        raise not_found(what)
    game.run(ways[what][0], by)


def _withdrawals(realm: Realm, country: CountryId) -> dict[str, list[Command]]:
    """For each kind of declaration, the commands that would take back the country's own."""
    work = building.under_way(realm, country)
    parties = [party for party in realm.parties.values() if party.country == country]
    wars = [war for war in realm.live_wars(country) if machine.sides(war)[0] == country]
    offers = [offer for offer in realm.offers.values() if country in (offer.giver, offer.taker)]
    voyages = [voyage for voyage in realm.voyages.values() if voyage.country == country]
    return {
        "build": [WithdrawWork(country=country, work=work.id)] if work else [],
        "search": [Recall(country=country, party=p.id) for p in parties if not p.war],
        "queued_search": [
            search_queue.WithdrawQueuedSearch(country=country, search=queued.id)
            for queued in search_queue.queue(realm, country)
        ],
        "war": [
            *(Recall(country=country, party=p.id) for p in parties if p.war),
            *(Cease(country=country, war=war.id) for war in wars),
        ],
        "offer": [WithdrawOffer(country=country, offer=offer.id) for offer in offers],
        "voyage": [Anchor(country=country, ship=voyage.ship) for voyage in voyages],
        "move": [WithdrawMove(country=country)],
    }
