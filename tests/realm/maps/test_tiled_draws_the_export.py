"""Tiled's own renderer, from the Debian package `tiled`, opens the map that is exported."""

import os
import shutil
import subprocess

import pytest
from PIL import Image, ImageColor

from realm.map.files import exports
from realm.map.files.pixels import Pixels
from realm.rules.grid import Grid, Stagger, Terrain, hex_name

pytestmark = pytest.mark.skipif(not shutil.which("tmxrasterizer"), reason="needs Tiled")


@pytest.mark.parametrize("stagger", Stagger)
def test_tiled_draws_each_hex_in_its_place_and_colour(stagger, tmp_path):
    places = [(column, row) for column in range(2, 6) for row in range(-1, 3)]
    terrain = {place: list(Terrain)[index % 5] for index, place in enumerate(places)}
    del terrain[3, 1]
    grid = Grid({hex_name(*at): kind for at, kind in terrain.items()}, stagger, labels={"B0": "Ør"})
    (tmp_path / "map.json").write_bytes(exports.as_tiled_json(grid))
    (tmp_path / exports.TILESET_FILE).write_bytes(exports.tileset_picture(grid))

    subprocess.run(
        ["tmxrasterizer", "--hide-layer", "Names", "map.json", "map.png"],
        cwd=tmp_path,
        env=os.environ | {"QT_QPA_PLATFORM": "offscreen", "XDG_RUNTIME_DIR": str(tmp_path)},
        check=True,
    )

    picture = Image.open(tmp_path / "map.png").convert("RGBA")
    pixels = Pixels(stagger, places[0], *((64, 56) if stagger.by_column else (56, 64)), side=32)
    for place in places:
        x, y = pixels.centre(place)
        drawn = {picture.getpixel((x + dx, y + dy)) for dx in (-12, 12) for dy in (-12, 12)}
        colour = exports.COLOURS[terrain[place]] if place in terrain else "#00000000"
        assert drawn == {ImageColor.getcolor(colour, "RGBA")}, place
