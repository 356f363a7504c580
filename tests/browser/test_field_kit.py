"""Each journey runs on Chromium and on WebKit, which every browser on an iPhone uses."""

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
from tests.browser.park import CAMERA, KEPT, WAR
from tests.factories import PASSWORD, CharacterFactory, EventFactory, UserFactory

pytestmark = pytest.mark.usefixtures("midday")

OUTBOX = "aside[aria-label=Outbox]"
UNANSWERED = """() => Object.keys(localStorage)
  .filter((name) => name.startsWith("tap ") && !JSON.parse(localStorage[name]).answer)"""
FETCHED = "() => performance.getEntriesByType('resource').map((entry) => entry.name)"


def sign_in(phone, user):
    phone.fill("Username", user.username)
    phone.fill("Password", PASSWORD)
    with phone.next_page():
        phone.press("Sign in", "main")


def has_sent_all(phone):
    """The outbox is also hidden while a new tap is on its way."""
    phone.until(lambda: phone.evaluate(UNANSWERED), [])
    phone.hides(OUTBOX)


@pytest.fixture
def war(realm_case):
    scene = realm_case(WAR)
    scene.referee = UserFactory(username="rhian", is_referee=True)
    scene.run(AssignReferee(at="B1", referee=scene.referee.pk, name="rhian"))
    return scene


def test_the_gate_works_offline_through_a_reload_and_an_expired_sign_in(packed, signal):
    EventFactory(starts_at=timezone.now())
    for name in ("Ælfric", "Wren"):
        CharacterFactory(name=name, player__name=name)
    referee, other = UserFactory(is_referee=True), UserFactory(is_referee=True)
    phone = packed(referee, 1)

    signal.cut()
    phone.open("/")
    phone.follow("Check-in", "main")
    for name in ("Check in Wren", "Undo the check-in of Wren"):
        phone.press(name)
    phone.press("Check in Ælfric", twice=True)
    phone.unfold("Add a new player")
    phone.fill("Name", "  ", "#walk-up")
    phone.choose("Class", "Monk")
    phone.press("Add and check in")
    phone.shows("#found", "Type the new player’s name.")
    phone.fill("Find a player", "<i>Łukasz")
    phone.choose("Class", "Monk")
    phone.press("Add and check in")
    phone.says("#newcomers", "<i>Łukasz")
    phone.reload()
    phone.shows("#present", "2")
    phone.says("#newcomers", "<i>Łukasz")
    phone.says(OUTBOX, "No signal. 4 changes are waiting to be sent.")
    phone.says(OUTBOX, "This browser may delete them")

    phone.clear_cookies()
    signal.restore(phone)
    phone.follow("Sign in", OUTBOX)
    phone.says(OUTBOX, f"Sign in again as {referee}. 4 changes are waiting to be sent.")
    sign_in(phone, other)
    phone.says(OUTBOX, "4 changes by another account have not been sent.")
    assert not Tap.objects.exists()
    phone.open("/sign-in/?next=/check-in/")
    sign_in(phone, referee)
    phone.says("#roster", "✓ <i>Łukasz, Monk")
    phone.shows("#present", "2")
    has_sent_all(phone)
    assert sorted(entry.player.name for entry in CheckIn.objects.all()) == ["<i>Łukasz", "Ælfric"]
    assert [tap.outcome for tap in Tap.objects.all()] == ["accepted"] * 4


def test_the_tally_spends_each_point_once_with_two_tabs_and_lost_replies(packed, signal):
    defaults.install()
    mage = CharacterFactory(calling="mage", player__user=UserFactory())
    phone, tally = packed(mage.player.user, 2), reverse("magic:tally", args=[mage.pk])
    signal.cut()
    phone.open("/")
    phone.follow("magic points", "main")
    tab = phone.new_tab(tally)

    def tap(on, name, left):
        on.press(name)
        for each in (phone, tab):
            each.says("#pool", f"{left} of 3 points left")

    def reload_with_nothing_lost():
        phone.reload()
        phone.until(lambda: len(phone.texts("#entries > li")), 6)
        phone.says("#pool", "1 of 3 points left")

    tap(phone, "Cast Witchlight", 2)
    phone.unfold("Enter a Land Event")
    tap(phone, "Start the Land Event", 3)
    tap(tab, "Cast Witchlight", 2)
    tap(phone, "Interrupted Witchlight", 1)
    tap(tab, "Cast Witchlight", 0)
    phone.says("button:disabled", "Cast Witchlight")
    tap(phone, "Undo", 1)

    signal.restore(phone, state="loses replies")
    phone.until(Entry.objects.exists)
    reload_with_nothing_lost()
    assert Entry.objects.count() == 1

    signal.restore(phone, tab)
    has_sent_all(phone)
    phone.hides("#entries .badge")
    kinds = ["cast", "start_land_event", "cast", "interrupted", "cast", "reverse"]
    assert [entry.kind for entry in Entry.objects.all()] == kinds
    signal.cut()
    reload_with_nothing_lost()


def test_a_result_entered_offline_meets_another_and_the_marshall_keeps_one(
    packed, signal, phone_of, war, marshall
):
    phone = packed(war.referee, 2)
    signal.cut()
    phone.open("/realm/battles/B1/")
    phone.fill("In surcoats", "6")
    phone.press("Record the muster")
    phone.fill("Allies", "9")
    phone.says(OUTBOX, "No signal. 1 change is waiting to be sent.")
    phone.press_and_answer("Record the muster", yes=False)
    phone.says(OUTBOX, "1 change is waiting to be sent.")
    phone.press_and_answer("Record the muster", yes=True)
    phone.says(OUTBOX, "2 changes are waiting to be sent.")
    for bout in (1, 2):
        phone.tick("Avalon", f"bout {bout}")
    phone.press("Record the result")
    phone.says(OUTBOX, "3 changes are waiting to be sent.")
    phone.reload()
    phone.says("#result-waiting", "The result is waiting to be sent.")
    assert phone.value("In surcoats") == "6"
    assert phone.is_ticked("Avalon", "bout 2")

    war.run(ReportResult(at="B1", outcome=Outcome(bouts=(war.id("Borea"),) * 2)))
    signal.restore(phone)
    phone.says(OUTBOX, "2 changes were not saved.")
    assert phone.read(OUTBOX, "offsetHeight") < 844 / 4
    phone.says("#standing", "Borea won 2–0")
    assert JournalEntry.objects.filter(kind="realm.record_muster").count() == 1

    office = phone_of(marshall)
    office.follow("1 disagreement to settle")
    (conflict,) = office.texts(".conflict")
    assert conflict.index("Borea won") < conflict.rindex("Avalon won")
    office.says("main", "Avalon, allies: 9.")
    with office.next_page():
        office.press("Keep this version")
    office.says("main", "No two devices disagree")
    assert war.realm.battles["B1"].outcome.winner == war.id("Avalon")
    phone.open(reverse("field_kit"))
    phone.says(OUTBOX, "1 change was not saved.")
    phone.press("Dismiss all")
    phone.hides(OUTBOX)
    assert phone.texts("#not-persistent")
    phone.says("#unrecorded", "This was kept")


def test_signing_out_warns_of_unsent_taps_and_then_clears_the_device(packed, signal):
    gate = reverse("club:check_in", args=[EventFactory(starts_at=timezone.now()).pk])
    CharacterFactory(name="Wren")
    phone = packed(UserFactory(is_referee=True), 1)
    signal.cut()
    phone.open(gate)
    phone.press("Check in Wren")
    phone.follow("More")
    warning = phone.press_and_answer("Sign out", yes=False)
    assert warning == "1 change has not been sent, and will be lost. Sign out anyway?"
    phone.says(OUTBOX, "1 change is waiting to be sent.")

    with phone.next_page():
        phone.press_and_answer("Sign out", yes=True)
    phone.shows("h1", "No signal")
    assert phone.evaluate(KEPT) == 0
    assert phone.evaluate("() => Object.keys(localStorage)") == ["leaving"]
    with phone.next_page():
        signal.restore()
    phone.says("a", "Sign in")
    assert not CheckIn.objects.exists()


def test_over_plain_http_an_open_page_still_queues_and_says_so(
    phone_of, signal, live_server, settings
):
    gate = reverse("club:check_in", args=[EventFactory(starts_at=timezone.now()).pk])
    CharacterFactory(name="Wren")
    phone = phone_of(None, "about:blank")
    settings.ALLOWED_HOSTS = [*settings.ALLOWED_HOSTS, phone.hotspot.rstrip(".")]
    phone.open(live_server.url.replace("localhost", phone.hotspot) + gate)
    sign_in(phone, UserFactory(is_referee=True))
    assert phone.evaluate("() => isSecureContext") is False
    phone.says("#must-stay-open", "Keep this page open.")

    signal.cut()
    phone.press("Check in Wren")
    phone.says("#roster", "✓ Wren, Fighter · waiting")
    phone.says(OUTBOX, "No signal. 1 change is waiting to be sent.")
    signal.restore()  # No event tells of it, as when the signal was only poor.
    has_sent_all(phone)
    assert CheckIn.objects.count() == 1


def test_a_card_is_shown_scanned_and_checked_in_with_no_signal(packed, signal):
    EventFactory(starts_at=timezone.now())
    wren = CharacterFactory(name="Wren", player__name="Wren", player__user=UserFactory())
    CharacterFactory(name="Moss")
    holder, gate = packed(wren.player.user, 1), packed(UserFactory(is_referee=True), 1)
    signal.cut()
    for phone, link, place in (
        (holder, "The card of Wren", "My card"),
        (gate, "Check-in", "Check-in"),
    ):
        phone.open("/")
        phone.follow(link, "main")
        phone.follow(place, ".places")  # The bar's links are redirects.
        phone.shows(".places [aria-current]", place)
    gate.evaluate(CAMERA, holder.read("img[alt*='QR code']", "src"))
    gate.press("Scan a card")
    gate.shows("#found", "Card read.")
    gate.shows("#roster > li strong", "Wren")
    gate.press("Check in")
    gate.says(OUTBOX, "No signal. 1 change is waiting to be sent.")
    signal.restore(gate)
    has_sent_all(gate)
    assert CheckIn.objects.get().character == wren


def test_an_open_tally_follows_a_new_rank_and_refuses_what_the_site_would(phone_of, signal):
    defaults.install()
    mage = CharacterFactory(calling="mage", player__user=UserFactory())
    phone = phone_of(mage.player.user, reverse("magic:tally", args=[mage.pk]))
    signal.cut()
    phone.unfold("Enter a Land Event")
    for name, left in (
        ("Start the Land Event", 3),
        ("Cast Witchlight", 2),
        ("Interrupted Witchlight", 1),
        ("End the Land Event", 3),
        ("Cast Witchlight", 2),
        ("Interrupted Witchlight", 1),
    ):
        phone.press(name)
        phone.shows(".left", str(left))
    phone.press("Reverse Land Event over")
    phone.says("#refused", "that would need 1 more point.")
    phone.says(OUTBOX, "6 changes are waiting to be sent.")

    assert "Cast Lightning Bolt" not in " ".join(phone.texts("button"))
    Credit.objects.create(character=mage, amount=15, reason="Brought forward")
    signal.restore(phone)
    phone.says(".caster-head", "Rank 4")
    has_sent_all(phone)
    phone.press("Cast Lightning Bolt")
    phone.says("#pool", "9 of 12 points left")
    has_sent_all(phone)


def test_a_second_character_is_refused_the_days_land_event_with_no_signal(phone_of, signal):
    defaults.install()
    mage = CharacterFactory(calling="mage", player__user=UserFactory())
    druid = CharacterFactory(calling="druid", player=mage.player)
    first = phone_of(mage.player.user, reverse("magic:tally", args=[mage.pk]))
    second = first.new_tab(reverse("magic:tally", args=[druid.pk]))
    signal.cut()

    def start(tab):
        tab.unfold("Enter a Land Event")
        tab.press("Start the Land Event")

    start(first)
    second.says(OUTBOX, "1 change is waiting to be sent.")
    start(second)
    second.says("#refused", "one Land Event a day")
    first.press("Undo")
    second.says(OUTBOX, "2 changes are waiting to be sent.")
    second.press("Start the Land Event")
    second.says(OUTBOX, "3 changes are waiting to be sent.")


def test_a_refused_tap_leaves_the_outbox_once_it_is_corrected(phone_of, war):
    phone = phone_of(war.referee, "/realm/battles/B1/")
    phone.fill("In surcoats", "6")
    phone.fill("Allies", "9")
    phone.press("Record the muster")
    phone.says(OUTBOX, "1 change was not saved.")
    phone.fill("Allies", "2")
    phone.press("Record the muster")
    has_sent_all(phone)


def test_nobody_is_checked_in_offline_at_an_event_that_was_rained_out(phone_of, signal):
    event = EventFactory(starts_at=timezone.now(), cancelled=True)
    CharacterFactory(name="Wren")
    phone = phone_of(UserFactory(is_referee=True), reverse("club:check_in", args=[event.pk]))
    signal.cut()
    phone.press("Check in Wren")
    phone.says("#found", "rained out")
    phone.shows("#present", "0")


def test_a_check_in_is_one_request_and_another_phone_is_seen_without_a_new_page(packed, signal):
    event = EventFactory(starts_at=timezone.now(), attendance_taken=True)
    _, moss, _ = (CharacterFactory(name=name) for name in ("Wren", "Moss", "Fox"))
    phone, gate = packed(UserFactory(is_referee=True), 1), reverse("club:check_in", args=[event.pk])

    def fetched():
        return [urlsplit(address).path for address in phone.evaluate(FETCHED)]

    phone.open(gate)
    phone.until(lambda: gate in fetched())  # A page begins by fetching a copy to keep.
    phone.evaluate("() => performance.clearResourceTimings()")
    phone.press("Check in Wren")
    phone.until(CheckIn.objects.exists)
    attendance.check_in(SYSTEM, event, moss)
    has_sent_all(phone)
    phone.shows("#present", "2")
    polls = [reverse(route, args=[event.pk]) for route in ("club:checked_in", "club:arrivals")]
    caused = [path for path in fetched() if not path.startswith(("/static/", *polls))]
    assert caused == [reverse("field_taps")]

    signal.cut()
    phone.reload()
    phone.shows("#present", "2")
    phone.press("Undo the check-in of " + moss.player.name)
    phone.says(OUTBOX, "1 change is waiting to be sent.")
    signal.restore(phone)
    has_sent_all(phone)
    assert [entry.character.name for entry in CheckIn.objects.all()] == ["Wren"]


def test_the_manifest_is_sound_and_the_outbox_is_not_printed(visit, war):
    """On Chromium alone, since WebKit's driver can neither read a manifest nor emulate print."""
    page = visit(war.referee)
    assert page.context.new_cdp_session(page).send("Page.getAppManifest")["errors"] == []
    page.goto("/realm/battles/B1/")
    page.get_by_label("In surcoats").first.fill("6")
    page.get_by_label("Allies").first.fill("9")
    page.get_by_role("button", name="Record the muster").click()
    outbox = page.get_by_role("complementary", name="Outbox")
    expect(outbox).to_contain_text("1 change was not saved.")
    page.emulate_media(media="print")
    expect(outbox).to_be_hidden()
