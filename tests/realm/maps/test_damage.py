import base64
import gzip
import random

import pytest

from club.spreadsheets import Unreadable
from realm.map.files import exports, read_map
from realm.map.files.meanings import FALLBACK
from realm.map.generator import generate
from tests.realm.maps import samples
from tests.realm.maps.samples import PACKERS, TILES, layer, packed, tiled_json, tmx


def bomb(how):
    data = base64.b64encode(PACKERS[how](bytes(51 << 20)))
    return tmx(layer(data.decode(), f'encoding="base64" compression="{how}"'))


REFUSED = {
    "The file is empty": lambda: b"",
    "This is a picture": lambda: b"\x89PNG\r\n",
    "not a map that Harchaon can read": lambda: b"Player,Class\nAda,Mage\nBo,Scout",
    "not a map from Tiled or Worldographer": lambda: b"<svg/>",
    "states no orientation": lambda: b'{"type": "tileset"}',
    "isometric”, not hexagonal": lambda: tmx(layer("1"), orientation="staggered"),
    "has 2 tiles where it states 3 by 2": lambda: tmx(layer("1,2")),
    "tile id out of range": lambda: tiled_json(data=[-1] * 6),
    "JSON is malformed": lambda: b"// my map\n" + tiled_json(data=[1] * 6),
    "has no hexes": lambda: tiled_json(data=[0] * 6),
    "declares XML entities": lambda: b'<!DOCTYPE m [<!ENTITY e SYSTEM "x.txt">]><map>&e;</map>',
    "Tiled map is damaged": lambda: tmx("<group>" * 5000 + "</group>" * 5000),
    "gzip data does not unpack": lambda: samples.worldographer()[:-20],
    "does not hold the 3 by 2 hexes": lambda: samples.worldographer(wide=3),
    "limit is 250,000 hexes": lambda: samples.worldographer(wide=125_001),
    "250,000 hexes": lambda: tiled_json(width=501, height=500, data=[1] * 250_500),
    "50 MB unpacked": lambda: gzip.compress(bytes(51 << 20), 1),
    "limit is 50 MB": lambda: bomb("zlib"),
    "is 50 MB": lambda: bomb("zstd"),
    "stray hex": lambda: b"0101 sea\n9000.9000 sea",
    "Line 2: “010 sea” does not begin with a hex": lambda: b"0101 sea\n010 sea",
    "no level 00": lambda: b"010101 sea\n010201 sea\n010102 sea",
    "No column is headed Terrain": lambda: b"Hex,Owner\nA1,Avalon",
    "Row 3: hex A1 is “sea” here": lambda: b"Hex,Terrain\nA1,hills\n0101,sea",
    r"Row 2, column A \(Hex\): “here” is not a hex": lambda: b"Hex,Terrain\nhere,sea",
    "the stagger must be": lambda: b"Hex,Terrain,Stagger\nA1,sea,wonky",
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_bad_file_is_refused_with_the_cause(cause):
    with pytest.raises(Unreadable, match=cause):
        read_map(REFUSED[cause]())


WHOLE = {
    "text mapper": samples.TEXT_MAPPER,
    "rows": samples.ROWS,
    "cells": samples.CELLS,
    "workbook": samples.WORKBOOK,
    "tmx": tmx(layer("1,2,0,3,1,2")),
    "tmx zstd": tmx(layer(packed(TILES, "zstd"), 'encoding="base64" compression="zstd"')),
    "json": exports.as_tiled_json(generate(1, 12, 12)),
    "worldographer": samples.worldographer(),
    "worldographer unpacked": samples.worldographer_xml().encode(),
}
JUNK = [b"", b"-", b"0", b"9" * 12, b"9" * 5000, b'"', b"<", b",", b"\n", b"\0", b"\xff", b"nan"]


@pytest.mark.parametrize("form", WHOLE)
def test_a_damaged_file_gives_a_one_line_cause_or_a_map_that_survives_an_export(form):
    dice, refused = random.Random(form), 0
    for _ in range(150):
        data = WHOLE[form]
        for _ in range(dice.randint(1, 3)):
            start = dice.randint(0, len(data))
            end = start + dice.choice([0, 1, 1, 4, 30, len(data)])
            data = data[:start] + dice.choice([*JUNK, dice.randbytes(2)]) + data[end:]
        try:
            draft = read_map(data)
        except Unreadable as error:
            assert "\n" not in error.message and len(error.message) < 300
            refused += 1
        else:
            grid = draft.grid(dict.fromkeys(draft.terrain_counts(), FALLBACK))
            assert len(grid.terrain) == len(draft.words)
            again = read_map(exports.as_csv(grid))
            assert again.grid({word: again.known(word) for word in again.terrain_counts()}) == grid
    assert refused
