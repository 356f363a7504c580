from playwright.sync_api import expect


def test_a_link_opens_its_ruling_and_the_marshall_adds_one(club, marshall, visit):
    page = visit(marshall, "/realm/rules/#T5")
    expect(page.locator("#T5")).to_be_in_viewport()
    expect(page.locator("#W6")).to_be_hidden()
    page.get_by_role("link", name="War", exact=True).click()
    expect(page.locator("#W1")).to_be_in_viewport()

    page.get_by_role("link", name="Publish a ruling").click()
    page.get_by_label("Title").fill("Wet sieges")
    page.get_by_label("Ruling").fill("Fight on the flat field.")
    page.get_by_role("button", name="Publish").click()
    expect(page.get_by_text("Fight on the flat field.")).to_be_in_viewport()

    page.get_by_role("main").get_by_role("searchbox").fill("flat field")
    page.get_by_role("main").get_by_role("button", name="Search").click()
    page.get_by_role("link", name="Edit or withdraw").click()
    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Withdraw this ruling").click()
    expect(page.get_by_text("The ruling is withdrawn.")).to_be_visible()
