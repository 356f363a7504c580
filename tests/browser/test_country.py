from playwright.sync_api import expect

from realm import store
from tests.browser.maps import on_screen
from tests.factories import CountryFactory, UserFactory


def test_a_country_is_founded_and_files_a_tower_from_a_phone(realm_case, marshall, visit):
    realm_case({"map": "h h h h ~\n" * 4, "steps": []})
    country = CountryFactory(name="Cimmeria")
    phone = visit(UserFactory(liaison_for=country), has_touch=True)
    phone.get_by_role("link", name="Our country").click()
    phone.get_by_role("link", name="Choose the hexes").click()

    tap(phone, "B2 E1")
    expect(phone.locator("#quote")).to_contain_text("Not land: E1")
    assert phone.locator(".mark-wrong").get_attribute("d")
    tap(phone, "E1 A1 A2 A3 A4 B1 B3 B4 C1 C2 C3 C4 D2")
    expect(phone.locator("#quote")).to_contain_text("These hexes will do, with the Capitol at B2")
    phone.get_by_role("button", name="Send it to the Marshall").click()
    expect(phone.get_by_role("status")).to_contain_text("await the Marshall’s approval")

    office = visit(marshall, f"/realm/countries/{country.pk}/")
    office.get_by_role("link", name="Review the hexes").click()
    office.get_by_role("button", name="Found it").click()
    expect(office.get_by_role("status")).to_contain_text("Cimmeria was founded")

    phone.reload()
    phone.get_by_role("link", name="Build", exact=True).click()
    tap(phone, "C3")
    expect(phone.locator("#quote")).to_contain_text("Balance after62,500")
    phone.get_by_role("button", name="File it").click()
    expect(phone.get_by_role("status")).to_contain_text("12,500 stones paid")
    expect(phone.get_by_text("Building: Tower at C3", exact=True)).to_be_visible()
    assert store.load().countries[country.pk].coffers == 62_500
    assert phone.evaluate("document.documentElement.scrollWidth") == 390


def tap(page, hexes):
    page.wait_for_selector(".map.live")
    for at in hexes.split():
        page.touchscreen.tap(*on_screen(page, at))
