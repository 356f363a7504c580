"""Small maps in each format, written by the tests themselves."""

import base64
import gzip
import json
import struct
import zlib

import zstandard

from club.spreadsheets import to_xlsx

PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstandard.compress}
TILES = [1, 2, 0, 0xF0000003, 1, 2]

TEXT_MAPPER = b'0101 forest "Old Wood"\n0102 sea\n0201 fin keep\n0202 jungle\n0101-0202 river\n'
ROWS = b"Hex,Terrain,Name\nA1,forest,Old Wood\nA2,sea,\nB1,Cliffs/Hills,\nB2,forest,\n"
CELLS = b",A,B,C\n1,forest,sea,sea\n2,forest,,hills\n"
WORKBOOK = to_xlsx({"Map": [["Hex", "Terrain"], [101, "forest"], [102, "sea"]]})


def packed(tiles, compression=""):
    plain = struct.pack(f"<{len(tiles)}I", *tiles)
    return base64.b64encode(PACKERS[compression](plain)).decode()


def layer(data, attributes='encoding="csv"', size='width="3" height="2"'):
    return f'<layer name="Ground" {size}><data {attributes}>{data}</data></layer>'


def tmx(*layers, orientation="hexagonal", axis="x", index="odd"):
    return (
        f'<?xml version="1.0"?><map orientation="{orientation}" staggeraxis="{axis}" '
        f'staggerindex="{index}">{"".join(layers)}</map>'
    ).encode()


def tiled_json(**layer):
    layers = [{"name": "Ground", "width": 3, "height": 2, **layer}]
    return json.dumps({"orientation": "hexagonal", "layers": layers}).encode()


def worldographer_xml(orientation="COLUMNS", wide=2):
    def feature(name, secret, y):
        return (
            f'<feature isGMOnly="{secret}"><location viewLevel="WORLD" x="375" y="{y}"/>'
            f"<label><location/>{name}</label></feature>"
        )

    return (
        f"<?xml version='1.1' encoding='utf-16'?><map hexOrientation='{orientation}'>"
        "<terrainmap>Blank\t7\tFlat Farmland\t0</terrainmap>"
        f"<tiles viewLevel='WORLD' tilesWide='{wide}' tilesHigh='2'>"
        "<tilerow>\n0\t1\t0\t0\t0\tZ\n0\t1\t0\t0\t0\tZ\t1,1,1,1\n</tilerow>"
        "<tilerow>\n7\t1\t0\t0\t1\t2\t3\t4\t5\t6\t7\n0\t1\t0\t0\t1\t2\t3\t4\t5\t6\t7\t1,1,1,1\n"
        f"</tilerow></tiles><features>{feature('Mill&#x1;', 'false', 600)}"
        f"{feature('Lair', 'true', 300)}</features></map>"
    )


def worldographer(**options):
    return gzip.compress(worldographer_xml(**options).encode("utf-16"), mtime=0)
