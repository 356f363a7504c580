"""Pages that are left open in a real browser while somebody else acts."""

from playwright.sync_api import expect

from club.viewer import SYSTEM
from realm.map.painting import blank
from realm.rules.docket import ReportResult
from realm.rules.grid import Stagger
from realm.rules.records import Outcome
from realm.services.map_changes import adopt, current_map

REALM = """
    map: h h h h
    countries: {Avalon: {land: [A1, B1]}, Borea: {land: [D1, C1]}}
    steps: [{declare_war: {by: Avalon, at: C1}}]
"""


def test_a_live_quote_and_a_preview_of_the_close_are_held_to(visit, realm_case, marshall):
    scene = realm_case(REALM)
    form = visit(scene.liaisons["Avalon"], f"/realm/countries/{scene.id('Avalon')}/build/")
    form.get_by_label("What").select_option("tower")
    form.get_by_label("Hex", exact=True).fill("B1")
    expect(form.locator("#quote")).to_contain_text("Tower at B1")
    with form.expect_response(lambda response: "at=B1" in response.url):  # The last quote.
        form.get_by_label("Hex", exact=True).blur()
    scene.then("[{lock: {}}]")
    form.get_by_role("button", name="Declare it").click()
    expect(form.get_by_role("alert")).to_contain_text("is now “campaign event 2")
    assert not scene.realm.works
    form.get_by_role("button", name="Declare it").click()
    expect(form.get_by_role("status")).to_contain_text("12,500 stones paid")

    def report(winner):
        scene.run(ReportResult(at="C1", outcome=Outcome(bouts=(scene.id(winner),) * 2)))

    report("Borea")
    desk = visit(marshall, "/realm/desk/")
    desk.on("dialog", lambda dialog: dialog.accept())
    expect(desk.locator("#close")).to_contain_text("If you close now")
    report("Avalon")
    desk.get_by_role("button", name="Close the event").click()
    expect(desk.get_by_role("alert")).to_contain_text("is now “Avalon won 2–0”")
    desk.get_by_role("button", name="Confirm").click()
    expect(desk.get_by_role("status")).to_contain_text("was closed")
    assert scene.realm.owner("C1") == scene.id("Avalon")


def test_two_painters_keep_each_others_work_and_are_shown_a_clash(visit, marshall):
    adopt(blank(12, 12, Stagger.EVEN_COLUMNS), SYSTEM)
    one, other = (visit(marshall, "/realm/map/paint/") for _ in "12")

    def paint(page, what, at):
        page.get_by_label(what).check()
        if what == "Hex name":
            page.get_by_label("Name to give").fill("Mill")
        page.get_by_label("or paint hex").fill(at)
        page.keyboard.press("Enter")

    def save(page):
        page.get_by_role("button", name="Save the map").click()

    paint(one, "Hex name", "B2")
    paint(one, "Hills", "C3")
    save(one)
    expect(one.get_by_text("The Realm Map is saved")).to_be_visible()
    paint(other, "Forest", "B2")
    paint(other, "Forest", "C3")
    save(other)
    expect(other.get_by_role("alert")).to_contain_text(
        "Terrain of C3: was “sea”, and is now “hills”"
    )
    save(other)
    expect(other.get_by_text("The Realm Map is saved")).to_be_visible()
    grid = current_map()
    assert (grid.terrain["B2"], grid.terrain["C3"], grid.labels) == (
        "forest",
        "forest",
        {"B2": "Mill"},
    )
