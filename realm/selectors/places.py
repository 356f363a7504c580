"""Finds places on the map by what people call them."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from club.text import fold, has_words
from realm.rules.grid import Hex, in_order, parse_hex, position
from realm.rules.hex_names import all_names
from realm.rules.state import Realm


@dataclass(frozen=True)
class Place:
    name: str
    at: Hex
    about: str
    """What it is, to tell it from other places of the same name."""


def hex_called(seen: Realm, typed: str) -> Hex | None:
    """The hex of the map that was typed as C5, 0305 or 3,5, if it is one."""
    try:
        at = parse_hex(typed)
    except ValueError:
        return None
    return at if at in seen.grid else None


def named(seen: Realm, query: str) -> list[Place]:
    """The hexes and regions whose names hold every word of the query, with exact matches first."""
    words = fold(query).split()
    if not words:
        return []
    # A painted name is still found after the hex's owner has given it another.
    hexes = {
        at: Place(name, at, describe(seen, at))
        for names in (seen.grid.labels, all_names(seen))
        for at, name in names.items()
        if has_words(query, [name]) and at in seen.grid
    }
    found = [*hexes.values(), *_regions(seen, query)]
    return sorted(found, key=lambda p: (fold(p.name).split() != words, p.name, position(p.at)))


def meant_by(seen: Realm, query: str) -> list[Place]:
    """For the map's Find: places and countries. An exact name rules out names that only hold it."""
    words = fold(query).split()
    capitols = [
        Place(country.name, country.capitol, "A country, and its Capitol")
        for country in seen.living()
        if words and has_words(query, [country.name])
    ]
    found = [*capitols, *named(seen, query)]
    return [place for place in found if fold(place.name).split() == words] or found


def describe(seen: Realm, at: Hex) -> str:
    """Such as "Forest in Avalon"."""
    terrain, holding = seen.grid.terrain[at].capitalize(), seen.holdings.get(at)
    return f"{terrain} in {seen.countries[holding.owner].name}" if holding else terrain


def _regions(seen: Realm, query: str) -> Iterator[Place]:
    """Each is shown at a hex near its middle."""
    hexes = defaultdict(list)
    for at, region in seen.grid.regions.items():
        hexes[region].append(at)
    for region, land in hexes.items():
        name = seen.settings.region_name(region)
        if has_words(query, [name]):
            yield Place(name, in_order(land)[len(land) // 2], "A region")
