"""Which picture of the map a viewer is shown. Each function takes the state from `sight`."""

from functools import lru_cache

from realm.map.drawing import scenes
from realm.map.drawing.geometry import Box
from realm.map.drawing.terrain import BaseMap
from realm.rules.records import CountryId
from realm.rules.state import Realm
from realm.selectors.map import base_map, map_features
from realm.storage import map_versions


def of_lands(seen: Realm, country: CountryId, *, sees_map: bool) -> str:
    """A country's corner of the map, or its lands alone for a viewer who may not see the map."""
    land = [holding.at for holding in seen.land_of(country)]
    features = map_features(seen, standalone=True)
    if seen.map_version is None or not land or country not in features.arms:
        return scenes.countryside()
    if not sees_map:
        terrain = {at: seen.grid.terrain[at] for at in land}
        return scenes.lands_alone(seen.grid.stagger, terrain, features.arms[country])
    layout = base_map(seen).layout
    frame = scenes.kept_on(scenes.frame_around([*map(layout.centre, land)]), layout.box)
    base = _terrain_in(frame, seen.map_version, seen.settings.forbidden_region)
    return scenes.corner(base, features, frame)


def of_realm(seen: Realm, *, sees_map: bool) -> str:
    if not (sees_map and seen.grid.terrain):
        return scenes.countryside()
    return scenes.whole(base_map(seen), map_features(seen, standalone=True))


@lru_cache(maxsize=64)
def _terrain_in(frame: Box, version: int, forbidden_region: str) -> BaseMap:
    return BaseMap.of(scenes.cut_out(map_versions.VERSIONS[version], frame), forbidden_region)
