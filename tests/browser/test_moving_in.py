from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from club.spreadsheets import XLSX_TYPE
from realm.selectors import audit
from realm.services import schedule
from realm.storage import store
from tests.browser.maps import on_screen
from tests.old_campaign import SHEETS, lay_map, workbook


def test_a_club_moves_in_fights_its_pending_siege_and_settles_a_season(
    visit, marshall, time_machine
):
    time_machine.move_to(datetime(2030, 4, 1, 16, tzinfo=UTC))  # Well before a season.
    lay_map()
    season = store.load().clock.next_season
    page = visit(marshall, "/moving-in/")
    page.on("dialog", lambda dialog: dialog.accept())

    def tap(name):
        with page.expect_navigation():
            page.get_by_role("button", name=name).first.click()

    def upload(data):
        file = {"name": "campaign.xlsx", "mimeType": XLSX_TYPE, "buffer": data}
        page.get_by_label("A workbook, or CSV files").set_input_files(file)
        tap("Upload and preview")

    upload(workbook(Ships=SHEETS["Ships"].replace("Frigate", "Frigget")))
    expect(page.locator("#problems")).to_contain_text("Ships, row 2, column B (Ship)")
    upload(workbook())
    page.get_by_role("link", name="Paint a country").click()
    page.wait_for_selector(".map.live")
    page.get_by_label("Country", exact=True).fill("Dunmere")
    page.get_by_role("button", name="Village").click()
    page.locator(".map").scroll_into_view_if_needed()
    page.mouse.click(*on_screen(page, "M2"))
    tap("Keep and preview")
    # 14 hexes, a City, a Village, a mine and a Frigate; less a Castle.
    aster = page.locator(".standing", has_text="Aster").locator("dd")
    expect(aster).to_have_text(["82,500", "81,500", "5,000", "159,000"])
    tap("Import it all")
    expect(page.get_by_role("status")).to_contain_text("4 countries, 53 hexes")

    page.get_by_role("link", name="Add events").click()
    page.get_by_label("Date", exact=True).fill(str(season - timedelta(days=1)))
    with page.expect_navigation():
        page.locator("main button.primary").click()
    page.goto("/realm/desk/")
    tap("Lock now")
    page.goto("/realm/battles/")
    page.get_by_role("link", name="Siege at E4").click()
    for bout in (1, 2):
        page.get_by_role("group", name=f"bout {bout}").get_by_label("Aster").check()
    with page.expect_response("**/field/taps/"):
        page.get_by_role("button", name="Record the result").click()
    page.goto("/realm/desk/")
    tap("Close the event")
    schedule.settle_due_seasons(datetime(season.year, season.month, season.day, 18, tzinfo=UTC))

    realm = store.load()
    assert [(work.asset, work.events_left) for work in realm.works.values()] == [("castle", 4)]
    balances = {
        # E4 has passed to Aster, with its Town and its Fort.
        "Aster": 82_500 + 15 * 5_000 + 5_000 + 2_500 + 1_000 + 3_000 + 2_500 - 5_000 - 2_500,
        "Bryn": 40_000 + 11 * 5_000 + 5_000 - 5_000,
        # A Tower owes upkeep, and half a Castle none.
        "Corve": 10_000 + 13 * 5_000 + 5_000 - 5_000 - 1_000,
        # The painted hex and its Village, and a Caravel.
        "Dunmere": 14 * 5_000 + 5_000 + 1_000 + 5_000 - 5_000,
    }
    assert {country.name: country.coffers for country in realm.living()} == balances
    page.goto(f"/realm/countries/{realm.owner('E4')}/coffers/")
    expect(page.locator("main")).to_contain_text("164,000")
    assert audit.faults() == []
