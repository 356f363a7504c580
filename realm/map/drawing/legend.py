"""The map's key. Its samples are drawn about their origin, from the map's own definitions."""

from functools import cache, lru_cache

from realm.map.drawing import geometry, glyphs, heraldry
from realm.map.drawing.features import Arms, MapFeatures
from realm.map.drawing.geometry import Layout
from realm.map.drawing.overlay import dashed
from realm.map.drawing.pictures import picture_of
from realm.map.drawing.svg import BLOOD, FADED_INK, tag, use
from realm.rules.grid import Stagger, Terrain
from realm.rules.reference import AssetKind

_HEX = geometry.straight([list(Layout(Stagger.EVEN_COLUMNS).corners)])


@cache
def terrains() -> list[tuple[str, str]]:
    return [
        (
            terrain.capitalize(),
            tag("path", d=_HEX, fill=glyphs.WASHES[terrain], stroke=FADED_INK)
            + glyphs.glyph(terrain),
        )
        for terrain in Terrain
    ]


def signs(features: MapFeatures) -> list[tuple[str, str]]:
    """The key's entries: every asset, and each other symbol that is on the map now."""
    kinds = list(AssetKind)
    assets = sorted(
        features.assets.values(), key=lambda asset: (kinds.index(asset.kind), asset.cost)
    )
    found = [(asset.name, use(picture_of(asset), 0, 22, 1.25, color=BLOOD)) for asset in assets]
    found += [("Mine", use("draw-mine", 0, 14, 1.5)), ("Capitol", use("draw-capitol", 0, 13, 1.8))]
    marks = (
        (features.treasuries, "Treasury", use("draw-treasury", 0, 13, 1.8)),
        (features.works, "Being built", use("draw-work", 0, 18, 1.6)),
        (features.journeys, "On the move", dashed("M-30 12L0-8l30 8", BLOOD)),
        (features.battle_markers, "Battle", use("draw-swords", 0, 0, 1.3)),
    )
    return found + [(name, sample) for present, name, sample in marks if present]


@lru_cache(maxsize=256)
def territory(arms: Arms) -> str:
    tint = heraldry.tint(arms)
    return (
        tag("path", d=_HEX, fill=tint, fill_opacity=0.2, stroke=tint, stroke_width=4)
        + tag("path", d=_HEX, fill=heraldry.hatching(arms), fill_opacity=0.6)
        + heraldry.shield(arms, 0, 1, 42)
    )
