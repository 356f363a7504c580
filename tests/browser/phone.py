"""What a thumb does. No step here types an address."""

from playwright.sync_api import expect

from tests.browser.maps import on_screen


def follow(page, name, within=None):
    _go(page, (within or page.get_by_role("main")).get_by_role("link", name=name).first)


def press(page, name):
    _go(page, page.get_by_role("main").get_by_role("button", name=name).first)


def bar(page, name):
    _go(page, page.get_by_role("navigation", name="Main").get_by_role("link", name=name))


def home(page):
    _go(page, page.locator(".brand"))


def tap(page, hexes):
    page.wait_for_selector(".map.live")
    page.get_by_role("button", name="Show the whole map").click()
    for at in hexes.split():
        page.touchscreen.tap(*on_screen(page, at))


def record(page, what):
    """A battle's page stays put, and sends what is recorded through its outbox."""
    with page.expect_response("**/field/taps/"):
        page.get_by_role("button", name=f"Record the {what}").click()


def says(page, *texts):
    for text in texts:
        expect(page.get_by_role("main")).to_contain_text(text)


def with_thumb(page):
    """The page, with each "are you sure?" answered yes."""
    page.on("dialog", lambda dialog: dialog.accept())
    return page


def _go(page, target):
    with page.expect_navigation():
        target.click()
    assert page.evaluate("document.documentElement.scrollWidth") == 390, f"{page.url} overflows"
