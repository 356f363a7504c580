"""The Searches and Voyages sheets."""

from collections.abc import Iterable, Mapping

from club.models import Character, Club
from club.refusals import Refusal
from club.spreadsheets import Row
from club.text import fold
from harchaon.moving_in.importer import Importer
from harchaon.moving_in.roster import LONGEST_NAME
from harchaon.moving_in.ships_building_resting import characters_by_name
from harchaon.moving_in.validation import ImportLine
from harchaon.moving_in.wars import FARTHEST
from realm.rules import leaders, marching
from realm.rules.adoption_under_way import AdoptSearch, AdoptVoyage
from realm.rules.figures import LARGEST_PARTY
from realm.rules.records import CountryId, Party, Person
from realm.rules.state import Realm
from realm.selectors import facts


def adopt_voyages(importer: Importer, rows: Iterable[Row]) -> None:
    grid = importer.realm.grid
    for line in importer.report.lines(rows):
        country = importer.country_in(line, "Country")
        at, to = line.hex("Hex", grid), line.hex("Destination", grid)
        if not (line.is_valid and importer.may_touch(line, "Country", country)):
            continue
        if importer.already_imported(import_key := ("voyage", country, at)):
            continue
        ship = importer.realm.ship_at(at)
        if ship is None or ship.owner != country:
            name = importer.realm.name(country)
            line.refuse("Hex", f"{name} has no ship at {at}. List it under Ships.")
            continue
        with line.catching_refusals("Destination"):
            importer.execute(AdoptVoyage(country=country, ship=ship.id, to=to))
            importer.remember(import_key, country)
            importer.added["voyage"] += 1


def adopt_searches(importer: Importer, rows: Iterable[Row]) -> None:
    lines = importer.report.lines(rows)
    named = characters_by_name() if lines else {}
    for line in lines:
        country, at = importer.country_in(line, "Country"), line.hex("Hex", importer.realm.grid)
        name, swift = line.name("Leader", LONGEST_NAME), line.yes("Swift")
        away = line.number("Events away", 1, FARTHEST, default=0) or None
        size = line.number("Size", 1, LARGEST_PARTY, default=importer.realm.settings.basic_party)
        if not (line.is_valid and importer.may_touch(line, "Country", country)):
            continue
        if importer.already_imported(import_key := ("search", country, at)):
            continue
        if leader := _leader(importer.realm, line, name, named, country):
            command = AdoptSearch(
                country=country, at=at, leader=leader, size=size, swift=swift, events_away=away
            )
            with line.catching_refusals("Hex"):
                party = importer.execute(command)
                importer.remember(import_key, country)
                importer.added["search"] += 1
                _warn_of_leader(line, importer.realm, importer.realm.parties[party], leader)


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
