"""The map painter's data: the map that it loads, and the changed hexes that it sends back."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import product
from typing import Annotated, Any

import msgspec

from club.refusals import Refusal
from club.submissions import ChangedTerm, Terms, TermsChanged
from realm.map.drawing import glyphs, overlay
from realm.map.drawing.features import MapFeatures
from realm.map.drawing.geometry import Layout
from realm.map.drawing.svg import sheet, tag
from realm.map.files.draft import MAX_NAME, check_bounds, region_name, tidy_name
from realm.rules.grid import Grid, Hex, Stagger, Terrain, hex_name, position

Name = Annotated[str, msgspec.Meta(max_length=MAX_NAME)]
_PART_LABELS = {"terrain": "Terrain", "region": "Region", "label": "Name"}
_MAX_LISTED = 12


class PaintedHex(msgspec.Struct, array_like=True):
    terrain: Terrain | None
    """None takes the hex off the map."""
    region: Name = ""
    label: Name = ""


def blank(columns: int, rows: int, stagger: Stagger) -> Grid:
    places = product(range(1, columns + 1), range(1, rows + 1))
    return Grid({hex_name(*place): Terrain.SEA for place in places}, stagger)


def read_edits(text: str) -> dict[Hex, PaintedHex]:
    try:
        edits = msgspec.json.decode(text, type=dict[str, PaintedHex])
        return {hex_name(*position(at)): painted for at, painted in edits.items()}
    except (msgspec.DecodeError, ValueError) as error:
        raise Refusal("bad_edit", "The changes did not arrive whole. Save again.") from error


def merge_edits(
    grid: Grid,
    edits: Mapping[Hex, PaintedHex],
    originals: Mapping[Hex, PaintedHex],
    reported: Terms,
) -> dict[Hex, PaintedHex]:
    """The edits, with each part of a hex that this painter left alone taken from the present map.

    `originals` are the hexes as this painter's page had them. If somebody else has since given
    the same part another value, it is refused, unless `reported` already holds that value.
    """
    result, conflicts = dict(edits), []
    for at in edits.keys() & originals.keys():
        mine, was = edits[at], originals[at]
        now = PaintedHex(grid.terrain.get(at), grid.regions.get(at, ""), grid.labels.get(at, ""))
        parts = {}
        for part, title in _PART_LABELS.items():
            new, old, present = (getattr(each, part) for each in (mine, was, now))
            # Taking a hex off the map, or painting one that was taken off, touches all of it.
            whole = mine.terrain is None or (now.terrain is None and part == "terrain")
            parts[part] = new if new != old or whole else present
            if present not in (old, parts[part]):
                conflicts.append(ChangedTerm(f"{title} of {at}", old or "", present or ""))
        result[at] = PaintedHex(**parts)
    _refuse_conflicts(sorted(conflicts, key=str), reported)
    return result


def _refuse_conflicts(conflicts: list[ChangedTerm], reported: Terms) -> None:
    unreported = [
        conflict for conflict in conflicts if reported.get(conflict.label) != conflict.now
    ]
    if more := len(unreported[_MAX_LISTED:]):
        rest = ChangedTerm("The rest of what you painted", "unchanged", f"changed in {more} ways")
        unreported = [*unreported[:_MAX_LISTED], rest]
    if unreported:
        raise TermsChanged(unreported, {conflict.label: conflict.now for conflict in conflicts})


def apply_edits(grid: Grid, edits: Mapping[Hex, PaintedHex]) -> Grid:
    terrain, regions, labels = dict(grid.terrain), dict(grid.regions), dict(grid.labels)
    for at, painted in edits.items():
        for layer in (terrain, regions, labels):
            layer.pop(at, None)
        if painted.terrain is None:
            continue
        terrain[at] = painted.terrain
        if region := region_name(painted.region):
            regions[at] = region
        if label := tidy_name(painted.label):
            labels[at] = label
    check_bounds([position(at) for at in terrain])
    return Grid(terrain, grid.stagger, regions, labels)


def canvas_data(grid: Grid) -> dict[str, Any]:
    """The map for the painter's script. Each hex is the first letter of its terrain, or a space."""
    layout = Layout.of(grid)
    return {
        "stagger": grid.stagger,
        "left": layout.columns[0],
        "top": layout.rows[0],
        "terrain": [
            "".join(grid.terrain.get(hex_name(column, row), " ")[0] for column in layout.columns)
            for row in layout.rows
        ],
        "regions": dict(grid.regions),
        "labels": dict(grid.labels),
    }


def painter_svg(grid: Grid, features: MapFeatures) -> str:
    """An `<svg>` with the countries, ships and routes. The script draws the terrain under them."""
    unnamed = replace(features, hex_names={})  # The script draws the names that are being painted.
    return sheet(
        tag("defs", glyphs.PARTS, glyphs.tiles(Layout(grid.stagger))),
        tag("g", *overlay.layers(Layout.of(grid), unnamed), id="features"),
        class_="map-sheet",
        role="img",
        aria_label="The map being painted",
        data_stagger=grid.stagger,
    )
