"""The figures are those of ../shared/maps/README.md."""

import json
from io import StringIO

import pytest
from django.core.management import call_command

from realm.map.files import read_map

FILES = {
    "tiled-y-odd-zlib.tmx": (
        *(400, 1121, {"2": 101, "14": 94, "12": 3}),
        [(1, 1), (0, 1), (1, 0), (1, 2), (2, 0), (2, 1), (2, 2)],
    ),
    "tiled-x-odd-csv-flags.tmx": (14, 12, {"1": 14}, [(1, 0), (0, 0), (2, 0)]),
    "tiled-x-even-infinite.tmx": (
        *(117, 307, {"6": 69, "8": 13, "5": 17}),
        [(-7, -1), (-8, -2), (-8, -1), (-7, -2), (-7, 0), (-6, -2), (-6, -1)],
    ),
    "tiled-y-even-two-layers.tmx": (
        *(52, 129, {"5": 5, "11": 1, "12": 1, "19": 1}),
        [(2, 4), (1, 4), (2, 3), (2, 5), (3, 3), (3, 4), (3, 5)],
    ),
    "tiled-y-odd.json": (
        *(100, 261, {"9": 16, "5": 15, "12": 2}),
        [(1, 1), (0, 1), (1, 0), (1, 2), (2, 0), (2, 1), (2, 2)],
    ),
    "textmapper-forgotten-depths.txt": (
        *(80, 205, {"jungle": 26, "mountain": 24, "fin": 4, "city": 1, "island": 1, "tower": 1}),
        [(2, 2), (1, 2), (1, 3), (2, 1), (2, 3), (3, 2), (3, 3)],
    ),
    "worldographer-classic.wxx": (
        *(15, 30, {"Blank": 14, "Flat Forest Deciduous": 1}),
        [(1, 1), (0, 1), (0, 2), (1, 0), (1, 2), (2, 1), (2, 2)],
    ),
    "worldographer-2025.wxx": (
        *(143, 382, {"Blank": 142, "Classic/Flat Beach": 1}),
        [(1, 1), (0, 1), (0, 2), (1, 0), (1, 2), (2, 1), (2, 2)],
    ),
}


@pytest.mark.parametrize("name", FILES)
def test_a_dry_run_gives_the_published_counts_with_no_database(shared, name):
    hexes, pairs, terrain, _ = FILES[name]
    out = StringIO()
    call_command("import_map", shared / "maps" / name, "--dry-run", "--json", stdout=out)
    found = json.loads(out.getvalue())
    assert (found["hexes"], found["adjacent_pairs"]) == (hexes, pairs)
    assert terrain.items() <= found["terrain"].items()
    assert sum(found["terrain"].values()) == hexes


@pytest.mark.parametrize("name", FILES)
def test_the_published_neighbours_still_touch(shared, name):
    shift = 0 if name.startswith("textmapper") else 1
    place, *neighbours = [(column + shift, row + shift) for column, row in FILES[name][3]]
    draft = read_map((shared / "maps" / name).read_bytes())
    assert [near for near in draft.stagger.around(place) if near in draft.words] == neighbours
