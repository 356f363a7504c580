"""The land settings on a phone."""

from playwright.sync_api import expect


def test_the_marshall_changes_figures_in_folded_groups(visit, realm_case):
    scene = realm_case("{map: h h, countries: {Avalon: {land: [A1]}}}")
    page = visit(scene.marshall, "/realm/settings/")
    searches = page.locator("summary", has_text="Land Searches")
    searches.click()
    page.get_by_role("group", name="Who may lead").get_by_label("Monk").fill("2")
    page.get_by_label("Size of a basic party").fill("0")
    searches.click()
    page.get_by_label("Who passed it").fill("The Council")
    page.get_by_label("Why").fill("Monks may lead")
    page.get_by_role("button", name="See what it does").click()

    expect(page.get_by_text("greater than or equal to 1")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    page.get_by_label("Size of a basic party").fill("4")
    page.get_by_role("button", name="See what it does").click()
    page.get_by_role("button", name="Pass the amendment").click()

    expect(page.get_by_text("a Monk of rank 2 or more").first).to_be_visible()
    assert (scene.realm.settings.basic_party, scene.realm.settings.leader_ranks["monk"]) == (4, 2)
