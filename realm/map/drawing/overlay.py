"""Draws countries, buildings, ships and parties on top of the terrain."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache
from math import atan2, degrees
from typing import NamedTuple

from realm.map.drawing import countries, geometry, heraldry, pictures
from realm.map.drawing.features import MapFeatures, MapRoute, is_built
from realm.map.drawing.geometry import Layout, Point
from realm.map.drawing.labels import hex_labels
from realm.map.drawing.pictures import picture_of
from realm.map.drawing.svg import INK, PAPER, PARCHMENT, lettering, tag, use
from realm.map.drawing.terrain import BaseMap
from realm.rules.frozen import worked_out
from realm.rules.grid import Hex
from realm.rules.records import CountryId, Holding

_PLACES = {
    1: ((0, 15, 1.05),),
    2: ((-5, 7, 0.92), (8, 26, 0.78)),
    3: ((0, 3, 0.82), (-12, 24, 0.66), (19, 22, 0.62)),
}
"""Where one, two or three pictures stand in a hex, from the back, and how large they are."""
_REACH = 200
"""How far beyond its land a country's name may stretch."""


class _Land(NamedTuple):
    centres: tuple[Point, ...]
    built: dict[Hex, Point]
    clearings: str
    buildings: str


def layers(layout: Layout, features: MapFeatures) -> tuple[str, str]:
    """The markup that goes under the terrain's names, and the markup that goes over them."""
    under = [tag("defs", pictures.DEFINITIONS, heraldry.definitions(features.arms.values()))]
    over, names = [], []
    things = (features.works, features.battle_markers, features.ships)
    taken = [thing.at for kind in things for thing in kind]
    busy = sorted(map(layout.centre, [*taken, *features.hex_names]))
    drawings = tuple((key, picture_of(asset)) for key, asset in features.assets.items())
    lands = worked_out(
        _lands, features.holdings, layout, drawings, features.capitols, features.treasuries
    )
    for country, land in lands.items():
        arms = features.arms[country]
        under += (land.clearings, countries.territory(layout, arms, land.centres))
        over.append(tag("g", land.buildings, color=heraldry.tint(arms)))
        spots = (*land.built.values(), *_near(land.centres, busy))
        names.append(countries.name(layout, arms, land.centres, spots))
    under += (_route(layout, features, journey) for journey in features.journeys)
    pictured = set(taken).union(*(land.built for land in lands.values()))
    labels = hex_labels(layout, features.hex_names, pictured)
    return "".join(under), "".join([*names, *over, *_activity(layout, features), labels])


def _near(land: tuple[Point, ...], spots: list[Point]) -> list[Point]:
    """The spots that a name on this land could cover. Both are sorted from left to right."""
    first = bisect(spots, (land[0][0] - _REACH, 0))
    beside = spots[first : bisect(spots, (land[-1][0] + _REACH, 0))]
    if not beside:
        return []
    heights = [y for _, y in land]
    top, bottom = min(heights) - _REACH, max(heights) + _REACH
    return [spot for spot in beside if top < spot[1] < bottom]


def map_svg(base: BaseMap, features: MapFeatures, shading: str = "") -> str:
    """The whole map, as one `<svg>`."""
    under, over = layers(base.layout, features)
    return base.svg(shading + under, over)


def _lands(
    holdings: Mapping[Hex, Holding],
    layout: Layout,
    drawings: tuple[tuple[str, str], ...],
    capitols: frozenset[Hex],
    treasuries: frozenset[Hex],
) -> dict[CountryId, _Land]:
    """Most of the drawing. It is kept with the holdings, which seldom change between events."""
    picture, owned = dict(drawings), defaultdict(list)
    for holding in sorted(holdings.values(), key=lambda holding: layout.centre(holding.at)):
        owned[holding.owner].append(holding)

    def buildings(holding: Holding) -> str:
        drawn = [picture[key] for key in (holding.structure, holding.settlement) if key]
        if holding.mine is not None:
            drawn.append("draw-mine")
        at = holding.at
        return _picture_group(layout.centre(at), tuple(drawn), at in capitols, at in treasuries)

    def land(held: list[Holding]) -> _Land:
        built = {holding.at: layout.centre(holding.at) for holding in filter(is_built, held)}
        clearings = "".join(f"M{x} {y}h.1" for x, y in built.values())
        return _Land(
            centres=tuple(layout.centre(holding.at) for holding in held),
            built=built,
            clearings=tag(
                "path", d=clearings, stroke=PARCHMENT, stroke_width=66, stroke_opacity=0.8
            ),
            buildings="".join(map(buildings, filter(is_built, held))),
        )

    return {country: land(held) for country, held in sorted(owned.items())}


@lru_cache(maxsize=4096)
def _picture_group(centre: Point, drawn: tuple[str, ...], capitol: bool, treasury: bool) -> str:
    x, y = centre
    placed = zip(drawn, _PLACES[len(drawn)], strict=True)
    return (
        "".join(use(picture, x + dx, y + dy, size) for picture, (dx, dy, size) in placed)
        + (use("draw-capitol", x + 24, y - 13, 0.9) if capitol else "")
        + (use("draw-treasury", x - 23, y + 22, 0.85) if treasury else "")
    )


def _activity(layout: Layout, features: MapFeatures) -> Iterator[str]:
    for work in features.works:
        x, y = layout.centre(work.at)
        holding = features.holdings.get(work.at)
        if holding and is_built(holding):
            yield use("draw-work", x + 23, y + 10, 0.75)
        else:
            yield tag("circle", cx=x, cy=y, r=22, fill=PARCHMENT, fill_opacity=0.8)
            yield use("draw-work", x, y + 12, 1.15)
    for ship in features.ships:
        x, y = layout.centre(ship.at)
        tint = heraldry.tint(features.arms[ship.owner])
        yield use(picture_of(features.assets[ship.asset]), x, y + 13, color=tint)
        yield heraldry.shield(features.arms[ship.owner], x - 24, y - 14, 15)
    for marker in features.battle_markers:
        x, y = layout.centre(marker.at)
        holding = features.holdings.get(marker.at)
        if holding and is_built(holding):
            yield use("draw-swords", x - 23, y - 17, 0.8)
        else:
            yield use("draw-swords", x, y)
    for journey in features.journeys:
        arms = features.arms[journey.country]
        if all(ship.at != journey.route[0] for ship in features.ships):
            x, y = layout.centre(journey.route[0])
            yield use("draw-party", x, y, color=heraldry.tint(arms))
        x, y = layout.centre(journey.route[-1])
        if journey.route[-1] in features.hex_names:
            y -= 62  # The name is at the foot of the hex, so the date goes at its head.
        half = round(len(journey.arrival) * 2.9)
        plate = f"M{x - half} {y + 33}h{2 * half}"
        yield tag("path", d=plate, stroke=heraldry.tint(arms), stroke_width=19)
        yield tag("path", d=plate, stroke=PAPER, stroke_width=16)
        yield lettering(journey.arrival, x, y + 37, 13, fill=heraldry.dark_tint(arms))


def _route(layout: Layout, features: MapFeatures, journey: MapRoute) -> str:
    points = [layout.centre(at) for at in journey.route]
    if len(points) < 2:
        return ""
    (from_x, from_y), (x, y) = points[-2:]
    # It stops short of the middle, which is where swords and pictures stand.
    points[-1] = x, y = x + (from_x - x) * 2 // 5, y + (from_y - y) * 2 // 5
    heading = round(degrees(atan2(y - from_y, x - from_x)))
    tint = heraldry.tint(features.arms[journey.country])
    head = tag(
        "path",
        d="M11 0l-17-10 4 10-4 10z",
        fill=tint,
        stroke=INK,
        stroke_width=2.4,
        transform=f"translate({x} {y}) rotate({heading})",
    )
    return dashed(geometry.line(points), tint) + head


def dashed(d: str, tint: str) -> str:
    return tag("path", d=d, stroke=PAPER, stroke_width=9, stroke_opacity=0.85) + tag(
        "path", d=d, stroke=tint, stroke_width=4.5, stroke_dasharray="8 9"
    )
