"""A liaison makes a plan on a phone, and files it."""

from playwright.sync_api import expect

from tests.browser.maps import on_screen
from tests.realm.country.pages import COAST


def test_a_liaison_plans_on_the_map_and_files_the_plan(visit, realm_case):
    scene = realm_case(COAST + "steps: []")
    page = visit(scene.liaisons["Avalon"], f"/realm/countries/{scene.id('Avalon')}/")

    def add(at, option):
        page.get_by_label("Show the whole map").click()
        page.wait_for_function("() => !document.getAnimations().length")
        page.mouse.click(*on_screen(page, at))
        page.locator("#hex-steps").get_by_role("link", name=option).first.click()
        expect(page.get_by_text("Nothing is declared or paid")).to_be_visible()
        page.get_by_role("button", name="Add to the plan").click()

    page.get_by_role("link", name="Plans").click()
    page.get_by_label("Name").fill("Go east")
    page.get_by_role("button", name="Start it").click()
    add("C1", "Search this hex")
    page.get_by_label("The event after").click()
    add("C1", "Village")
    page.get_by_label("The event before").click()
    page.get_by_role("button", name="We lose").click()
    expect(page.get_by_text("The first step that would be refused")).to_contain_text("Village")
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert not scene.realm.parties

    page.get_by_role("link", name="Declare the next steps").click()
    page.get_by_role("button", name="Declare this step").click()
    expect(page.get_by_text("The steps are declared or queued")).to_be_visible()
    assert [party.target for party in scene.realm.parties.values()] == ["C1"]
