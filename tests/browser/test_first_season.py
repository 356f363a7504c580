"""A new club's first weeks, from the set-up link to its first season, all on phones."""

import re
from datetime import datetime
from zoneinfo import ZoneInfo

from django.core.management import call_command
from playwright.sync_api import expect

from harchaon.new_club import setup_path
from realm.tasks import sweep
from tests.browser.phone import bar, follow, home, press, says, tap, with_thumb
from tests.factories import PASSWORD

ZONE = "America/New_York"


def at(moment):
    """By the club's clock, in a year when 28 April is a Sunday."""
    return datetime.fromisoformat(f"2030-{moment}").replace(tzinfo=ZoneInfo(ZONE))


def test_a_new_club_founds_a_country_builds_a_tower_and_is_paid_its_season(
    visit, shared, time_machine, settings, tmp_path
):
    def beat(*moments):
        for moment in moments:
            time_machine.move_to(at(moment))
            sweep.apply(throw=True)

    settings.MEDIA_ROOT = tmp_path
    beat("04-24 19:00")
    marshall = with_thumb(visit(None, setup_path()))
    open_the_club(marshall, shared / "maps" / "textmapper-forgotten-depths.txt")
    liaison = visit(None, invite_a_country(marshall), has_touch=True)
    make_an_account(liaison, "conan")
    press(liaison, "Make my account")
    found_the_country(liaison, marshall)

    bar(liaison, "Map")
    tap(liaison, "I6")  # The map file names it "gas".
    follow(liaison, "Build a Tower")
    says(liaison, "Cost now12,500", "Balance after62,500", "12 May")
    press(liaison, "Declare it")
    says(liaison, "12,500 stones paid", "Building: Tower at gas (I6)")

    # The first event locks as it starts, and the second three days after the first was closed.
    for before, due, evening in (
        ("04-28 11:59", "04-28 12:01", "04-28 17:00"),
        ("05-01 16:59", "05-01 17:02", "05-12 17:00"),
    ):
        for moment, state in ((before, "Open for declarations"), (due, "They are locked")):
            beat(moment)
            bar(marshall, "Desk")
            says(marshall, state)
        expect(tower_on_the_map(liaison)).to_have_count(0)
        beat(evening)
        press(marshall, "Close the event")
        says(marshall, "was closed")
    expect(tower_on_the_map(liaison)).to_have_count(1)

    beat("05-24 23:59")
    home(liaison)
    follow(liaison, "62,500")
    beat("05-25 00:00", "05-25 00:01")
    home(liaison)
    # 13 hexes and a City earn 5,000 each. The Castle's upkeep is 5,000, and the Tower's 1,000.
    follow(liaison, f"{62_500 + 13 * 5_000 + 5_000 - 5_000 - 1_000:,}")
    statement = liaison.locator(".statement")
    expect(statement.get_by_role("row", name="13 hexes")).to_contain_text("+65,000")
    expect(statement.get_by_role("row", name="Tower at gas (I6)").first).to_contain_text("−1,000")
    says(liaison, "The season of 25 November 2030")
    call_command("verify")


def make_an_account(page, username):
    page.get_by_label("Username").fill(username)
    for field in page.get_by_label("Password").all():
        field.fill(PASSWORD)


def open_the_club(page, map_file):
    page.get_by_label("The club’s name").fill("Shire of the Depths")
    page.get_by_label("Time zone").select_option(ZONE)
    make_an_account(page, "marshall")
    press(page, "Open the club")

    page.get_by_label("Map file").set_input_files(map_file)
    press(page, "Preview it")
    says(page, "Read 80 hexes")
    press(page, "Use this map")

    follow(page, "Next, add events")
    page.get_by_label("Date", exact=True).fill("2030-04-28")
    page.get_by_label("Repeats", exact=True).select_option(label="Every other week")
    page.get_by_label("Repeats until").fill("2030-06-30")
    press(page, "Add to the calendar")
    says(page, "Added 5 events")


def invite_a_country(page):
    home(page)
    follow(page, "Create a country")
    page.get_by_label("Name").fill("Cimmeria")
    press(page, "Create it")
    return page.get_by_label("The link", exact=True).input_value()


def found_the_country(liaison, marshall):
    follow(liaison, "Choose the hexes")
    tap(liaison, "H6 A1")
    says(liaison, "2 of 13 hexes chosen", "A1. The Marshall would have to make an exception")
    expect(liaison.locator(".mark-wrong")).to_have_attribute("d", re.compile("."))
    tap(liaison, "A1 G6 G7 G8 H5 H7 H8 I5 I6 I7 I8 J6 J7")
    says(liaison, "These hexes will do, with the Capitol at H6")
    press(liaison, "Send it to the Marshall")
    says(liaison, "are waiting for the Marshall’s approval")

    bar(marshall, "Desk")
    follow(marshall, "Review the founding")
    press(marshall, "Found this country")
    says(marshall, "Cimmeria was founded")


def tower_on_the_map(page):
    bar(page, "Map")
    return page.locator(".map-sheet use[href='#draw-tower']")
