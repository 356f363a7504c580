import re
from urllib.parse import urlsplit

import pytest
from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from club import attendance
from club.models import CheckIn, Credit, JournalEntry, Tap
from club.viewer import SYSTEM
from magic import defaults
from magic.models import Entry
from realm.rules.docket import AssignReferee, ReportResult
from realm.rules.records import Outcome
from tests.browser.park import CAMERA, KEPT, WAR, outbox, press
from tests.factories import PASSWORD, CharacterFactory, EventFactory, UserFactory

pytestmark = pytest.mark.usefixtures("midday", "patience")


def sign_in(page, user):
    page.get_by_label("Username").fill(user.username)
    page.get_by_label("Password").fill(PASSWORD)
    with page.expect_navigation():
        page.get_by_role("main").get_by_role("button", name="Sign in").click()


def test_the_gate_works_offline_through_a_reload_and_an_expired_sign_in(packed, signal):
    EventFactory(starts_at=timezone.now())
    for name in ("Ælfric", "Wren"):
        CharacterFactory(name=name, player__name=name)
    referee, other = UserFactory(is_referee=True), UserFactory(is_referee=True)
    page = packed(referee, 1)
    session = page.context.new_cdp_session(page)
    assert session.send("Page.getAppManifest")["errors"] == []

    signal.set(page, "none")
    page.goto("/")
    page.get_by_role("link", name="Check-in").click()
    for name in ("Check in Wren", "Undo the check-in of Wren"):
        press(page, name)
    page.get_by_role("button", name="Check in Ælfric").dblclick()
    page.get_by_text("Add a new player").click()
    page.locator("#walk-up [name=name]").fill("  ")
    page.get_by_label("Class").select_option(label="Monk")
    press(page, "Add and check in")
    expect(page.locator("#found")).to_have_text("Type the new player’s name.")
    page.get_by_label("Find a player").fill("<i>Łukasz")
    page.get_by_label("Class").select_option(label="Monk")
    press(page, "Add and check in")
    page.reload()
    expect(page.locator("#present")).to_have_text("2")
    expect(page.locator("#newcomers")).to_contain_text("<i>Łukasz")
    expect(outbox(page)).to_contain_text("No signal. 4 changes are waiting to be sent.")
    expect(outbox(page)).to_contain_text("This browser may delete them")

    page.context.clear_cookies()
    signal.set(page, "good")
    outbox(page).get_by_role("link", name="Sign in").click()
    expect(outbox(page)).to_contain_text(
        f"Sign in again as {referee}. 4 changes are waiting to be sent."
    )
    sign_in(page, other)
    expect(outbox(page)).to_contain_text("4 changes by another account have not been sent.")
    assert not Tap.objects.exists()
    page.goto("/sign-in/?next=/check-in/")
    sign_in(page, referee)
    expect(page.locator("#roster")).to_contain_text("✓ <i>Łukasz, Monk")
    expect(page.locator("#present")).to_have_text("2")
    expect(outbox(page)).to_be_hidden()
    assert sorted(entry.player.name for entry in CheckIn.objects.all()) == ["<i>Łukasz", "Ælfric"]
    assert [tap.outcome for tap in Tap.objects.all()] == ["accepted"] * 4


def test_the_tally_spends_each_point_once_with_two_tabs_and_lost_replies(packed, signal):
    defaults.install()
    mage = CharacterFactory(calling="mage", player__user=UserFactory())
    page, tally = packed(mage.player.user, 2), reverse("magic:tally", args=[mage.pk])
    signal.set(page, "none")
    page.goto(tally)
    tab = page.context.new_page()
    tab.goto(tally)

    def tap(on, name, left):
        press(on, name)
        for each in (page, tab):
            expect(each.locator("#pool")).to_contain_text(f"{left} of 3 points left")

    tap(page, "Cast Witchlight", 2)
    page.get_by_text("Enter a Land Event").click()
    tap(page, "Start the Land Event", 3)
    tap(tab, "Cast Witchlight", 2)
    tap(page, "Interrupted Witchlight", 1)
    tap(tab, "Cast Witchlight", 0)
    expect(page.get_by_role("button", name="Cast Witchlight")).to_be_disabled()
    tap(page, "Undo", 1)

    with page.expect_event("requestfailed", lambda request: Entry.objects.exists()):
        signal.set(page, "loses replies")
    page.reload()
    expect(page.locator("#entries > li")).to_have_count(6)
    expect(page.locator("#pool")).to_contain_text("1 of 3 points left")
    assert Entry.objects.count() == 1

    for each in (page, tab):
        signal.set(each, "good")
    expect(outbox(page)).to_be_hidden()
    expect(page.locator("#entries .badge:visible")).to_have_count(0)
    kinds = ["cast", "start_land_event", "cast", "interrupted", "cast", "reverse"]
    assert [entry.kind for entry in Entry.objects.all()] == kinds
    signal.set(page, "none")
    page.reload()
    expect(page.locator("#entries > li")).to_have_count(6)
    expect(page.locator("#pool")).to_contain_text("1 of 3 points left")


def test_a_result_entered_offline_meets_another_and_the_marshall_keeps_one(
    packed, signal, visit, realm_case, marshall
):
    scene = realm_case(WAR)
    referee = UserFactory(username="rhian", is_referee=True)
    scene.run(AssignReferee(at="B1", referee=referee.pk, name="rhian"))
    page = packed(referee, 2)
    signal.set(page, "none")
    page.goto("/realm/battles/B1/")
    page.get_by_label("In surcoats").first.fill("6")
    press(page, "Record the muster")
    page.get_by_label("Allies").first.fill("9")
    expect(outbox(page)).to_contain_text("No signal. 1 change is waiting to be sent.")
    page.once("dialog", lambda dialog: dialog.dismiss())
    press(page, "Record the muster")
    expect(outbox(page)).to_contain_text("1 change is waiting to be sent.")
    page.once("dialog", lambda dialog: dialog.accept())
    press(page, "Record the muster")
    for bout in (1, 2):
        page.get_by_role("group", name=f"bout {bout}").get_by_label("Avalon").check()
    press(page, "Record the result")
    page.reload()
    expect(page.get_by_text("The result is waiting to be sent.")).to_be_visible()
    expect(page.get_by_label("In surcoats").first).to_have_value("6")
    expect(page.get_by_role("group", name="bout 2").get_by_label("Avalon")).to_be_checked()

    scene.run(ReportResult(at="B1", outcome=Outcome(bouts=(scene.id("Borea"),) * 2)))
    signal.set(page, "good")
    expect(outbox(page)).to_contain_text("2 changes were not saved.")
    assert outbox(page).bounding_box()["height"] < 844 / 4
    expect(page.locator("#standing")).to_contain_text("Borea won 2–0")
    assert JournalEntry.objects.filter(kind="realm.record_muster").count() == 1

    office = visit(marshall, "/")
    office.on("dialog", lambda dialog: dialog.accept())
    office.get_by_role("link", name="1 disagreement to settle").click()
    expect(office.locator(".conflict")).to_contain_text(re.compile("Borea won.*Avalon won", re.S))
    expect(office.get_by_text("Avalon, allies: 9.").first).to_be_visible()
    press(office, "Keep this version")
    expect(office.get_by_text("No two devices disagree")).to_be_visible()
    assert scene.realm.battles["B1"].outcome.winner == scene.id("Avalon")
    page.goto(reverse("field_kit"))
    expect(outbox(page)).to_contain_text("1 change was not saved.")
    page.emulate_media(media="print")
    expect(outbox(page)).to_be_hidden()
    page.emulate_media(media="screen")
    press(page, "Dismiss all")
    expect(outbox(page)).to_be_hidden()
    expect(page.locator("#not-persistent")).to_be_visible()
    expect(page.locator("#unrecorded")).to_contain_text("This was kept")


def test_signing_out_warns_of_unsent_taps_and_then_clears_the_device(packed, signal):
    gate = reverse("club:check_in", args=[EventFactory(starts_at=timezone.now()).pk])
    CharacterFactory(name="Wren")
    page = packed(UserFactory(is_referee=True), 1)
    signal.set(page, "none")
    page.goto(gate)
    press(page, "Check in Wren")
    page.get_by_role("link", name="More").click()
    warnings = []
    page.once("dialog", lambda dialog: warnings.append(dialog.message) or dialog.dismiss())
    press(page, "Sign out")
    assert warnings == ["1 change has not been sent, and will be lost. Sign out anyway?"]
    expect(outbox(page)).to_contain_text("1 change is waiting to be sent.")

    page.once("dialog", lambda dialog: dialog.accept())
    with page.expect_navigation():
        press(page, "Sign out")
    expect(page.get_by_role("heading", name="No signal")).to_be_visible()
    assert page.evaluate(KEPT) == 0
    assert page.evaluate("Object.keys(localStorage)") == ["leaving"]
    signal.state = "good"  # The page tries again by itself, and may leave at any moment.
    expect(page.get_by_role("link", name="Sign in").first).to_be_visible()
    assert not CheckIn.objects.exists()


def test_over_plain_http_an_open_page_still_queues_and_says_so(
    visit, signal, live_server, settings
):
    settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, "park.test"]
    gate = reverse("club:check_in", args=[EventFactory(starts_at=timezone.now()).pk])
    CharacterFactory(name="Wren")
    hotspot = live_server.url.replace("localhost", "park.test")
    page = visit(None, hotspot + gate, service_workers="allow")
    sign_in(page, UserFactory(is_referee=True))
    assert page.evaluate("isSecureContext") is False
    expect(page.get_by_text("Keep this page open.")).to_be_visible()

    signal.set(page, "none")
    press(page, "Check in Wren")
    expect(page.locator("#roster")).to_contain_text("✓ Wren, Fighter · waiting")
    expect(outbox(page)).to_contain_text("No signal. 1 change is waiting to be sent.")
    signal.state = "good"  # No event tells of it, as when the signal was only poor.
    expect(outbox(page)).to_be_hidden()
    assert CheckIn.objects.count() == 1


def test_a_card_is_shown_and_scanned_with_no_signal(packed, signal):
    EventFactory(starts_at=timezone.now())
    wren = CharacterFactory(name="Wren", player__name="Wren", player__user=UserFactory()).player
    CharacterFactory(name="Moss")
    phone, gate = packed(wren.user, 1), packed(UserFactory(is_referee=True), 1)
    signal.set(phone, "none")
    for page, link in ((phone, "The card of Wren"), (gate, "Check-in")):
        page.goto("/")
        page.get_by_role("link", name=link).click()
    for page, place in ((phone, "My card"), (gate, "Check-in")):  # The bar's links are redirects.
        with page.expect_navigation():
            page.locator(".places").get_by_role("link", name=place).click()
        expect(page.locator(".places [aria-current]")).to_have_text(place)
    gate.evaluate(CAMERA, phone.get_by_alt_text("QR code").get_attribute("src"))
    press(gate, "Scan a card")
    expect(gate.locator("#found")).to_have_text("Card read.")
    expect(gate.locator("#roster > li:visible strong")).to_have_text(["Wren"])


def test_an_open_tally_follows_a_new_rank_and_refuses_what_the_site_would(visit, signal):
    defaults.install()
    mage = CharacterFactory(calling="mage", player__user=UserFactory())
    page = visit(mage.player.user, reverse("magic:tally", args=[mage.pk]))
    signal.set(page, "none")
    page.get_by_text("Enter a Land Event").click()
    for name, left in (
        ("Start the Land Event", 3),
        ("Cast Witchlight", 2),
        ("Interrupted Witchlight", 1),
        ("End the Land Event", 3),
        ("Cast Witchlight", 2),
        ("Interrupted Witchlight", 1),
    ):
        press(page, name)
        expect(page.locator(".left")).to_have_text(str(left))
    press(page, "Reverse Land Event over")
    expect(page.locator("#refused")).to_contain_text("that would need 1 more point.")
    expect(outbox(page)).to_contain_text("6 changes are waiting to be sent.")

    expect(page.get_by_role("button", name="Cast Lightning Bolt")).to_have_count(0)
    Credit.objects.create(character=mage, amount=15, reason="Brought forward")
    signal.set(page, "good")
    expect(page.locator(".caster-head")).to_contain_text("Rank 4")
    press(page, "Cast Lightning Bolt")
    expect(page.locator("#pool")).to_contain_text("9 of 12 points left")
    expect(outbox(page)).to_be_hidden()


def test_a_second_character_is_refused_the_days_land_event_with_no_signal(visit, signal):
    defaults.install()
    mage = CharacterFactory(calling="mage", player__user=UserFactory())
    druid = CharacterFactory(calling="druid", player=mage.player)
    first = visit(mage.player.user, reverse("magic:tally", args=[mage.pk]))
    second = first.context.new_page()
    second.goto(reverse("magic:tally", args=[druid.pk]))
    signal.set(first, "none")

    def start(page):
        page.get_by_text("Enter a Land Event").click()
        press(page, "Start the Land Event")

    start(first)
    expect(outbox(second)).to_contain_text("1 change is waiting to be sent.")
    start(second)
    expect(second.locator("#refused")).to_contain_text("one Land Event a day")
    press(first, "Undo")
    expect(outbox(second)).to_contain_text("2 changes are waiting to be sent.")
    press(second, "Start the Land Event")
    expect(outbox(second)).to_contain_text("3 changes are waiting to be sent.")


def test_a_refused_tap_leaves_the_outbox_once_it_is_corrected(visit, realm_case):
    scene = realm_case(WAR)
    referee = UserFactory(is_referee=True)
    scene.run(AssignReferee(at="B1", referee=referee.pk, name="rhian"))
    page = visit(referee, "/realm/battles/B1/")
    page.get_by_label("In surcoats").first.fill("6")
    page.get_by_label("Allies").first.fill("9")
    press(page, "Record the muster")
    expect(outbox(page)).to_contain_text("1 change was not saved.")
    page.get_by_label("Allies").first.fill("2")
    press(page, "Record the muster")
    expect(outbox(page)).to_be_hidden()


def test_nobody_is_checked_in_offline_at_an_event_that_was_rained_out(visit, signal):
    event = EventFactory(starts_at=timezone.now(), cancelled=True)
    CharacterFactory(name="Wren")
    page = visit(UserFactory(is_referee=True), reverse("club:check_in", args=[event.pk]))
    signal.set(page, "none")
    press(page, "Check in Wren")
    expect(page.locator("#found")).to_contain_text("rained out")
    expect(page.locator("#present")).to_have_text("0")


def test_a_check_in_is_one_request_and_another_phone_is_seen_without_a_new_page(packed, signal):
    event = EventFactory(starts_at=timezone.now(), attendance_taken=True)
    _, moss, _ = (CharacterFactory(name=name) for name in ("Wren", "Moss", "Fox"))
    page, gate = packed(UserFactory(is_referee=True), 1), reverse("club:check_in", args=[event.pk])
    page.clock.install()
    with page.expect_response(lambda response: response.request.headers.get("field-kit")):
        page.goto(gate)
    asked = []
    page.on("request", lambda request: asked.append(urlsplit(request.url).path))
    with page.expect_response("**/field/taps/"):
        press(page, "Check in Wren")
    attendance.check_in(SYSTEM, event, moss)
    expect(outbox(page)).to_be_hidden()
    page.clock.run_for(5_000)
    expect(page.locator("#present")).to_have_text("2")
    polls = [reverse(route, args=[event.pk]) for route in ("club:checked_in", "club:arrivals")]
    caused = [path for path in asked if not path.startswith(("/static/", *polls))]
    assert caused == [reverse("field_taps")]

    signal.set(page, "none")
    page.reload()
    expect(page.locator("#present")).to_have_text("2")
    press(page, "Undo the check-in of " + moss.player.name)
    signal.set(page, "good")
    expect(outbox(page)).to_be_hidden()
    assert [entry.character.name for entry in CheckIn.objects.all()] == ["Wren"]
