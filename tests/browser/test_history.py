from playwright.sync_api import expect


def test_the_marshall_corrects_a_battle_and_the_slider_plays_the_new_past(realm_case, visit):
    scene = realm_case("""
        map: h h h h
        countries: {Avalon: {land: [A1]}, Borea: {land: [D1, C1, B1]}}
        steps:
          - declare_war: {by: Avalon, at: B1}
          - event: {results: {B1: Avalon}}
          - press_on: {by: Avalon, at: C1}
          - event: {results: {C1: Avalon}}
    """)
    page = visit(scene.marshall, "/realm/history/")
    expect(page.locator(".gazette-story")).to_contain_text("Avalon took C1")
    page.get_by_role("slider").fill("1")
    expect(page.locator(".gazette-story")).to_contain_text("Avalon took B1")

    page.get_by_role("link", name="Correct it").click()
    page.get_by_role("link", name="Change the result").click()
    for bout in "12":
        page.get_by_role("group", name=f"Who won bout {bout}").get_by_label("Borea").check()
    page.get_by_label("Reason").fill("The sheets were swapped")
    page.get_by_role("button", name="See what would change").click()
    expect(page.locator("#difference")).to_contain_text("57,500")
    page.get_by_role("button", name="Make the correction").click()
    expect(page.get_by_role("status")).to_contain_text("Campaign event 1 was corrected")

    page.goto("/realm/history/1/")
    page.get_by_role("button", name="Play").click()
    expect(page.locator(".dateline")).to_contain_text("No. 2")
    expect(page.locator(".gazette-story")).not_to_contain_text("Avalon took")
