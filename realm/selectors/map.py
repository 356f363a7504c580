"""What a viewer may see on the Realm Map.

Each function takes `seen`: the state from `sight`, for the present or for a snapshot.
"""

from collections.abc import Iterator

from django.db.models import QuerySet

from club import long_work, pictures
from club.models import Country
from club.prepared import prepared
from realm.map.drawing import overlay
from realm.map.drawing.features import Arms, BattleMarker, MapFeatures
from realm.map.drawing.svg import PAPER
from realm.map.drawing.terrain import BaseMap
from realm.rules import docket, hex_names, marching
from realm.rules.grid import Grid, Hex
from realm.rules.records import BattleKind, CountryId, Turn, WarStage
from realm.rules.state import Realm
from realm.selectors import under_way
from realm.selectors.country import results
from realm.storage import map_versions

_EMBEDDED_BANNER_SIDE = 256
_BATTLES = {
    BattleKind.SEARCH: "A Land Search battle",
    BattleKind.MONSTERS: "An invasion of the monsters",
    BattleKind.SEA: "A sea battle",
}


def base_map(seen: Realm) -> BaseMap:
    return _base_map(seen.map_version, seen.settings.forbidden_region)


@long_work.shared(most=4)
def _base_map(version: int | None, forbidden_region: str) -> BaseMap:
    """Each version of the terrain is drawn once."""
    grid = Grid() if version is None else map_versions.VERSIONS[version]
    return BaseMap.of(grid, forbidden_region)


def drawn(seen: Realm) -> str:
    """The map as an `<svg>`, for realm/map/frame.html or realm/map/picker.html."""
    return overlay.map_svg(base_map(seen), map_features(seen))


def map_features(seen: Realm, *, standalone: bool = False) -> MapFeatures:
    """A `standalone` drawing, such as the poster, holds its banners instead of linking to them."""
    living = {country.id: country for country in seen.living()}
    return MapFeatures(
        arms={each.pk: _arms(each, standalone) for each in _countries() if each.pk in living},
        assets=seen.assets,
        holdings=seen.holdings,
        hex_names=hex_names.all_names(seen),
        capitols=frozenset(country.capitol for country in living.values()),
        treasuries=frozenset(filter(None, (country.treasury for country in living.values()))),
        ships=sorted(seen.ships.values(), key=lambda ship: ship.at),
        works=[work for work in seen.works.values() if not work.queued],
        journeys=sorted(
            under_way.journeys(seen), key=lambda journey: (journey.country, journey.route)
        ),
        battle_markers=sorted(_battle_markers(seen), key=lambda marker: marker.at),
    )


def travel_events(seen: Realm, country: CountryId) -> dict[Hex, tuple[int, int]]:
    """The events to each hex that the country can march to: ordinary, then swift."""
    return {
        at: (
            marching.events_for(seen.settings, points, swift=False),
            marching.events_for(seen.settings, points, swift=True),
        )
        for at, points in marching.travel_points(seen, country).items()
        if points
    }


def day_of(seen: Realm, turn: Turn) -> str:
    return seen.dates.get(turn) or f"campaign event {turn}"


@prepared
def _countries() -> QuerySet[Country]:
    return Country.objects.only("name", "colour", "emblem", "banner").order_by("pk")


def _arms(country: Country, standalone: bool) -> Arms:
    address = country.banner_url
    if standalone and country.banner_id:
        address = pictures.data_address(country.banner_id, _EMBEDDED_BANNER_SIDE, PAPER)
    return Arms(country.name, country.colour, country.emblem, country.banner_id, address)


def _battle_markers(seen: Realm) -> Iterator[BattleMarker]:
    decided = {at: battle for at, battle in seen.battles.items() if battle.outcome}
    for at, battle in decided.items():
        yield BattleMarker(at, f"{docket.title(battle)}. {results.words(seen, battle)}")
    for war in seen.live_wars():
        if war.target and war.target not in decided:
            sides = f"{seen.name(war.attacker)} and {seen.name(war.defender)}"
            text = f"{sides} fight here at {seen.when(war.turn)}."
            if war.stage is WarStage.TRAPPED:
                text += " The defender is trapped in its Capitol."
            yield BattleMarker(war.target, text)
    for battle in seen.battles.values():
        if battle.kind in _BATTLES and battle.at not in decided:
            when = seen.when(seen.clock.current)
            yield BattleMarker(battle.at, f"{_BATTLES[battle.kind]} is fought here at {when}.")
