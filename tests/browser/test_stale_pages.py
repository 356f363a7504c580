"""Pages that are left open, in a real browser."""

from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from club.models import CheckIn, Credit, Player, Tap
from magic import defaults
from magic.models import Incantation
from tests.browser.phone import press, says
from tests.factories import PASSWORD, CharacterFactory, EventFactory, UserFactory


def sign_in(page, user):
    page.get_by_label("Username").fill(user.username)
    page.get_by_label("Password").fill(PASSWORD)
    press(page, "Sign in")


def test_a_form_outlasts_its_sign_in_and_another_officers_edit(visit, marshall):
    player = CharacterFactory(player__name="Wren").player
    page = visit(marshall, f"/players/{player.pk}/change/")
    page.get_by_label("Known as").fill("Lark")
    page.context.clear_cookies()
    Player.objects.update(name="Finch", contact="by raven")

    press(page, "Save")
    sign_in(page, marshall)
    says(page, "This has not been sent yet", "Lark")
    press(page, "Send it")
    says(page, "Known as: was “Wren”, and is now “Finch”.")
    press(page, "Save")

    assert Player.objects.values_list("name", "contact").get() == ("Lark", "by raven")


def test_an_incantation_is_saved_after_signing_in_from_another_tab(visit, club):
    defaults.install()
    mage = CharacterFactory(calling="mage", player__user=UserFactory())
    page = visit(mage.player.user, f"/magic/casters/{mage.pk}/spellbook/")
    page.get_by_label("Incantation for Witchlight").fill("Wake, flame")
    page.context.clear_cookies()

    page.get_by_role("button", name="Save Witchlight").click()
    with page.context.expect_page() as other:
        page.get_by_role("link", name="Sign in again").click()
    sign_in(other.value, mage.player.user)
    page.get_by_role("button", name="Save Witchlight").click()

    expect(page.get_by_text("Saved", exact=True)).to_be_visible()
    expect(page.get_by_text("You are signed out")).to_be_hidden()
    assert Incantation.objects.get().text == "Wake, flame"


def test_an_offline_check_in_and_undo_leave_another_phones_check_in(visit, marshall, midday):
    gate = f"/events/{EventFactory(starts_at=timezone.now()).pk}/check-in/"
    CharacterFactory(name="Wren", player__name="Wren")
    online, offline = visit(marshall, gate), visit(UserFactory(is_referee=True), gate)
    offline.context.set_offline(True)
    for button in ("Check in Wren", "Undo the check-in of Wren"):
        offline.get_by_role("button", name=button).click()
    with online.expect_response("**/field/taps/"):
        online.get_by_role("button", name="Check in Wren").click()

    offline.context.set_offline(False)

    expect(offline.locator("#roster .badge.good")).to_contain_text("✓ Wren")
    assert (Tap.objects.count(), CheckIn.objects.count(), Credit.objects.count()) == (3, 1, 1)
    with offline.expect_response("**/field/taps/"):
        offline.get_by_role("button", name="Undo the check-in of Wren").click()
    assert not CheckIn.objects.exists()


def test_a_kept_form_is_shown_in_the_words_of_its_page(visit, realm_case):
    scene = realm_case("""
        map: h h
        countries: {Avalon: {land: [A1]}, Borea: {land: [B1]}}
        steps: []
    """)
    liaison = UserFactory(liaison_for_id=scene.id("Avalon"))
    page = visit(liaison, reverse("realm:passage", args=[scene.id("Avalon")]))
    page.get_by_label("With").select_option(label="Borea")
    page.get_by_label("Let it cross our land").check()
    page.context.clear_cookies()

    press(page, "Send it")
    sign_in(page, liaison)
    says(page, "This has not been sent yet")
    shown = page.locator(".entered dd").all_inner_texts()
    assert shown[:4] == ["Passage of Avalon", "Send it", "Borea", "Let it cross our land"]
    press(page, "Send it")

    says(page, "Avalon grants Borea passage over its land.")
