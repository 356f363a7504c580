"""What an import takes for the map, what it says that it took, and how that is changed."""

import json
from itertools import combinations
from pathlib import Path
from string import ascii_uppercase

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError

from club.spreadsheets import to_xlsx
from realm.map.files import read_map
from realm.map.files.choices import ReadingChoices
from realm.rules.grid import Stagger
from realm.services.map_changes import current_map
from tests.realm.maps.samples import layer, tmx, worldographer

FILES = Path(__file__).parent / "files"
OVERLAY = (FILES / "map-overlay-layer.tmx").read_bytes()
GERMAN = b"Feld,Art,Land\n0101,Wald,Nord\n0102,Wald,Nord\n0201,Wald,Nord\n0202,Meer,Nord"
TWO_MAPS = to_xlsx(
    {"Old": [["Hex", "Terrain"], ["A1", "sea"]], "New": [["Terrain", "Hex"], ["hills", "B2"]]}
)


@pytest.fixture
def dry_run(import_map):
    def run(data, *flags):
        out, err = import_map(data, "--dry-run", "--json", *flags)
        return json.loads(out), err

    return run


@pytest.mark.parametrize(
    ("name", "pairs", "terrain", "warning"),
    [
        ("map-serial-id.csv", 5, {"forest": 2, "hills": 1, "sea": 1}, "Left out 1 column: “id”"),
        ("textmapper-horizontal.txt", 2, {"forest": 1, "hills": 1, "sea": 1}, "even_rows"),
        ("map-overlay-layer.tmx", 9, {"9": 3, "1": 1, "2": 1, "3": 1}, "“Roads” covers"),
        ("map-tiled-csv-export.csv", 9, {"1": 2, "2": 3, "3": 2}, "Left out 2 cells of -1"),
        ("map-hex-key.csv", 3, {"forest": 1, "hills": 1, "sea": 1}, "Took “hex_key” for Hex"),
        ("map-control-in-notes.csv", 1, {"forest": 1, "sea": 1}, "Left out 1 column: “Notes”"),
        ("libreoffice.xlsx", 5, {"forest": 2, "hills": 1, "sea": 1}, "and not “Key”"),
    ],
)
def test_a_file_gives_its_hexes_and_a_warning(dry_run, name, pairs, terrain, warning):
    found, err = dry_run((FILES / name).read_bytes())
    assert found == {"hexes": sum(terrain.values()), "adjacent_pairs": pairs, "terrain": terrain}
    assert warning in err


def test_a_libreoffice_workbook_keeps_its_hex_numbers_formulas_and_names():
    draft = read_map((FILES / "libreoffice.xlsx").read_bytes())
    assert draft.words == {(1, 1): "forest", (1, 2): "sea", (2, 1): "hills", (2, 2): "forest"}
    assert draft.labels == {(1, 1): "Old Wood", (2, 1): "Kastan-ür"}


@pytest.mark.parametrize("stagger", Stagger)
def test_axial_coordinates_keep_every_distance(stagger):
    axial = [(q, r) for q in range(-2, 3) for r in range(-2, 3)]
    text = "q,r,terrain\n" + "".join(f"{q},{r},sea\n" for q, r in axial)
    draft = read_map(text.encode(), ReadingChoices(axial_stagger=stagger))
    places = dict(zip(axial, draft.words, strict=True))
    assert (draft.stagger, places[0, 0]) == (stagger, (1, 1))
    for one, other in combinations(axial, 2):
        q, r = one[0] - other[0], one[1] - other[1]
        assert stagger.distance(places[one], places[other]) == max(abs(q), abs(r), abs(q + r))


@pytest.mark.parametrize(
    ("options", "stagger"),
    [
        ("option coordinates-format {X},{Y}", "even_columns"),
        ("# option horizontal", "even_columns"),
        ("option swap-even-odd", "odd_columns"),
        ("option swap-even-odd\noption horizontal", "odd_rows"),
    ],
)
def test_text_mappers_options_set_the_stagger(options, stagger):
    assert read_map(f"{options}\n0101 sea".encode()).stagger == stagger


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("0,1,2,3,4\n-1,-1,-1,-1,-2147483644", "0 1 2 3 4 4"),
        ("-1,5\n0,5\n1,5", "5 0 5 1 5"),
        ("1,2,-1\n3,4,-1", "1 2 3 4"),
        ("sea,-1\nsea,hills", "sea sea hills"),
        ("0,-1,0\n1,7,7\n2,7,8", "7 7 7 8"),
    ],
)
def test_tile_ids_are_told_from_row_and_column_numbers(text, words):
    assert list(read_map(text.encode()).words.values()) == words.split()


@pytest.mark.parametrize(
    "text",
    [
        "F,S,S,,F,forest\nF,S,H,,S,sea\n,,,,H,hills\n,,,,M,mountains\n,,,,W,wasteland",
        "F,S,S,,Key\nF,S,H,,forest,F\n,,,,sea,S\n,,,,hills,H",
        "F,forest,,F,S,S\nS,sea,,F,S,H",
        "F,S,S\nF,S,H\n\nF,forest\nS,sea",
        "F,S,H\nforest,sea,hills\n\nF,S,S\nF,S,H",
    ],
)
def test_a_key_on_any_side_of_the_map_is_not_an_island(text):
    draft = read_map(text.encode())
    assert list(draft.words.values()) == list("FSSFSH")
    assert "Left out a key" in draft.notes[0]


def test_an_island_two_hexes_wide_is_not_a_key():
    assert len(read_map(b"F,S,H,,F,S\nF,S,H,,S,H").words) == 10


@pytest.mark.parametrize("word", ["sea", "7"])
def test_column_letters_such_as_q_r_x_and_y_are_not_taken_for_coordinates(word):
    rows = [["", *ascii_uppercase], *([str(row), *[word] * 26] for row in (1, 2))]
    assert len(read_map("\n".join(map(",".join, rows)).encode()).words) == 52


def test_a_cell_that_looks_like_a_heading_hides_no_row_above_it():
    data = b"Spalte,Zeile,Art,Besucht\n1,1,Wald,\n1,2,Meer,x"
    draft = read_map(data, ReadingChoices(columns={"Column": 1, "Row": 2, "Terrain": 3}))
    assert draft.words == {(1, 1): "Wald", (1, 2): "Meer"}


@pytest.mark.parametrize("spelling", ["NORTH", "North.", "Ｎｏｒｔｈ"])
def test_two_spellings_of_a_region_are_both_named(spelling):
    [note] = read_map(f"Hex,Terrain,Region\nA1,sea,North\nA2,sea,{spelling}".encode()).notes
    assert "“North”" in note and f"“{spelling}”" in note


def test_worldographers_secret_features_are_counted_as_left_out():
    assert read_map(worldographer()).notes == ["Left out 1 feature for the game master only."]


def test_cells_beyond_the_named_columns_are_mentioned():
    notes = read_map(b",A,B,C\n1,F,S,S,ask Bob\n2,F,S,H").notes
    assert "Left out “ask Bob”, outside the map’s named columns." in notes


@pytest.mark.parametrize(
    ("text", "labels"),
    [
        ("Hex,Terrain,Hex name\nC5,sea,The Deep", {(3, 5): "The Deep"}),
        ("Column,Row,Terrain,Hex name\n3,5,sea,The Deep", {(3, 5): "The Deep"}),
        ("Location,Terrain,Hex name\nC5,sea,The Deep", {(3, 5): "The Deep"}),
        ("Terrain,Hex name\nsea,C5", {}),
    ],
)
def test_hex_name_is_the_name_unless_it_is_the_only_column_of_hexes(text, labels):
    draft = read_map(text.encode())
    assert (draft.words, draft.labels) == ({(3, 5): "sea"}, labels)


@pytest.mark.parametrize(
    ("data", "flags", "terrain"),
    [
        (OVERLAY, ["--layer=terrain"], {"1": 2, "2": 2, "3": 2}),
        (OVERLAY, ["--layer=2"], {"9": 3}),
        (tmx(f'<group visible="0">{layer("7,0,0,0,0,0")}</group>'), ["--layer=Ground"], {"7": 1}),
        (GERMAN, ["--column=hex=Feld", "--column=Terrain=B"], {"Wald": 3, "Meer": 1}),
        (b"sea,A1\nsea,A2", ["--column=Hex=B", "--column=Terrain=A"], {"sea": 2}),
        (b"Hex,Terrain,Name\nA1,sea,bog", ["--column=Terrain=Name"], {"bog": 1}),
        (b"Hex,Terrain,Stagger\nA1,sea,wonky", ["--column=Stagger="], {"sea": 1}),
        (b"Wald,Meer\nBerg", ["--layout=cells"], {"Wald": 1, "Meer": 1, "Berg": 1}),
        (TWO_MAPS, ["--sheet=new"], {"hills": 1}),
    ],
    ids=lambda value: " ".join(value) if isinstance(value, list) else "",
)
def test_flags_change_what_is_read(dry_run, data, flags, terrain):
    assert dry_run(data, *flags)[0]["terrain"] == terrain


@pytest.mark.parametrize(
    ("data", "flags", "cause"),
    [
        (GERMAN, [], "not clear from the headings.*--column"),
        (b"Spalte,Zeile,Art\n1,1,Wald\n1,2,Wald\n2,1,Wald\n2,2,Wald", [], "not clear from"),
        (b",A,B\n1,F,S\n,F,S\n7,S,S", [], "Row 3, column A: this row has no number"),
        (b"id,terrain\n1099,sea\n1100,sea", [], "No column is headed Hex"),
        (GERMAN, ["--column=Hex=Nummer"], "no column called “Nummer”"),
        (GERMAN, ["--column=Owner=A"], "takes NAME=COLUMN"),
        (GERMAN, ["--column=Hex=A", "--column=Terrain=A"], "cannot be the same column"),
        (GERMAN, ["--column=Hex=A", "--column=Row=B"], "Choose only one"),
        (OVERLAY, ["--layer=Rivers"], "no layer called “Rivers”. It has “Terrain” and “Roads”"),
        (OVERLAY, ["--sheet=Map"], "only for spreadsheets"),
        (TWO_MAPS, ["--sheet=Map"], "no sheet called “Map”"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unclear_file_or_a_wrong_flag_is_refused_with_the_cause(dry_run, data, flags, cause):
    with pytest.raises(CommandError, match=cause):
        dry_run(data, *flags)


@pytest.fixture
def reread(client_for, marshall):
    """Uploads a file, changes some of the choices that are shown, and returns the new preview."""
    client = client_for(marshall)

    def run(data, **changes):
        file = SimpleUploadedFile("map", data)
        url = client.post("/realm/map/source/", {"file": file}).url
        shown = {field.name: field.initial for field in client.get(url).context["reading"]}
        answers = {f"reading-{name}": value for name, value in (shown | changes).items()}
        return client.post(url, answers | {"reread": "yes"}, follow=True)

    return run


def test_the_preview_lets_a_layer_be_left_out(reread):
    draft = reread(OVERLAY, layers=[0]).context["draft"]
    assert draft.terrain_counts() == {"1": 2, "2": 2, "3": 2}
    assert draft.notes == ["Left out 1 layer: “Roads”."]
    assert "Choose at least one layer." in reread(OVERLAY, layers=[]).text
    assert not current_map().terrain


def test_another_sheet_is_read_by_its_own_headings(reread):
    assert reread(TWO_MAPS, sheet="New").context["draft"].words == {(2, 2): "hills"}


@pytest.mark.parametrize("name", ["map-serial-id.csv", "map-tiled-csv-export.csv"])
def test_reading_again_with_no_change_gives_the_same_map(reread, name):
    data = (FILES / name).read_bytes()
    assert reread(data).context["draft"].words == read_map(data).words


def test_a_wrong_choice_is_explained_and_kept(reread):
    page = reread(GERMAN.replace(b"Land", b"<i>Land"), Hex=3, Terrain=2)
    assert "“Nord” is not a hex" in page.text and "<i>" not in page.text
    assert page.context["reading"]["Hex"].initial == 3
