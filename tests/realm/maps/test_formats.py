import pytest

from club.spreadsheets import to_xlsx
from realm.map.files import exports, read_map
from realm.map.files.meanings import Meaning, guess
from realm.rules.grid import HARCHAON_HILL, Grid, Stagger, Terrain, hex_name
from tests.realm.maps import samples
from tests.realm.maps.samples import PACKERS, TILES, layer, packed, tiled_json, tmx

CSV = ",".join(map(str, TILES))


def words(data):
    draft = read_map(data.encode() if isinstance(data, str) else data)
    return {hex_name(*place): word for place, word in draft.words.items()}


TILED = {
    "csv": tmx(layer(CSV)),
    "xml": tmx(layer("".join(f'<tile gid="{t}"/>' if t else "<tile/>" for t in TILES), "")),
    "json": tiled_json(data=TILES),
    "json chunks": tiled_json(
        chunks=[
            {"x": 0, "y": y, "width": 3, "height": 1, "data": TILES[3 * y : 3 * y + 3]}
            for y in (0, 1)
        ]
    ),
    "group over a layer, under a hidden one": tmx(
        layer("9,2,0,9,0,0"),
        f"<group>{layer('1,0,0,3,1,2')}</group>",
        f'<group visible="0">{layer("7,7,7,7,7,7")}</group>',
    ),
    **{
        f"tmx {how}": tmx(layer(packed(TILES, how), f'encoding="base64" compression="{how}"'))
        for how in PACKERS
    },
    **{
        f"json {how}": tiled_json(data=packed(TILES, how), encoding="base64", compression=how)
        for how in PACKERS
    },
}


@pytest.mark.parametrize("form", TILED)
def test_every_tiled_encoding_gives_the_same_hexes(form):
    assert words(TILED[form]) == {"A1": "1", "B1": "2", "A2": "3", "B2": "1", "C2": "2"}


def test_a_tileset_inside_the_file_names_its_tiles():
    tiles = '<tile id="0" class="Sea"/><tile id="1"><image source="art/dark_woods.png"/></tile>'
    draft = read_map(tmx(f'<tileset firstgid="1">{tiles}</tileset>', layer(CSV)))
    assert (draft.known("1"), draft.known("2"), draft.guess("2")) == ("sea", None, "forest")


def test_text_mapper_is_read_in_all_its_forms():
    text = """# A comment, with a comma
        0101 light-green forest “Old Wood” 30
        -01-02 ocean
        03.05 hill note="x" name="Tor"
        100.101 green house
        040400 Hill "far" translate(1,2)
        040401 cave
        0101 tower "Second"
        0204-0405 river "Wet, wide"
        -01.02--01.03 road
        river path attributes stroke="#fff"
        include https://example.org/more.txt"""
    assert words(text) == {
        "A1": "forest",
        "W-B-2": "ocean",
        "C5": "hill",
        "CV101": "green",
        "D4": "hill",
    }
    draft = read_map(text.encode())
    assert draft.labels == {(1, 1): "Old Wood", (3, 5): "Tor"}
    assert draft.notes == [
        "Left out 1 level below the first.",
        "Left out 2 paths, such as rivers and roads.",
    ]


def test_worldographer_is_read_by_column_through_its_terrain_map_and_keeps_its_secrets():
    farm = "Flat Farmland"
    assert words(samples.worldographer()) == {"A1": farm, "A2": farm, "B1": "Blank", "B2": farm}
    assert read_map(samples.worldographer()).labels == {(2, 2): "Mill"}
    assert read_map(samples.worldographer(orientation="ROWS")).stagger is Stagger.EVEN_ROWS


@pytest.mark.parametrize(
    "data",
    [
        "Hex,Terrain\nC5,Sea\nd10,Cliffs/Hills\nC10,sea\nE1,\n",
        "2026 campaign map\n\nNotes;HEX #;Terrain type\nx;305;Sea\n;410;Cliffs/Hills\n;0310;SEA",
        "Hex\tTerrain\n3.05\tSea\n4.1\tCliffs/Hills\n3.1\tSea",
        "Hex,Terrain\n3005,Sea\n004010,Cliffs/Hills\n3010,Sea",
        "Hex,Terrain\nC-5,Sea\nD-10,Cliffs/Hills\nC-10,Sea",
        "Row,Column,Terrain\n5,C,Sea\n10,4,Cliffs/Hills\n10,3,Sea",
        "0305\tSea\n0410\tCliffs/Hills\n0310\tSea",
        "3,5,Sea\n4,10,Cliffs/Hills\n3,10,Sea",
        "Our map\n,C,D\n5,Sea,\n10,sea,Cliffs/Hills",
        "y/x;3;4\n5;Sea;\n\n10;sea;Cliffs/Hills",
        to_xlsx(
            {
                "Key": [["Sea", "blue"]],
                "Map": [["Hex", "Terrain"], [305, "Sea"], [410, "Cliffs/Hills"], [310, "Sea"]],
            }
        ),
    ],
    ids=lambda data: "",
)
def test_a_spreadsheet_is_read_however_it_is_laid_out(data):
    assert words(data) == {"C5": "Sea", "D10": "Cliffs/Hills", "C10": "Sea"}


def test_cells_with_no_headings_start_at_a1_under_any_title():
    assert words("The Realm\n\nf,s,s\nf,,h\n") == {
        "A1": "f",
        "B1": "s",
        "C1": "s",
        "A2": "f",
        "C2": "h",
    }
    assert read_map(samples.CELLS).stagger is None


def test_cells_that_are_codes_are_not_taken_for_hexes_and_a_closed_gap_is_mentioned():
    draft = read_map(b"101,101\n\n205,101\n")
    assert draft.words == {(1, 1): "101", (2, 1): "101", (1, 2): "205", (2, 2): "101"}
    assert draft.notes == ["Closed up 1 empty row."]


@pytest.mark.parametrize(
    ("word", "meaning"),
    [
        *[("Hills Forest Mixed", "forest"), ("Cliffs/Hills", "mountains"), ("Water Sea", "sea")],
        *[("wetland", "wasteland"), ("Coastal plain", "hills"), ("fin", None), ("14", None)],
    ],
)
def test_a_terrain_is_guessed_from_its_name(word, meaning):
    assert guess(word) == meaning


def test_a_meaning_can_mark_harchaon_hill_or_leave_hexes_off():
    meant = {"forest": Meaning.HARCHAON_HILL, "sea": Meaning.NOTHING, "hills": Meaning.HILLS}
    assert read_map(samples.CELLS).grid(meant, Stagger.ODD_ROWS) == Grid(
        {"A1": Terrain.WASTELAND, "A2": Terrain.WASTELAND, "C2": Terrain.HILLS},
        Stagger.ODD_ROWS,
        {"A1": HARCHAON_HILL, "A2": HARCHAON_HILL},
    )


@pytest.mark.parametrize("export", [exports.as_csv, exports.as_tiled_json])
@pytest.mark.parametrize("stagger", Stagger)
@pytest.mark.parametrize("first", [(1, 1), (-2, 0), (2, -7)])
def test_an_export_imports_again_unchanged(export, stagger, first):
    hexes = [hex_name(first[0] + x, first[1] + y) for x in range(4) for y in range(4) if x != y + 1]
    grid = Grid(
        terrain={at: list(Terrain)[index % 5] for index, at in enumerate(hexes)},
        stagger=stagger,
        regions={at: HARCHAON_HILL if at in hexes[:2] else "Øst; -vik" for at in hexes[:7]},
        labels={at: f'=SUM("{at}", <b>)' for at in hexes[3:]},
    )
    draft = read_map(export(grid))
    assert draft.grid({word: draft.known(word) for word in draft.terrain_counts()}) == grid


@pytest.mark.parametrize("first", [1, 99, 100])
def test_six_digits_are_a_column_and_a_row_where_that_makes_a_map(first):
    places = [(first + x, first + y) for x in range(3) for y in range(3)]
    draft = read_map("".join(f"{c:03}{r:03} sea\n" for c, r in places).encode())
    assert list(draft.words) == places


def test_six_digits_end_in_a_level_where_that_makes_a_map():
    lines = [f"0{c}0{r}0{level} sea" for c in (1, 2) for r in (1, 2) for level in (0, 1)]
    assert list(words("\n".join(lines))) == ["A1", "A2", "B1", "B2"]


@pytest.mark.parametrize(
    "data",
    [
        "Realm\nF,S,S,,Ask Bob\nF,S,H\n\nLast updated in May",
        "F,S,S,,F = forest\nF,S,H,,S = sea",
        ",A,B,C\n1,F,S,S\n2,F,S,H\n\nKey\nF,forest\nS,sea",
    ],
)
def test_notes_that_stand_apart_from_the_cells_are_left_out_and_mentioned(data):
    assert list(words(data).values()) == list("FSSFSH")
    assert read_map(data.encode()).notes[0].startswith("Left out")


def test_an_island_beyond_an_empty_column_is_not_a_note():
    assert words("sea,sea,,forest\nsea,sea,,sea") == dict.fromkeys(
        ["A1", "B1", "A2", "B2", "D2"], "sea"
    ) | {"D1": "forest"}
