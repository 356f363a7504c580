import io
from collections import Counter

import pytest
from PIL import Image
from playwright.sync_api import expect

from club.viewer import SYSTEM
from realm.map.painting import blank
from realm.rules.grid import HARCHAON_HILL, Stagger
from realm.services.map_changes import adopt, current_map

ON_SCREEN = """async (hex) => {
  const sheet = document.querySelector(".map-sheet");
  const script = document.querySelector("script[src$='painter.js']").src;
  const { Layout } = await import(new URL("../map/geometry.js", script));
  const centre = new DOMPoint(...new Layout(sheet.dataset.stagger).centre(hex));
  const { x, y } = centre.matrixTransform(sheet.getScreenCTM());
  return [x, y];
}"""


@pytest.fixture(autouse=True)
def uploads(settings, tmp_path):
    settings.MEDIA_ROOT = tmp_path


def test_the_marshall_imports_a_text_mapper_file_and_marks_harchaon_hill(visit, marshall, shared):
    page = visit(marshall, "/realm/map/source/")
    drawing = {"name": "map.svg", "mimeType": "image/svg+xml", "buffer": b"<svg/>"}
    page.get_by_label("Map file").set_input_files(drawing)
    page.get_by_role("button", name="Preview it").click()
    expect(page.locator("#upload .errorlist")).to_be_visible()

    page.get_by_label("Map file").set_input_files(shared / "maps/textmapper-forgotten-depths.txt")
    page.get_by_role("button", name="Preview it").click()
    expect(page.get_by_text("Read 80 hexes")).to_be_visible()
    expect(page.get_by_label("jungle")).to_have_value("forest")
    before = page.locator("#coast").get_attribute("d")
    page.get_by_label("fin", exact=True).select_option("sea")
    expect(page.locator("#coast")).not_to_have_attribute("d", before)
    assert not current_map().terrain
    page.get_by_role("button", name="Use this map").click()

    page.get_by_role("link", name="Mark the region").click()
    page.get_by_label("Fill").check()
    page.get_by_label("or paint hex").fill("0203")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Save the map").click()
    expect(page.get_by_text("The Realm Map is saved")).to_be_visible()
    grid = current_map()
    assert (len(grid.terrain), grid.terrain["G4"], grid.terrain["A5"]) == (80, "sea", "forest")
    assert grid.labels["H2"] == "Kastan-ür"
    assert grid.regions == {"B3": HARCHAON_HILL, "C3": HARCHAON_HILL}


def test_a_refused_save_keeps_the_painting_and_its_history(visit, marshall):
    adopt(blank(12, 12, Stagger.EVEN_COLUMNS), SYSTEM)
    page = visit(marshall, "/realm/map/paint/")
    for paint, tool in (("Forest", "Brush"), ("No hex", "Fill"), ("No hex", "Brush")):
        page.get_by_label(paint).check()
        page.get_by_label(tool).check()
        page.get_by_label("or paint hex").fill("A1" if tool == "Brush" else "C5")
        page.keyboard.press("Enter")
    page.get_by_role("button", name="Save the map").click()
    expect(page.get_by_role("alert")).to_contain_text("The map has no hexes")
    page.get_by_role("button", name="Undo").click()
    page.get_by_role("button", name="Save the map").click()
    expect(page.get_by_text("The Realm Map is saved")).to_be_visible()
    assert current_map().terrain == {"A1": "forest"}


def test_the_marshall_paints_undoes_traces_grows_and_saves(visit, marshall):
    adopt(blank(12, 12, Stagger.ODD_ROWS), SYSTEM)
    page = visit(marshall, "/realm/map/paint/", has_touch=True)
    status = page.locator("#status")
    expect(status).to_have_text("A1 to L12. No changes yet.")

    def spot(at):
        return page.evaluate(ON_SCREEN, at)

    page.get_by_label("Forest").check()
    page.mouse.move(*spot("B2"))
    page.mouse.down()
    page.mouse.move(*spot("F2"))
    page.mouse.up()
    expect(status).to_contain_text("5 hexes changed")
    page.get_by_label("Mountains").check()
    page.get_by_label("Wide").check()
    page.touchscreen.tap(*spot("E8"))
    expect(status).to_contain_text("12 hexes changed")
    page.get_by_role("button", name="Undo").click()
    expect(status).to_contain_text("5 hexes changed")

    page.get_by_label("Hills").check()
    page.get_by_label("Fill").check()
    page.locator(".map-window").focus()
    for key in ("ArrowUp", "Enter", "Control+z", "Control+Shift+z"):
        page.keyboard.press(key)
    expect(status).to_contain_text("144 hexes changed")
    page.get_by_label("Hex name").check()
    page.get_by_label("Name to give").fill("<b>Mill</b>")
    page.touchscreen.tap(*spot("C2"))

    picture = io.BytesIO()
    Image.new("RGB", (40, 30), "red").save(picture, "PNG")
    page.get_by_text("Trace over a picture").click()
    page.get_by_label("Picture of the old map").set_input_files(
        {"name": "old.png", "mimeType": "image/png", "buffer": picture.getvalue()}
    )
    page.get_by_label("Width").fill("10")
    expect(page.locator(".map-sheet image")).to_have_attribute("width", "700")

    page.get_by_text("Grow the map").click()
    for edge in ("West", "North", "East"):
        page.get_by_role("button", name=edge).click()
    page.get_by_role("button", name="Undo").click()
    expect(status).to_contain_text("W-A0 to L12")
    page.get_by_role("button", name="Save the map").click()
    expect(page.get_by_text("The Realm Map is saved")).to_be_visible()

    grid = current_map()
    assert Counter(grid.terrain.values()) == {"hills": 139, "forest": 5, "sea": 25}
    assert {grid.terrain[at] for at in ("B2", "C2", "D2", "E2", "F2")} == {"forest"}
    assert (grid.terrain["W-A0"], grid.labels) == ("sea", {"C2": "<b>Mill</b>"})
