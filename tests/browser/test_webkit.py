"""The field kit's main journeys on WebKit, since every browser on an iPhone uses that engine."""

import pytest
from django.utils import timezone

from club.models import CheckIn, Tap
from magic import defaults
from magic.models import Entry
from realm.rules.docket import AssignReferee
from tests.browser import webkit
from tests.browser.park import CAMERA, KEPT, WAR
from tests.factories import PASSWORD, CharacterFactory, EventFactory, UserFactory

pytestmark = [pytest.mark.browser, pytest.mark.usefixtures("midday")]


@pytest.fixture
def in_the_park(live_server, signal):
    """`in_the_park(user, n)` is a phone that has signed in, kept n pages and lost its signal."""

    def arrive(user, pages):
        phone.open("/sign-in/")
        phone.find("//input[@name='username']").send_keys(user.username)
        phone.find("//input[@name='password']").send_keys(PASSWORD)
        phone.press("Sign in", within="//main")
        is_served = "() => Boolean(navigator.serviceWorker.controller)"
        phone.until(lambda: phone.evaluate(KEPT) == pages, "The pages were not kept")
        phone.until(lambda: phone.evaluate(is_served), "The service worker did not start")
        signal.state = "none"
        phone.open("/")
        return phone

    with webkit.browser() as driver:
        phone = webkit.Phone(driver, live_server.url)
        yield arrive


def send_after_a_reload(phone, signal, waiting):
    phone.driver.refresh()
    phone.says("#outbox", f"No signal. {waiting} change")
    signal.state = "good"
    phone.evaluate("() => dispatchEvent(new Event('online'))")
    phone.until(lambda: Tap.objects.count() == waiting, "The taps were not sent")
    phone.until(lambda: phone.evaluate("() => outbox.hidden"), "The outbox is still shown")


def test_a_card_is_shown_scanned_and_checked_in_with_no_signal(in_the_park, signal):
    EventFactory(starts_at=timezone.now())
    CharacterFactory(name="Moss")
    referee = UserFactory(is_referee=True)
    wren = CharacterFactory(name="Wren", player__name="Wren", player__user=referee)
    phone = in_the_park(referee, 2)
    phone.press("The card of Wren")
    card = phone.find("//div[@class='share']/img").get_attribute("src")

    phone.open("/")
    phone.press("Check-in", within="//main")
    phone.find("//button[@id='scan']")
    phone.evaluate(CAMERA, card)
    phone.press("Scan a card")
    phone.says("#found", "Card read.")
    phone.press("Check in")
    send_after_a_reload(phone, signal, 1)
    assert CheckIn.objects.get().character == wren


def test_the_tally_counts_points_with_no_signal(in_the_park, signal):
    defaults.install()
    mage = CharacterFactory(calling="mage", player__user=UserFactory())
    phone = in_the_park(mage.player.user, 2)
    phone.press("magic points", within="//main")
    phone.says("#outbox", "No signal.")
    for words, left in (("Cast Witchlight", 2), ("Interrupted Witchlight", 1), ("Undo", 2)):
        phone.press(words)
        phone.says("#pool", f"{left} of 3 points left")
    send_after_a_reload(phone, signal, 3)
    assert [entry.kind for entry in Entry.objects.all()] == ["cast", "interrupted", "reverse"]


def test_a_referee_records_a_result_with_no_signal(in_the_park, signal, realm_case):
    scene, referee = realm_case(WAR), UserFactory(is_referee=True)
    scene.run(AssignReferee(at="B1", referee=referee.pk, name="rhian"))
    phone = in_the_park(referee, 2)
    phone.open("/realm/battles/B1/")
    phone.says("#outbox", "No signal.")
    for bout in (1, 2):
        phone.press("Avalon", within=f"//fieldset[contains(legend, 'bout {bout}')]")
    phone.press("Record the result")
    phone.says("main", "The result is waiting to be sent.")
    send_after_a_reload(phone, signal, 1)
    assert scene.realm.battles["B1"].outcome.winner == scene.id("Avalon")
