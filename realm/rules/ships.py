"""Sailing (H1, H3)."""

from math import ceil

from club.refusals import Refusal
from realm.rules import passage, routes
from realm.rules.command import Filing, Receipt
from realm.rules.grid import Hex
from realm.rules.records import Battle, BattleKind, CountryId, Party, Ship, Turn, Voyage, Way
from realm.rules.reference import Settings
from realm.rules.state import Realm


def legs(settings: Settings, hexes: int) -> int:
    """How many events a voyage takes, which is at least one."""
    return max(1, ceil(hexes / settings.ship_points))


def due(realm: Realm, voyage: Voyage) -> Turn:
    return realm.clock.filing + legs(realm.settings, len(voyage.route)) - 1


def describe(realm: Realm, ship: Ship) -> str:
    return f"{realm.assets[ship.asset].name} at {ship.at}"


def sea_cost(realm: Realm) -> routes.Cost:
    is_sea = realm.grid.is_sea
    return lambda at: 1 if is_sea(at) else None


def sea_route(realm: Realm, start: Hex, to: Hex) -> tuple[Hex, ...] | None:
    """The hexes entered on the shortest way, whatever ships lie on it."""
    if not realm.grid.is_sea(to):
        return None
    way = routes.cheapest(realm.grid, to, lambda at: at == start, sea_cost(realm))
    return None if way is None else way[1:]


def aboard(realm: Realm, ship: str) -> Party | None:
    return next((party for party in realm.parties.values() if party.ship == ship), None)


def in_battle(realm: Realm, ship: str) -> bool:
    return any(ship in battle.ships for battle in realm.battles.values())


def after_voyages(realm: Realm, country: CountryId) -> Realm:
    """A copy in which the country's ships have arrived and are idle, for trying a later journey."""
    later = realm.draft(voyages={}, battles={}, offers={})
    for voyage in realm.voyages.values():
        if voyage.country == country:
            later.change(later.ships[voyage.ship], at=voyage.to)
    return later


def require_idle(realm: Realm, country: CountryId, ship_id: str) -> Ship:
    ship = realm.ships.get(ship_id)
    if ship is None or ship.owner != country:
        raise Refusal("not_your_ship", "Choose one of your own ships.", "H1")
    for is_busy, state in (
        (any(offer.ship == ship.id for offer in realm.offers.values()), "on offer"),
        (ship.id in realm.voyages, "already on a voyage"),
        (in_battle(realm, ship.id), "in a battle"),
    ):
        if is_busy:
            raise Refusal("ship_busy", f"The {describe(realm, ship)} is {state}.", "H1")
    return ship


def friendly_ship_hexes(realm: Realm, ship: Ship) -> set[Hex]:
    """H3: where the ships lie that this one may pass, but not stop on."""
    friends = passage.hosts(realm, ship.owner, Way.SEA)
    return {s.at for s in realm.ships.values() if s.owner in friends and s.id != ship.id}


def plot(realm: Realm, ship: Ship, to: Hex) -> tuple[Hex, ...]:
    if to in friendly_ship_hexes(realm, ship):
        message = f"A friendly ship is at {to}. You may pass it, but not stop there."
        raise Refusal("hex_occupied", message, "H3")
    route = sea_route(realm, ship.at, to)
    if route is None:
        raise Refusal("no_route", f"There is no way by sea from {ship.at} to {to}.", "H1")
    return route


def give_orders(realm: Realm, ship: Ship, to: Hex, route: tuple[Hex, ...]) -> Voyage:
    turn, order = realm.clock.filing, realm.next_order()
    return realm.put(
        Voyage(ship=ship.id, country=ship.owner, to=to, route=route, turn=turn, order=order)
    )


def warning(realm: Realm, ship: Ship, route: tuple[Hex, ...]) -> str:
    """A warning of where the voyage would meet a battle if no other ship moved."""
    others = {s.at for s in realm.ships.values()} - friendly_ship_hexes(realm, ship)
    blockade = next((at for at in route if at in others), None)
    return f" Another country’s ship is at {blockade}: expect a battle." if blockade else ""


class Sail(Filing, kind="sail"):
    ship: str
    to: Hex

    def apply(self, realm: Realm) -> Receipt:
        ship = require_idle(realm, self.country, self.ship)
        route = plot(realm, ship, self.to)
        if not route:
            raise Refusal("no_route", f"The ship is at {self.to} already.", "H1")
        turn = due(realm, give_orders(realm, ship, self.to, route))
        text = (
            f"The {describe(realm, ship)} sails for {self.to}, and arrives at {realm.when(turn)}."
        )
        text += warning(realm, ship, route)
        return Receipt(text, due=turn, route=(ship.at, *route), points=len(route), id=ship.id)


class Anchor(Filing, kind="anchor"):
    """Takes back an empty ship's orders."""

    ship: str

    def apply(self, realm: Realm) -> Receipt:
        voyage = realm.find_own(self.country, Voyage, self.ship, "voyage")
        if aboard(realm, self.ship):
            raise Refusal("ship_busy", "It is carrying a party. Call the party home instead.", "H1")
        realm.drop(voyage)
        return Receipt(f"The {describe(realm, realm.ships[self.ship])} stays where it is.")


def sail_all(realm: Realm) -> None:
    """H3: ships move in the order filed, once those of postponed battles have closed again."""
    for battle in realm.battles.values():
        for ship in battle.ships:
            realm.change(realm.ships[ship], at=battle.at)
    for voyage in sorted(realm.voyages.values(), key=lambda voyage: voyage.order):
        if voyage.ship in realm.voyages and not in_battle(realm, voyage.ship):
            _sail(realm, realm.ships[voyage.ship], voyage)


def _sail(realm: Realm, ship: Ship, voyage: Voyage) -> None:
    route = sea_route(realm, ship.at, voyage.to)
    friendly, stop, cut_short = friendly_ship_hexes(realm, ship), ship.at, route is None
    for at in (route or ())[: realm.settings.ship_points]:
        if at in realm.battles:
            cut_short = True
            break
        if at in friendly:
            cut_short = at == voyage.to
        elif other := realm.ship_at(at):
            _engage(realm, ship, other)
            return
        else:
            stop = at

    realm.change(ship, at=stop)
    realm.change(voyage, route=sea_route(realm, stop, voyage.to) or ())
    name = realm.assets[ship.asset].name
    if cut_short:
        realm.tell(
            ship.owner, "ship", f"Your {name} stopped at {stop}, short of {voyage.to}.", at=stop
        )
    if party := aboard(realm, ship.id):
        if stop != voyage.to:
            realm.change(party, blocked=party.blocked + 1 if stop == ship.at else 0)
    elif cut_short or stop == voyage.to:
        realm.drop(voyage)


def _engage(realm: Realm, intruder: Ship, holder: Ship) -> None:
    """Both voyages end, though a party's ship keeps its course in case it wins (H4)."""
    realm.change(intruder, at=holder.at)
    pair = (intruder, holder)
    sides, ids = tuple(ship.owner for ship in pair), tuple(ship.id for ship in pair)
    realm.put(Battle(at=holder.at, kind=BattleKind.SEA, sides=sides, ships=ids))
    for ship in pair:
        if ship.id not in realm.voyages:
            continue
        if aboard(realm, ship.id):
            voyage = realm.voyages[ship.id]
            realm.change(voyage, route=sea_route(realm, holder.at, voyage.to) or ())
        else:
            realm.remove(Voyage, ship.id)
