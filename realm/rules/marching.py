"""Parties on their way: what a march costs, and each lock's movement (V1 to V4)."""

from math import ceil

from club.refusals import Refusal
from realm.rules import ledger, passage, routes, ships
from realm.rules.grid import Hex, Terrain
from realm.rules.records import CountryId, Party, PartyStage, Turn, Voyage, Way
from realm.rules.reference import Settings, Stones
from realm.rules.state import Realm


def speed(settings: Settings, swift: bool) -> int:
    return settings.swift_points if swift else settings.march_points


def events_for(settings: Settings, points: int, swift: bool) -> int:
    """V1: points carry over, so only their total matters."""
    return max(1, ceil(points / speed(settings, swift)))


def land_cost(realm: Realm, country: CountryId, target: Hex | None = None) -> routes.Cost:
    """V3: no sea, and no other country's hex without passage, unless it is the target."""
    terrain, open_to = realm.grid.terrain, {None, *passage.hosts(realm, country, Way.LAND)}
    points = realm.settings.terrain_points

    def cost(at: Hex) -> int | None:
        if at == target or realm.owner(at) in open_to:
            return points.get(terrain.get(at, Terrain.SEA))
        return None

    return cost


def points_along(realm: Realm, route: tuple[Hex, ...]) -> int:
    terrain, points = realm.grid.terrain, realm.settings.terrain_points
    return sum(points.get(terrain.get(at, Terrain.SEA), 0) for at in route)


def travel_points(realm: Realm, country: CountryId) -> dict[Hex, int]:
    """The points to every hex that a party on foot could reach, closed borders included."""
    grid = realm.grid
    home = (holding.at for holding in realm.land_of(country))
    reached = routes.costs_from(grid, home, land_cost(realm, country))
    borders = {
        at: min(near) + realm.settings.terrain_points[grid.terrain[at]]
        for at in realm.holdings.keys() - reached.keys()
        if (near := [reached[beside] for beside in grid.neighbours(at) if beside in reached])
    }
    return reached | borders


def due(realm: Realm, party: Party) -> Turn:
    """The event at which it arrives, if nothing holds it up."""
    if party.stage is PartyStage.SEARCHING:
        return realm.clock.current
    events = events_for(
        realm.settings, points_along(realm, party.route) - party.banked, party.swift
    )
    if party.ship:
        ashore = 0 if len(party.route) == 1 else events  # H2
        return ships.due(realm, realm.voyages[party.ship]) + ashore
    return realm.clock.filing + events - 1


def is_blocked(realm: Realm, party: Party) -> bool:
    cost = land_cost(realm, party.country, party.target)
    return any(cost(at) is None for at in party.route)


def advance(realm: Realm, party: Party) -> bool:
    """Spends one lock's points, and says whether the party has reached its target."""
    if party.ship:
        ship = realm.ships[party.ship]
        if ship.at != party.at or ships.in_battle(realm, ship.id):
            return False
        realm.remove(Voyage, ship.id)
        party = realm.change(party, ship=None, blocked=0)
        if len(party.route) > 1:
            return False  # H2: it marches from the next event.
    if is_blocked(realm, party):
        realm.change(party, blocked=party.blocked + 1)
        text = (
            f"The way to {party.target} is blocked, so your party is waiting. Give it a new "
            "route, or call it home."
        )
        realm.tell(party.country, "march", text, at=party.at)
        return False

    at, route, points = party.at, party.route, party.banked + speed(realm.settings, party.swift)
    while route and (step := points_along(realm, route[:1])) <= points:
        at, route, points = route[0], route[1:], points - step
    realm.change(party, at=at, route=route, banked=points if route else 0, blocked=0)
    return not route


def disband(realm: Realm, party: Party) -> None:
    """Removes a party with no refund. Its ship stays where it is."""
    realm.remove(Voyage, realm.parties[party.id].ship)
    realm.drop(party)


def withdraw(realm: Realm, party: Party) -> Stones:
    """T5: removes a party, with a refund if the event that it was filed for is not yet locked."""
    refund = party.refundable if party.turn == realm.clock.filing else 0
    disband(realm, party)
    ledger.grant(realm, party.country, refund, f"Refund: the party for {party.target}")
    return refund


def no_route(target: Hex) -> Refusal:
    message = (
        f"There is no open way by land to {target}. Ask a country for passage over its land, go "
        "by ship, or choose another hex."
    )
    return Refusal("no_route", message, "V3")
