"""Planning a party's journey, on foot (V3) or by ship (H2)."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import pairwise

from club.refusals import Refusal
from realm.rules import land, land_event, ledger, marching, routes, ships
from realm.rules.command import Filing, Receipt
from realm.rules.grid import Hex, position
from realm.rules.records import Party, PartyStage, Purpose, Ship, Turn
from realm.rules.reference import Stones
from realm.rules.state import Realm


def find_way(
    realm: Realm,
    target: Hex,
    is_start: Callable[[Hex], bool],
    cost: routes.Cost,
    via: tuple[Hex, ...],
) -> tuple[Hex, ...]:
    """The start and each hex entered: the cheapest way, or the one that was drawn.

    A drawn way may leave out its start, its target or both.
    """
    grid = realm.grid
    if not via:
        if way := routes.cheapest(grid, target, is_start, cost):
            return way
        raise marching.no_route(target)

    way = via if via[-1] == target else (*via, target)
    if not is_start(way[0]):
        start = next(filter(is_start, grid.neighbours(way[0]) if way[0] in grid else ()), None)
        if start is None:
            raise Refusal("no_route", f"The route cannot begin at {way[0]}.", "V3")
        way = (start, *way)
    if len(set(way)) != len(way):
        raise Refusal("no_route", "The route enters a hex twice. Draw it again.", "V3")
    for here, there in pairwise(way):
        if there not in grid.neighbours(here):
            message = f"The route jumps from {here} to {there}. Add the hexes between them."
            raise Refusal("no_route", message, "V3")
        if cost(there) is None:
            raise Refusal(
                "no_route",
                f"{there} is sea, or is land that you have no permission to cross. Go round it.",
                "V3",
            )
    return way


@dataclass(frozen=True)
class Journey:
    way: tuple[Hex, ...]
    """Over land: its start (the landing, for a ship), then each hex entered."""
    points: int
    due: Turn
    ship: Ship | None = None
    by_sea: tuple[Hex, ...] = ()
    fare: Stones = 0

    def begin(self, realm: Realm, party: Party) -> Party:
        """Starts the party, and its ship if it has one. Nothing is paid here."""
        party = replace(party, at=self.way[0], route=self.way[1:], points=self.points)
        if ship := self.ship:
            ships.give_orders(realm, ship, self.way[0], self.by_sea)
            party = replace(party, ship=ship.id, capacity=realm.assets[ship.asset].capacity)
        return realm.put(party)


def _arrival(realm: Realm, party: Party, turn: Turn) -> str:
    """S7: a war can hold a search up for any number of events, so then no date is promised."""
    if not party.war and (enemy := land_event.enemy_by(realm, party.country, turn)):
        return f"marches, but cannot take the hex until the war with {enemy} is over"
    return f"arrives at {realm.when(turn)}"


class Expedition(Filing):
    """The fields that searches and invasions share, which describe the journey."""

    at: Hex
    swift: bool = False
    via: tuple[Hex, ...] = ()
    """A drawn route over land, in place of the cheapest."""
    ship: str | None = None
    landing: Hex | None = None
    """The ship's last hex. If it is left out, the one that gives the earliest arrival is used."""

    def plan(self, realm: Realm, size: int | None = None) -> Journey:
        if self.ship is not None:
            return self.plan_aboard(realm, self._board(realm, self.ship), size)
        cost, first = marching.land_cost(realm, self.country, self.at), realm.clock.filing
        way = find_way(realm, self.at, lambda at: realm.owner(at) == self.country, cost, self.via)
        points = marching.points_along(realm, way[1:])
        return Journey(
            way, points, first + marching.events_for(realm.settings, points, self.swift) - 1
        )

    def plan_aboard(self, realm: Realm, ship: Ship, size: int | None) -> Journey:
        """The journey from wherever the ship lies."""
        asset = realm.assets[ship.asset]
        if size is not None and size > asset.capacity:
            raise Refusal(
                "over_capacity", f"A {asset.name} has room for only {asset.capacity}.", "H2"
            )
        cost, first = marching.land_cost(realm, self.country, self.at), realm.clock.filing
        landing = self.landing or self._best_landing(realm, ship, cost)
        by_sea = ships.plot(realm, ship, landing)
        way = find_way(realm, self.at, lambda at: at == landing, cost, self.via)
        points = marching.points_along(realm, way[1:])
        legs = ships.legs(realm.settings, len(by_sea))
        ashore = 0 if len(way) == 2 else marching.events_for(realm.settings, points, self.swift)
        fare = legs * realm.settings.ship_leg
        return Journey(way, len(by_sea) + points, first + legs + ashore - 1, ship, by_sea, fare)

    def set_out(
        self, realm: Realm, journey: Journey, party: Party, fee: Stones, why: str
    ) -> Receipt:
        """Pays the fee and starts the party. Its `refundable` is what a withdrawal pays back."""
        by_ship = f", with {journey.fare:,} for the ship" if journey.fare else ""
        ledger.pay(realm, self.country, fee + journey.fare, why + by_ship)
        party = journey.begin(realm, replace(party, refundable=party.refundable + journey.fare))
        route, warning = journey.way, ""
        if ship := journey.ship:
            route = (ship.at, *journey.by_sea, *journey.way[1:])
            warning = ships.warning(realm, ship, journey.by_sea)
        text = f"{why}: the party {_arrival(realm, party, journey.due)}.{warning}"
        return Receipt(text, fee + journey.fare, journey.due, route, journey.points, party.id)

    def party(self, realm: Realm, party_id: str, purpose: Purpose, refundable: Stones) -> Party:
        return Party(
            id=party_id,
            country=self.country,
            purpose=purpose,
            target=self.at,
            at=self.at,
            route=(),
            turn=realm.clock.filing,
            swift=self.swift,
            refundable=refundable,
        )

    def _board(self, realm: Realm, ship_id: str) -> Ship:
        ship = ships.require_idle(realm, self.country, ship_id)
        if not land.beside_own_land(realm, self.country, ship.at):
            message = (
                f"The {ships.describe(realm, ship)} must be next to your land to pick up a party."
            )
            raise Refusal("not_in_port", message, "H2")
        return ship

    def _best_landing(self, realm: Realm, ship: Ship, cost: routes.Cost) -> Hex:
        grid = realm.grid
        afloat = routes.costs_from(grid, [ship.at], ships.sea_cost(realm))
        berths = afloat.keys() - ships.friendly_ship_hexes(realm, ship)
        ashore = dict(routes.costs_to(grid, self.at, berths.__contains__, cost))

        def merit(at: Hex) -> tuple[object, ...]:
            legs, adjoins = ships.legs(realm.settings, afloat[at]), self.at in grid.neighbours(at)
            march = 0 if adjoins else marching.events_for(realm.settings, ashore[at], self.swift)
            return legs + march, legs, afloat[at] + ashore[at], position(at)

        if landings := berths & ashore.keys():
            return min(landings, key=merit)
        message = (
            f"The {ships.describe(realm, ship)} cannot land a party anywhere that leads to "
            f"{self.at}."
        )
        raise Refusal("no_route", message, "H2")


class Reroute(Filing, kind="reroute"):
    """Gives a party a new route from where it is or will land. It keeps its saved points."""

    party: str
    via: tuple[Hex, ...] = ()

    def apply(self, realm: Realm) -> Receipt:
        party = realm.find_own(self.country, Party, self.party, "party")
        if party.stage is not PartyStage.UNDERWAY:
            raise Refusal("no_route", f"The party has already reached {party.target}.", "V4")
        at_home = party.ship is None and realm.owner(party.at) == self.country
        not_yet_gone = at_home and party.points == marching.points_along(realm, party.route)

        def is_start(at: Hex) -> bool:
            return realm.owner(at) == self.country if not_yet_gone else at == party.at

        cost = marching.land_cost(realm, self.country, party.target)
        way = find_way(realm, party.target, is_start, cost, self.via)
        longer = marching.points_along(realm, way[1:]) - marching.points_along(realm, party.route)
        party = realm.change(party, at=way[0], route=way[1:], points=party.points + longer)
        turn = marching.due(realm, party)
        text = f"The party for {party.target} takes a new route. It {_arrival(realm, party, turn)}."
        return Receipt(text, due=turn, route=way, points=party.points, id=party.id)
