"""The Searches and Voyages sheets."""

from collections.abc import Mapping

from club.models import Character, Club
from club.refusals import Refusal
from club.text import count, fold
from harchaon.moving_in.importer import Importer
from harchaon.moving_in.roster import LONGEST_NAME
from harchaon.moving_in.ships_building_resting import characters_by_name
from harchaon.moving_in.validation import ImportLine
from harchaon.moving_in.wars import FARTHEST
from realm.rules import leaders, marching
from realm.rules.adoption_under_way import AdoptSearch, AdoptVoyage
from realm.rules.figures import LARGEST_PARTY
from realm.rules.grid import Hex
from realm.rules.records import CountryId, Party, Person
from realm.rules.state import Realm
from realm.selectors import facts


def adopt_voyages(importer: Importer, lines: list[ImportLine]) -> None:
    grid = importer.realm.grid
    for line in lines:
        country = importer.country_in(line, "Country")
        at, to = line.hex("Hex", grid), line.hex("Destination", grid)
        if not (line.is_valid and importer.may_touch(line, "Country", country)):
            continue
        if importer.already_imported(import_key := ("voyage", country, at)):
            continue
        if not (ship := _ship(importer.realm, line, "Hex", country, at)):
            continue
        with line.catching_refusals("Destination"):
            importer.adopt(AdoptVoyage(country=country, ship=ship, to=to), import_key, country)


def adopt_searches(importer: Importer, lines: list[ImportLine]) -> None:
    named = characters_by_name() if lines else {}
    for line in lines:
        country, at = importer.country_in(line, "Country"), line.hex("Hex", importer.realm.grid)
        name, swift = line.name("Leader", LONGEST_NAME), line.yes("Swift")
        away = line.number("Events away", 1, FARTHEST, default=0) or None
        size = line.number("Size", 1, LARGEST_PARTY, default=importer.realm.settings.basic_party)
        afloat, landing = (
            line.hex(column, importer.realm.grid) if line.row[column] else None
            for column in ("Ship at", "Landing")
        )
        if not (line.is_valid and importer.may_touch(line, "Country", country)):
            continue
        if importer.already_imported(import_key := ("search", country, at)):
            continue
        ship = _ship(importer.realm, line, "Ship at", country, afloat) if afloat else None
        if not (leader := _leader(importer.realm, line, name, named, country)):
            continue
        command = AdoptSearch(
            country=country,
            at=at,
            leader=leader,
            size=size,
            swift=swift,
            events_away=away,
            ship=ship,
            landing=landing,
        )
        with line.catching_refusals("Ship at" if ship else "Landing" if landing else "Hex"):
            party = importer.adopt(command, import_key, country)
            _warn_of_leader(line, importer.realm, importer.realm.parties[party], leader)
            _warn_of_arrival(line, importer.realm, importer.realm.parties[party], away)


def _ship(realm: Realm, line: ImportLine, column: str, country: CountryId, at: Hex) -> str | None:
    ship = realm.ship_at(at)
    if ship and ship.owner == country:
        return ship.id
    line.refuse(column, f"{realm.name(country)} has no ship at {at}. List it under Ships.")
    return None


def _leader(
    realm: Realm,
    line: ImportLine,
    name: str,
    named: Mapping[str, list[Character]],
    country: CountryId,
) -> Person | None:
    """For a player's name, it is their character that is best able to lead."""
    ids = [character.pk for character in named.get(fold(name), [])]
    found = facts.people(Character.objects.filter(pk__in=ids), Club.current())
    if not found:
        line.refuse("Leader", f"{name} is not on the roster.")
    elif len({person.player for person in found}) > 1:
        line.refuse("Leader", f"Several players go by {name}. Use a name that only one has.")

    def merit(person: Person) -> tuple[bool, bool]:
        is_able = leaders.qualified(realm.settings, person.calling, person.rank)
        return is_able, person.country == country

    return max(found, key=merit) if line.is_valid else None


def _warn_of_leader(line: ImportLine, realm: Realm, party: Party, leader: Person) -> None:
    try:
        arrival = marching.due(realm, party)
        leaders.require_leader(realm, leader, party.country, arrival, party.swift)
    except Refusal as refusal:
        line.warn("Leader", refusal.message, refusal.ruling)


def _warn_of_arrival(line: ImportLine, realm: Realm, party: Party, away: int | None) -> None:
    events = marching.due(realm, party) - realm.clock.filing + 1
    if party.ship and away not in (None, events):
        message = f"From where its ship is, it arrives in {count(events, 'event')}, not {away}."
        line.warn("Events away", message)
