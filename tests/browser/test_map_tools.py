from django.urls import reverse
from playwright.sync_api import expect

from realm.services.map_changes import current_map


def test_the_painter_shows_the_realm_and_warns_before_cutting_a_route(visit, marshall, realm_case):
    realm_case("""
        map: h h h h h h
        countries: {Avalon: {land: [A1]}, Borea: {land: [E1]}}
        steps: [{declare_war: {by: Avalon, at: E1}}]
    """)
    page = visit(marshall, "/realm/map/paint/")
    expect(page.locator("#features")).to_contain_text("Avalon")
    page.get_by_label("Hex name").check()
    page.get_by_label("Name to give").fill("Mill")
    page.get_by_label("or paint hex").fill("B1")
    page.keyboard.press("Enter")
    page.get_by_label("Name to give").fill("Ford")
    page.keyboard.press("Enter")
    page.get_by_role("radio", name="Sea").check()
    page.get_by_label("or paint hex").fill("C1")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Save the map").click()
    expect(page.get_by_role("alert")).to_contain_text("route cut at C1")
    page.get_by_label("Go ahead anyway").check()
    page.get_by_role("button", name="Save the map").click()
    expect(page.get_by_text("The Realm Map is saved")).to_be_visible()
    assert (current_map().terrain["C1"], current_map().labels) == ("sea", {"B1": "Mill"})

    page = visit(marshall, reverse("moving_in_paint"))
    page.get_by_text("The hexes, as text").click()
    page.get_by_label("Capitol").fill("F1")
    page.get_by_label("Mine").fill("D1")
    expect(page.locator(".mark-captions text")).to_have_text(["Capitol", "Mine"])
