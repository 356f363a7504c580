"""A queued search and the Marshall's seasons, on a phone."""

from datetime import timedelta

from playwright.sync_api import expect

from tests.browser.phone import bar, follow, press, says, tap, with_thumb
from tests.factories import EventFactory
from tests.realm.country.pages import COAST


def test_a_search_is_queued_from_the_map_and_its_hex_earns_in_the_season(
    visit, realm_case, marshall
):
    scene = realm_case(COAST + "steps: [search: {by: Avalon, at: C2}]")
    first = scene.next_event().starts_at
    for week in range(1, 4):
        EventFactory(starts_at=first + timedelta(weeks=week))
    avalon = with_thumb(visit(scene.liaisons["Avalon"], has_touch=True))
    bar(avalon, "Map")
    tap(avalon, "D2")
    follow(avalon, "Queue a search")
    avalon.get_by_label("Leader", exact=True).select_option(label="Robin, rank 5 Scout")
    expect(avalon.get_by_text("It should be paid for at the end of")).to_be_visible()
    press(avalon, "Queue it")
    says(avalon, "The Land Search of D2 is queued")

    desk = with_thumb(visit(marshall, has_touch=True))
    desk.goto("/realm/seasons/")
    follow(desk, "See it line by line")
    expect(desk.get_by_text("Income: 6 hexes")).to_be_visible()
