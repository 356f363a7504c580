"""What the painter is given, and what it sends back: only the hexes that it changed."""

from collections.abc import Mapping
from itertools import product
from typing import Annotated, Any

import msgspec

from club.refusals import Refusal
from club.submissions import ChangedTerm, Terms, TermsChanged
from realm.map.drawing import glyphs
from realm.map.drawing.geometry import Layout
from realm.map.drawing.svg import sheet, tag
from realm.map.files.draft import MAX_NAME, check_bounds, region_name, tidy_name
from realm.rules.grid import Grid, Hex, Stagger, Terrain, hex_name, position

Name = Annotated[str, msgspec.Meta(max_length=MAX_NAME)]
_PARTS = {"terrain": "Terrain", "region": "Region", "label": "Name"}
_MOST_LISTED = 12


class Painted(msgspec.Struct, array_like=True):
    terrain: Terrain | None
    """None takes the hex off the map."""
    region: Name = ""
    label: Name = ""


def blank(columns: int, rows: int, stagger: Stagger) -> Grid:
    places = product(range(1, columns + 1), range(1, rows + 1))
    return Grid({hex_name(*place): Terrain.SEA for place in places}, stagger)


def read_edits(text: str) -> dict[Hex, Painted]:
    try:
        edits = msgspec.json.decode(text, type=dict[str, Painted])
        return {hex_name(*position(at)): painted for at, painted in edits.items()}
    except (msgspec.DecodeError, ValueError) as error:
        raise Refusal("bad_edit", "The changes did not arrive whole. Save again.") from error


def merged(
    grid: Grid, edits: Mapping[Hex, Painted], originals: Mapping[Hex, Painted], told: Terms
) -> dict[Hex, Painted]:
    """The edits, with each part of a hex that this painter left alone taken from the present map.

    `originals` are the hexes as this painter's page had them. If somebody else has since given
    the same part another value, it is refused, unless `told` already holds that value.
    """
    result, clashes = dict(edits), []
    for at in edits.keys() & originals.keys():
        mine, was = edits[at], originals[at]
        now = Painted(grid.terrain.get(at), grid.regions.get(at, ""), grid.labels.get(at, ""))
        parts = {}
        for part, title in _PARTS.items():
            new, old, present = (getattr(each, part) for each in (mine, was, now))
            # Taking a hex off the map, or painting one that was taken off, touches all of it.
            whole = mine.terrain is None or (now.terrain is None and part == "terrain")
            parts[part] = new if new != old or whole else present
            if present not in (old, parts[part]):
                clashes.append(ChangedTerm(f"{title} of {at}", old or "", present or ""))
        result[at] = Painted(**parts)
    _refuse_clashes(sorted(clashes, key=str), told)
    return result


def _refuse_clashes(clashes: list[ChangedTerm], told: Terms) -> None:
    news = [clash for clash in clashes if told.get(clash.label) != clash.now]
    if more := len(news[_MOST_LISTED:]):
        rest = ChangedTerm("The rest of what you painted", "unchanged", f"changed in {more} ways")
        news = [*news[:_MOST_LISTED], rest]
    if news:
        raise TermsChanged(news, {clash.label: clash.now for clash in clashes})


def with_edits(grid: Grid, edits: Mapping[Hex, Painted]) -> Grid:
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


def canvas(grid: Grid) -> dict[str, Any]:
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


def empty_sheet(grid: Grid) -> str:
    """An `<svg>` that holds the terrain's glyphs and nothing else, for the script to fill."""
    return sheet(
        tag("defs", glyphs.PARTS, glyphs.tiles(Layout(grid.stagger))),
        class_="map-sheet",
        role="img",
        aria_label="The map being painted",
        data_stagger=grid.stagger,
    )
