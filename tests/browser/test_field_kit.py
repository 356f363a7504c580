import re
from datetime import UTC, datetime

import pytest
from django.core.servers.basehttp import ServerHandler
from django.urls import reverse
from django.utils import timezone
from playwright.sync_api import expect

from club.models import CheckIn, JournalEntry, Tap
from magic import defaults
from magic.models import Entry
from realm.rules.docket import AssignReferee, ReportResult
from realm.rules.records import Outcome
from tests.factories import PASSWORD, CharacterFactory, EventFactory, UserFactory

KEPT = """async () => {
  const shelf = await caches.open("pages");
  return (await shelf.keys()).length;
}"""


class Signal:
    """The way to the live server. It is cut there, so that a service worker loses it too."""

    state = "good"

    def set(self, page, state):
        self.state = state
        if state != "none":
            page.evaluate("dispatchEvent(new Event('online'))")


@pytest.fixture
def signal(monkeypatch):
    way, run = Signal(), ServerHandler.run

    def relay(handler, site):
        is_tap = handler.base_env["PATH_INFO"] == reverse("field_taps")
        if way.state == "good" or (way.state == "loses replies" and not is_tap):
            return run(handler, site)
        if way.state == "loses replies":
            handler.setup_environ()
            site(handler.environ, lambda *_: None).close()
        handler.request_handler.close_connection = True
        return None

    monkeypatch.setattr(ServerHandler, "run", relay)
    return way


@pytest.fixture(autouse=True)
def midday(club):
    """Whatever the hour, keeps the club's midnight well away from the test."""
    club.time_zone = f"Etc/GMT{datetime.now(UTC).hour - 12:+}"
    club.save()


@pytest.fixture(autouse=True)
def patience():
    expect.set_options(timeout=20_000)  # A retry waits a few seconds.
    yield
    expect.set_options(timeout=5_000)


@pytest.fixture
def packed(visit):
    """`packed(user, n)` is a phone that has opened only the home page, and so kept n pages."""

    def pack(user, pages):
        page = visit(user, "/", service_workers="allow")
        page.evaluate("navigator.serviceWorker.ready")
        for _ in range(200):
            if page.evaluate(KEPT) == pages:
                break
            page.wait_for_timeout(100)
        assert page.evaluate(KEPT) == pages
        return page

    return pack


def press(page, name):
    page.get_by_role("button", name=name).first.click()


def outbox(page):
    return page.get_by_role("complementary", name="Outbox")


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
    page.get_by_label("Find a player").fill("<i>Łukasz")
    page.get_by_label("Class").select_option(label="Monk")
    press(page, "Add and check in")
    page.reload()
    expect(page.locator("#present")).to_have_text("2")
    expect(page.locator("#newcomers")).to_contain_text("<i>Łukasz")
    expect(outbox(page)).to_contain_text("No signal. 4 taps are waiting.")

    page.context.clear_cookies()
    signal.set(page, "good")
    outbox(page).get_by_role("link", name="Sign in").click()
    expect(outbox(page)).to_contain_text(f"Sign in again as {referee}. 4 taps are waiting.")
    sign_in(page, other)
    expect(outbox(page)).to_contain_text("4 taps by another account are unsent.")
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
    page, tally = packed(mage.player.user, 1), reverse("magic:tally", args=[mage.pk])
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
    scene = realm_case("""
        map: h h h
        countries: {Avalon: {land: [A1]}, Borea: {land: [C1, B1]}}
        steps: [{declare_war: {by: Avalon, at: B1}}, {lock: {}}]
    """)
    referee = UserFactory(username="rhian", is_referee=True)
    scene.run(AssignReferee(at="B1", referee=referee.pk, name="rhian"))
    page = packed(referee, 2)
    signal.set(page, "none")
    page.goto("/realm/battles/B1/")
    page.get_by_label("In surcoats").first.fill("6")
    press(page, "Record the muster")
    page.get_by_label("Allies").first.fill("9")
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
    expect(outbox(page)).to_contain_text("2 taps were not recorded.")
    expect(page.locator("#standing")).to_contain_text("Borea won 2–0")
    assert JournalEntry.objects.filter(kind="realm.record_muster").count() == 1

    office = visit(marshall, "/")
    office.on("dialog", lambda dialog: dialog.accept())
    office.get_by_role("link", name="1 conflict to settle").click()
    expect(office.locator(".conflict")).to_contain_text(re.compile("Borea won.*Avalon won", re.S))
    expect(office.get_by_text("Avalon, allies: 9.").first).to_be_visible()
    press(office, "Keep this version")
    expect(office.get_by_text("No two devices disagree")).to_be_visible()
    assert scene.realm.battles["B1"].outcome.winner == scene.id("Avalon")
    page.goto(reverse("field_kit"))
    expect(page.locator("#unrecorded")).to_contain_text("This was kept")


def test_signing_out_warns_of_unsent_taps_and_then_clears_the_device(packed, signal):
    gate = reverse("club:check_in", args=[EventFactory(starts_at=timezone.now()).pk])
    CharacterFactory(name="Wren")
    page = packed(UserFactory(is_referee=True), 1)
    signal.set(page, "none")
    page.goto(gate)
    press(page, "Check in Wren")
    page.get_by_text("Menu").click()
    warnings = []
    page.once("dialog", lambda dialog: warnings.append(dialog.message) or dialog.dismiss())
    press(page, "Sign out")
    assert warnings == ["1 tap has not been sent, and will be lost. Sign out anyway?"]
    expect(outbox(page)).to_contain_text("1 tap is waiting.")

    page.once("dialog", lambda dialog: dialog.accept())
    press(page, "Sign out")
    expect(page.get_by_role("heading", name="No signal")).to_be_visible()
    assert page.evaluate(KEPT) == 0
    assert page.evaluate("Object.keys(localStorage)") == ["leaving"]
    signal.set(page, "good")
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
    expect(outbox(page)).to_contain_text("No signal. 1 tap is waiting.")
    signal.state = "good"  # No event tells of it, as when the signal was only poor.
    expect(outbox(page)).to_be_hidden()
    assert CheckIn.objects.count() == 1
