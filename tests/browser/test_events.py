from playwright.sync_api import expect

from realm.selectors import calendar
from tests.factories import CharacterFactory, UserFactory


def test_a_member_is_called_to_a_search_and_replies_from_the_notice(busy_realm, marshall, visit):
    event, member = calendar.current_event(), UserFactory()
    event.days, event.fee, event.schedule = 2, "$5", "11:00 Weapon check\n13:00 Battles"
    event.place, event.place_link, event.description = (
        "The Meadow",
        "https://example.org/",
        "Bring water.",
    )
    event.save()
    CharacterFactory(player__name="Bryn", player__user=member, country_id=busy_realm.id("Cymru"))
    address = f"/events/{event.pk}/"

    desk = visit(marshall, address, width=1280)
    desk.get_by_label("Day of the battle at E2").select_option(index=1)
    desk.get_by_label("Time of the battle at E2").fill("14:30")
    desk.get_by_label("Time of the battle at E2").press("Enter")
    expect(desk.locator("#battles")).to_contain_text("14:30")

    liaison = visit(busy_realm.liaisons["Cymru"], address)
    liaison.on("dialog", lambda dialog: dialog.accept())
    liaison.get_by_role("button", name="Call the members").click()
    expect(liaison.get_by_text("Your members have been told.")).to_be_visible()

    phone = visit(member, "/inbox/")
    phone.get_by_role("button", name="Going", exact=True).click()
    phone.get_by_role("button", name="at 14:30: Land Search at E2").click()
    phone.get_by_text("Offer to help").click()
    phone.get_by_label("I can play monsters").check()
    phone.get_by_role("button", name="Save my offer").click()
    expect(phone.get_by_label("I can play monsters")).to_be_checked()

    liaison.reload()
    expect(liaison.locator("#head-count")).to_contain_text("1 going")
    desk.reload()
    expect(desk.locator("#reply")).to_contain_text("Bryn")
