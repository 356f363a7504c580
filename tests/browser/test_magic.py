from django.urls import reverse
from playwright.sync_api import expect

from magic import defaults
from tests.factories import CharacterFactory, UserFactory


def test_a_mage_writes_a_spell_and_fights_a_land_event(visit, midday):
    defaults.install()
    mage = CharacterFactory(calling="mage", credits=15, player__user=UserFactory())
    page = visit(mage.player.user, reverse("magic:spellbook", args=[mage.pk]))

    def tap(name, left):
        with page.expect_response("**/field/taps/"):
            page.get_by_role("button", name=name).first.click()
        expect(page.locator("#pool")).to_contain_text(f"{left} of 12 points left")

    words = "Wake — little flame, и свети,\no'er half-lit paths we tread"
    witchlight = page.locator(".spell", has_text="Witchlight")
    page.get_by_label("Incantation for Mending").fill("A draft")
    witchlight.get_by_role("textbox").fill(words)
    expect(witchlight).to_contain_text("10 of 10 words: ready")
    witchlight.get_by_role("button").click()
    expect(witchlight.locator(".state")).to_have_text("Saved")
    expect(witchlight).to_contain_text("10 of 10 words: ready")
    expect(page.get_by_label("Incantation for Mending")).to_have_value("A draft")

    signed_in = page.context.cookies()
    page.context.clear_cookies(name="sessionid")
    page.get_by_role("button", name="Save Mending").click()
    expect(page.get_by_text("You are signed out")).to_be_visible()
    expect(page.get_by_label("Incantation for Mending")).to_have_value("A draft")
    page.context.add_cookies(signed_in)
    page.get_by_label("Incantation for Mending").fill("")
    page.get_by_role("link", name="Print").click()
    expect(page.locator(".tome")).to_contain_text(words)

    page.get_by_role("link", name="Points", exact=True).click()
    page.get_by_text("Casting rules").click()
    expect(page.get_by_text("up to 5 steps")).to_be_visible()
    page.get_by_text("Enter a Land Event").click()
    page.get_by_label("Spellward (1 point)").check()
    tap("Start the Land Event", 11)
    for left in range(10, 4, -1):
        tap("Cast Lightning Bolt", left)
    tap("Interrupted Ice Storm", 4)
    tap("Cast Mending", 3)
    tap("Undo", 4)
    tap("End the Land Event", 12)


def test_unsaved_words_outlast_a_slow_save_and_a_closed_page(visit, club):
    defaults.install()
    mage = CharacterFactory(calling="mage", player__user=UserFactory())
    address = reverse("magic:spellbook", args=[mage.pk])
    page = visit(mage.player.user, address)
    box = page.get_by_label("Incantation for Witchlight")

    def type_on(route):
        box.fill("Wake, little flame")
        route.continue_()

    page.route(f"**{address}", type_on, times=1)
    box.fill("Wake")
    page.get_by_role("button", name="Save Witchlight").click()
    expect(box).to_have_js_property("defaultValue", "Wake")
    expect(box).to_have_value("Wake, little flame")
    expect(page.get_by_text("Not saved yet")).to_be_visible()

    mage.incantations.update(text="From the laptop")
    page = page.context.new_page()
    page.goto(address)
    expect(page.get_by_label("Incantation for Witchlight")).to_have_value("Wake, little flame")
    expect(page.locator(".saved-elsewhere:visible")).to_contain_text("From the laptop")
    page.get_by_role("button", name="Save Witchlight").click()
    expect(page.get_by_text("Saved", exact=True)).to_be_visible()
    assert mage.incantations.get().text == "Wake, little flame"
    assert "draft" not in page.evaluate("Object.keys(localStorage).join()")
