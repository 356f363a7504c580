import html
import io
import json
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import Image

from club.models import JournalEntry
from club.viewer import SYSTEM
from realm.map.files import read_map
from realm.map.generator import generate
from realm.models import MapVersion
from realm.rules.founding import Found
from realm.rules.grid import Grid, Stagger, Terrain, hex_name
from realm.services import commands
from realm.services.map_changes import adopt, current_map
from tests.factories import CountryFactory, UserFactory
from tests.realm.maps import samples

SOURCE, PAINT, PICTURE = "/realm/map/source/", "/realm/map/paint/", "/realm/map/paint/picture/"


@pytest.fixture
def office(client_for, marshall):
    return client_for(marshall)


@pytest.fixture
def settled(club):
    """A map of five by five, with a country round C3."""
    grid = Grid({hex_name(c, r): Terrain.HILLS for c in range(1, 6) for r in range(1, 6)})
    adopt(grid, SYSTEM)
    land = tuple(sorted(grid.terrain, key=lambda at: grid.distance(at, "C3"))[:13])
    country = CountryFactory()
    commands.execute(Found(country=country.pk, name=country.name, land=land), SYSTEM)
    return country


def upload(client, data, url=SOURCE):
    return client.post(url, {"file": SimpleUploadedFile("map", data)})


def png():
    out = io.BytesIO()
    Image.new("RGBA", (5000, 10)).save(out, "PNG")
    return out.getvalue()


def test_the_generated_map_that_was_shown_is_used_and_a_double_tap_acts_once(office):
    page = office.get(reverse("realm:map_generate"), {"columns": 14, "rows": 12})
    assert not current_map().terrain
    action = html.unescape(re.search(r'action="(\?[^"]+)"', page.text)[1])
    for _ in range(2):
        assert office.post(reverse("realm:map_generate") + action, {"once": "k"}).url == SOURCE
    assert current_map() == generate(page.context["generate_form"].cleaned_data["seed"], 14, 12)
    assert JournalEntry.objects.filter(kind="realm.set_map").count() == 1


def test_another_map_keeps_the_size_and_drops_the_seed(office):
    page = office.get(reverse("realm:map_generate"), {"columns": 14, "rows": 12, "seed": "elm"})
    assert 'href="?columns=14&amp;rows=12">Show another' in page.text


@pytest.mark.parametrize("url", ["/realm/map/generate/", PAINT])
def test_a_size_out_of_range_is_explained(office, url):
    assert "less than or equal to 250" in office.get(url, {"columns": 10**20, "rows": 12}).text


def test_an_import_waits_for_the_stagger_that_its_file_does_not_state(office):
    url = upload(office, samples.ROWS).url
    form = office.get(url).context["form"]
    assert [(field.label, field.initial) for field in form.questions] == [
        ("Cliffs/Hills", "mountains"),
        ("forest", "forest"),
        ("sea", "sea"),
    ]
    answers = {"terrain_0": "harchaon_hill", "terrain_1": "forest", "terrain_2": "nothing"}
    assert list(office.post(url, answers).context["form"].errors) == ["stagger"]
    answers["stagger"] = "odd_rows"
    assert 'data-stagger="odd_rows"' in office.post(url, answers | {"redraw": "yes"}).text
    assert not current_map().terrain
    office.post(url, answers)
    assert current_map() == Grid(
        {"A1": Terrain.FOREST, "B1": Terrain.WASTELAND, "B2": Terrain.FOREST},
        Stagger.ODD_ROWS,
        regions={"B1": "Harchaon Hill"},
    )


def test_a_files_words_stay_text_in_the_preview(office):
    url = upload(office, b"Hex,Terrain,Name,Region\nA1,<i>x</i>,<i>y</i>,<i>z</i>").url
    assert "<i>" not in office.get(url).text.lower()


def test_a_bad_upload_is_explained_and_old_uploads_are_dropped(office, uploads):
    assert "not hexagonal" in upload(office, samples.tmx(orientation="orthogonal")).text
    urls = [upload(office, b"010%d sea" % row).url for row in range(5)]
    assert len(list(uploads.rglob("*.draft"))) == 3
    assert [office.get(url).status_code for url in (urls[0], urls[-1])] == [302, 200]


def test_a_new_map_is_painted_from_open_sea(office):
    assert office.get(PAINT).url == SOURCE
    edits = {"A1": ["forest", "harchaon hill", " Old\0Wood "], "A2": [None]}
    office.post(f"{PAINT}?columns=12&rows=13&stagger=odd_columns", {"edits": json.dumps(edits)})
    grid = current_map()
    assert (len(grid.terrain), grid.stagger, grid.terrain["A1"]) == (155, "odd_columns", "forest")
    assert (grid.regions, grid.labels) == ({"A1": "Harchaon Hill"}, {"A1": "Old Wood"})


@pytest.mark.parametrize(
    ("edits", "cause"),
    [
        ('{"C3": ["sea"]}', "would drown owned land at C3"),
        ('{"C3": [null]}', "would drown owned land at C3"),
        ('{"W-A1": ["sea"]}', "Say who approved"),
        ('{"ZZZ999": ["sea"]}', "stray hex"),
        ('{"A1": ["lava"]}', "did not arrive whole"),
        ('{"here": ["sea"]}', "did not arrive whole"),
        ("[", "did not arrive whole"),
    ],
)
def test_a_refused_edit_gives_its_cause_and_stores_nothing(office, settled, edits, cause):
    assert cause in office.post(PAINT, {"edits": edits}, headers={"HX-Request": "true"}).text
    assert MapVersion.objects.count() == 1


def test_an_approved_growth_keeps_every_name(office, settled):
    before = current_map()
    office.post(PAINT, {"edits": '{"W-A0": ["sea"]}', "approval": "The May meeting"})
    assert current_map().terrain == before.terrain | {"W-A0": "sea"}


def test_the_exports_are_downloads_of_the_map(office, settled):
    def download(name):
        return office.get(reverse("realm:map_export", args=[name]))

    for name in ("realm-map.csv", "realm-map.json"):
        assert download(name)["Content-Disposition"] == f'attachment; filename="{name}"'
        assert len(read_map(download(name).content).words) == 25
    tileset = download("realm-map.json").json()["tilesets"][0]
    tiles = Image.open(io.BytesIO(download(tileset["image"]).content))
    assert tiles.size == (tileset["imagewidth"], tileset["imageheight"])
    assert download("other.csv").status_code == 404


def test_a_picture_is_shrunk_kept_and_removed(office):
    assert "not a whole PNG" in upload(office, b"<svg/>", PICTURE).json()["error"]
    assert "not a whole PNG" in upload(office, png()[:60], PICTURE).json()["error"]
    assert upload(office, png(), PICTURE).status_code == 204
    kept = Image.open(io.BytesIO(office.get(PICTURE).getvalue()))
    assert (kept.format, kept.width) == ("JPEG", 4096)
    office.post(PICTURE, {"remove": "yes"})
    assert office.get(PICTURE).status_code == 404


def test_only_officers_reach_these_pages(office, client_for, settled):
    upload(office, png(), PICTURE)
    urls = [SOURCE, PAINT, PICTURE, "/realm/map/generate/", "/realm/map/export/realm-map.csv"]
    liaison, visitor = client_for(UserFactory(liaison_for=settled)), client_for(None)
    for url in [*urls, upload(office, samples.ROWS).url]:
        assert (liaison.get(url).status_code, visitor.get(url).status_code) == (403, 302)


@pytest.mark.parametrize("painted", ['["hills"]', "[null]"])
def test_an_edit_that_would_strand_a_ship_is_refused_with_its_hex(office, realm_case, painted):
    realm_case("{map: h ~ ~, countries: {Avalon: {land: [A1]}}, ships: {B1: Avalon frigate}}")
    page = office.post(PAINT, {"edits": f'{{"B1": {painted}}}'}, headers={"HX-Request": "true"})
    assert "would strand a ship at B1" in page.text
    assert current_map().is_sea("B1")
