from dataclasses import replace

from playwright.sync_api import expect

from club.viewer import SYSTEM
from realm.map.painting import blank
from realm.rules.grid import Stagger, Terrain
from realm.services.map_changes import adopt, current_map

DRAFTS = "Object.keys(localStorage).filter((name) => name.startsWith('draft'))"


def test_an_unsaved_painting_comes_back_without_covering_a_later_change(visit, marshall):
    grid = blank(6, 6, Stagger.EVEN_COLUMNS)
    adopt(grid, SYSTEM)
    closed = visit(marshall, "/realm/map/paint/")
    closed.get_by_label("Forest").check()
    for at in ("B2", "C3"):
        closed.get_by_label("or paint hex").fill(at)
        closed.keyboard.press("Enter")
    closed.wait_for_function(f"() => localStorage.getItem({DRAFTS}[0])?.includes('C3')")
    closed.close()
    adopt(replace(grid, terrain={**grid.terrain, "C3": Terrain.MOUNTAINS}), SYSTEM)

    page = closed.context.new_page()
    page.goto("/realm/map/paint/")
    expect(page.locator("#status")).to_contain_text("is back. Undo discards it. 1 hex was left")
    page.get_by_role("button", name="Save the map").click()
    expect(page.get_by_text("The Realm Map is saved")).to_be_visible()
    assert [current_map().terrain[at] for at in ("B2", "C3")] == ["forest", "mountains"]
    assert page.evaluate(DRAFTS) == []
