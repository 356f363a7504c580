"""The conditions that every valid state meets."""

from collections import Counter
from collections.abc import Iterator

from realm.rules.records import Purpose
from realm.rules.state import Realm
from realm.rules.war import machine


def faults(realm: Realm) -> Iterator[str]:
    yield from _countries(realm)
    yield from _ships(realm)
    yield from _wars(realm)


def _countries(realm: Realm) -> Iterator[str]:
    living = {country.id for country in realm.living()}
    for country in realm.countries.values():
        if country.coffers < 0 or (country.lapsed and country.coffers):
            yield f"{country.name} has {realm.settings.money(country.coffers)}."
    for country in realm.living():
        for seat, at in (("Capitol", country.capitol), ("Treasury", country.treasury)):
            if not realm.owns_castle(country.id, at):
                yield f"The {seat} of {country.name} is not in a Castle of its own."
    for holding in realm.holdings.values():
        if holding.owner not in living or not realm.grid.is_land(holding.at):
            yield f"{holding.at} is owned, but is not land of a living country."
    building = Counter(work.country for work in realm.works.values() if not work.queued)
    marching = Counter(p.country for p in realm.parties.values() if p.purpose is not Purpose.WAR)
    for what, counts in (("builds", building), ("searches", marching)):
        for key, number in counts.items():
            if number > 1 or key not in living:
                yield f"{realm.name(key)} has {number} {what} under way."


def _ships(realm: Realm) -> Iterator[str]:
    for at, number in Counter(ship.at for ship in realm.ships.values()).items():
        room = 2 if realm.clock.locked and at in realm.battles else 1
        if number > room or not realm.grid.is_sea(at):
            yield f"{at} holds {number} ships, which it cannot."
    for voyage in realm.voyages.values():
        if voyage.ship not in realm.ships or realm.ships[voyage.ship].owner != voyage.country:
            yield f"{realm.name(voyage.country)} has a voyage with no ship."
    for party in realm.parties.values():
        if party.ship and party.ship not in realm.voyages:
            yield f"The party for {party.target} is aboard a ship with no orders."


def _wars(realm: Realm) -> Iterator[str]:
    wars = realm.live_wars()
    for at, number in Counter(war.target for war in wars if war.target).items():
        if number > 1:
            yield f"{number} wars are for {at}."
    for war in wars:
        names = f"{realm.name(war.attacker)} and {realm.name(war.defender)}"
        if (war.stage in machine.MARCHES) != (war.id in realm.parties):
            yield f"The war between {names} and its party disagree."
        if (war.stage in machine.CHOICES) != (war.target is None):
            yield f"The war between {names} and its target disagree."
