"""The steps of a `Phone` on Chromium, with Playwright."""

from playwright.sync_api import Error

from tests.browser.engines.phone import Phone


class ChromiumPhone(Phone):
    hotspot = "park.test"  # The `chromium` fixture maps it.
    interruption = Error

    def __init__(self, page):
        self.page = page

    def open(self, address):
        self.page.goto(address)

    def reload(self):
        self.page.reload()

    def new_tab(self, address):
        tab = ChromiumPhone(self.page.context.new_page())
        tab.open(address)
        return tab

    def clear_cookies(self):
        self.page.context.clear_cookies()

    def evaluate(self, function, argument=None):
        return self.page.evaluate(function, argument)

    def press(self, button, within="body", *, twice=False):
        control = self.page.locator(within).get_by_role("button", name=button).first
        control.click(click_count=2 if twice else 1)

    def press_and_answer(self, button, *, yes):
        self.page.once("dialog", lambda dialog: dialog.accept() if yes else dialog.dismiss())
        with self.page.expect_event("dialog") as asked:
            self.press(button)
        return asked.value.message

    def click_link(self, link, within):
        self.page.locator(within).get_by_role("link", name=link).first.click()

    def unfold(self, summary):
        self.page.locator("summary", has_text=summary).click()

    def fill(self, label, text, within="body"):
        self.page.locator(within).get_by_label(label).first.fill(text)

    def choose(self, label, option):
        self.page.get_by_label(label).select_option(label=option)

    def tick(self, label, group):
        self.page.get_by_role("group", name=group).get_by_label(label).check()

    def is_ticked(self, label, group):
        return self.page.get_by_role("group", name=group).get_by_label(label).is_checked()

    def value(self, label):
        return self.page.get_by_label(label).first.input_value()
