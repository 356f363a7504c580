"""Two officers at work on the map."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from club.viewer import SYSTEM
from realm.map.files import exports
from realm.map.painting import blank
from realm.rules.grid import Stagger
from realm.services.map_changes import adopt, current_map
from tests.realm.terms.pages import CHANGED

SEA = ["sea", "", ""]


@pytest.fixture(autouse=True)
def sea(club, settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path
    adopt(blank(12, 12, Stagger.EVEN_COLUMNS), SYSTEM)


def save(page, **edits):
    originals = json.dumps(dict.fromkeys(edits, SEA))
    return page.press("Save the map", edits=json.dumps(edits), originals=originals)


def test_one_painters_name_survives_anothers_paint(office):
    one, other = office("/realm/map/paint/"), office("/realm/map/paint/")
    save(one, B2=["sea", "", "Mill"])
    assert "is saved" in save(other, B2=["forest", "", ""]).words
    assert (current_map().terrain["B2"], current_map().labels) == ("forest", {"B2": "Mill"})


@pytest.mark.parametrize(
    ("first", "second", "said"),
    [
        (["hills", "", ""], ["forest", "", ""], "Terrain of B2: was “sea”, and is now “hills”"),
        (["sea", "", "Mill"], [None], "Name of Mill (B2): was nothing, and is now “Mill”"),
        ([None], ["sea", "", "Mill"], "Terrain of B2: was “sea”, and is now nothing"),
    ],
)
def test_a_clash_between_painters_is_shown_and_can_be_overruled(office, first, second, said):
    one, other = office("/realm/map/paint/"), office("/realm/map/paint/")
    save(one, B2=first)
    before = current_map()
    told = save(other, B2=second)
    assert said in told.words and current_map() == before
    save(told, B2=second)
    assert current_map().terrain.get("B2") == second[0]
    assert CHANGED not in save(one, B2=first).words  # A late second tap.
    assert current_map().terrain.get("B2") == second[0]


@pytest.mark.parametrize("way", ["generated", "imported", "painted afresh"])
def test_a_whole_map_does_not_replace_one_that_was_changed_meanwhile(office, way):
    page, button = office("/realm/map/generate/?columns=13&rows=13&seed=1"), "Use this map"
    if way == "imported":
        file = SimpleUploadedFile("map.csv", exports.as_csv(blank(13, 13, Stagger.EVEN_COLUMNS)))
        page = office(page.client.post("/realm/map/source/", {"file": file}).url)
    elif way == "painted afresh":
        page = office("/realm/map/paint/?columns=13&rows=13&stagger=odd_rows")
        button = "Save the map"
    save(office("/realm/map/paint/"), B2=["sea", "", "Mill"])
    told = page.press(button)
    assert "The map that this replaces" in told.words and current_map().labels == {"B2": "Mill"}
    told.press(button)
    assert len(current_map().terrain) == 169
