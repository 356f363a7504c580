from playwright.sync_api import expect


def test_the_marshall_reviews_and_passes_an_amendment_for_a_later_event(busy_realm, visit):
    page = visit(busy_realm.marshall, "/realm/settings/")
    page.get_by_text("Money and seasons").click()
    page.get_by_label("Income of a hex").fill("4000")
    page.get_by_label("Who passed it").fill("The Council, in May")
    page.get_by_label("Why", exact=True).fill("Coffers have grown too large")
    page.get_by_label("When it takes effect").select_option("2")
    page.get_by_role("button", name="See what it does").click()
    expect(page.locator("#review")).to_contain_text("Income each season")
    page.get_by_role("button", name="Pass the amendment").click()
    expect(page.locator("#amendment-2")).to_contain_text("at the end of campaign event 2")

    with page.expect_download() as download:
        page.get_by_role("link", name="Download with the charts").click()
    rules = download.value.path().read_bytes().replace(b"founding_hexes: 13", b"founding_hexes: 7")
    page.get_by_role("link", name="Adopt a rules file").click()
    file = {"name": "rules.yaml", "mimeType": "application/yaml", "buffer": rules}
    page.get_by_label("The rules file").set_input_files(file)
    page.get_by_label("Who passed it").fill("The Council")
    page.get_by_label("Why", exact=True).fill("To match our sister club")
    page.get_by_role("button", name="See what it does").click()
    page.get_by_role("button", name="Pass the amendment").click()
    expect(page.locator("#amendment-3")).to_contain_text("from 13 hexes to 7 hexes")
