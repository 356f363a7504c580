"""What follows a battle at sea (H4)."""

from collections.abc import Mapping
from dataclasses import replace

from realm.rules import land, marching, ships
from realm.rules.grid import Hex, in_order
from realm.rules.records import Battle, BattleKind, Outcome, Ship, Voyage
from realm.rules.state import Realm


def settle(realm: Realm, results: Mapping[Hex, Outcome]) -> None:
    at_sea = [
        realm.battles[at] for at in in_order(results) if realm.battles[at].kind is BattleKind.SEA
    ]
    for battle in at_sea:
        if not results[battle.at].postponed:
            _conclude(realm, battle, results[battle.at])
    for battle in at_sea:
        if results[battle.at].postponed:
            # No two ships share a hex between events, so the intruder stands off until the lock.
            intruder = realm.ships[battle.ships[0]]
            realm.change(intruder, at=land.nearest_vacant_sea(realm, battle.at) or battle.at)


def call_off_broken(realm: Realm) -> None:
    """Cancels each sea battle in which a lapse or an override has removed one of the ships."""
    for battle in list(realm.battles.values()):
        owners = tuple(realm.ships[ship].owner for ship in battle.ships if ship in realm.ships)
        if battle.kind is BattleKind.SEA and owners != battle.sides:
            realm.drop(battle)


def end_expedition(realm: Realm, ship: Ship, why: str) -> None:
    if party := ships.aboard(realm, ship.id):
        marching.disband(realm, party)
        realm.tell(party.country, "march", f"Your party for {party.target} is lost: {why}.")
    realm.remove(Voyage, ship.id)


def _conclude(realm: Realm, battle: Battle, outcome: Outcome) -> None:
    realm.drop(battle)
    pair = [realm.ships[ship] for ship in battle.ships]
    for ship in pair:
        if ship.owner != outcome.winner:
            end_expedition(realm, ship, "its ship was beaten")
        if ship.owner in outcome.sunk:
            realm.drop(ship)
    if outcome.winner is None:
        names = " and ".join(realm.name(side) for side in battle.sides)
        realm.proclaim("sea", f"The ships of {names} both sank at {battle.at}.", at=battle.at)
        return

    victor, beaten = pair if pair[0].owner == outcome.winner else reversed(pair)
    prize = f"the {realm.assets[beaten.asset].name} of {realm.name(beaten.owner)}"
    if beaten.owner in outcome.sunk:
        deed = f"sank {prize}"
    elif victor.owner in outcome.sunk:
        deed = f"lost its own ship, but took {prize}"
        _change_ship(realm, victor, realm.change(beaten, owner=victor.owner))
    else:
        deed = f"took {prize}"
        realm.change(beaten, owner=victor.owner, at=_berth(realm, battle.at, outcome.prize_at))
    realm.proclaim("sea", f"{realm.name(victor.owner)} {deed} at {battle.at}.", at=battle.at)


def _berth(realm: Realm, at: Hex, choice: Hex | None) -> Hex:
    beside = realm.grid.neighbours(at)
    if choice and choice in beside and realm.grid.is_sea(choice) and not realm.ship_at(choice):
        return choice
    return land.nearest_vacant_sea(realm, at) or at


def _change_ship(realm: Realm, sunk: Ship, taken: Ship) -> None:
    """A party that won sails on in the ship that it took."""
    if party := ships.aboard(realm, sunk.id):
        realm.change(party, ship=taken.id, capacity=realm.assets[taken.asset].capacity)
        voyage = realm.voyages[sunk.id]
        realm.drop(voyage)
        realm.put(replace(voyage, ship=taken.id))
