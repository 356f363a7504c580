from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from club.models import CheckIn
from club.services.arrivals import gate_path
from tests.browser.park import CAMERA, card_picture
from tests.factories import CharacterFactory, EventFactory, UserFactory


def test_the_gate_checks_in_by_search_card_code_and_walk_up(visit, midday):
    event = EventFactory(starts_at=timezone.now())
    CharacterFactory(name="Ælfric", player__name="Zoë O’Brien")
    holder = CharacterFactory(name="Wren").player
    gate = visit(UserFactory(is_referee=True), reverse("club:check_in", args=[event.pk]))
    gate.evaluate(CAMERA, card_picture(holder))
    shown, find = gate.locator("#roster > li:visible"), gate.get_by_label("Find a player")

    find.fill("ZOE o'b ælf")
    expect(shown).to_have_count(1)
    gate.get_by_role("button", name="Check in Ælfric").click()
    expect(shown.locator(".badge")).to_have_text("✓ Ælfric, Fighter")

    gate.get_by_role("button", name="Scan a card").click()
    expect(gate.get_by_text("Card read.")).to_be_visible()
    expect(shown).to_have_count(1)
    expect(shown.get_by_role("button", name="Check in Wren")).to_be_enabled()  # Rested from a tap.
    gate.keyboard.press("Enter")
    gate.get_by_role("button", name=f"Undo the check-in of {holder}").click()
    expect(shown.locator(".badge")).to_be_hidden()

    find.fill("Łukasz")
    gate.get_by_label("Class").select_option(label="Monk")
    gate.get_by_role("button", name="Add and check in").click()
    expect(gate.locator("#roster")).to_contain_text("✓ Łukasz, Monk")
    expect(gate.locator("#present")).to_have_text("2")

    phone = visit(None, gate_path(event))
    phone.get_by_label("Name").fill("wren")
    phone.get_by_label("Class").select_option(label="Fighter")
    phone.get_by_role("button", name="I am here").click()
    gate.get_by_role("button", name="Confirm Wren").click()
    expect(gate.locator("#present")).to_have_text("3")
    assert {entry.character.name for entry in CheckIn.objects.all()} == {"Ælfric", "Wren", "Łukasz"}
