"""The steps of a `Phone` on WebKitGTK, which has Safari's engine. Playwright cannot drive it."""

import os
import shutil
import subprocess
from contextlib import ExitStack, contextmanager
from urllib.parse import urljoin

import pytest
from django.templatetags.static import static
from selenium import webdriver
from selenium.common import exceptions
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.remote_connection import RemoteConnection
from selenium.webdriver.support.expected_conditions import alert_is_present
from selenium.webdriver.support.select import Select

from tests.browser.engines.phone import Phone

SETTINGS = {
    "GIO_USE_PROXY_RESOLVER": "dummy",
    "NO_AT_BRIDGE": "1",
    "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
}
FIND = """([part, words]) => [...document.querySelectorAll(part)].find((each) =>
  each.checkVisibility()
  && (each.ariaLabel ?? each.textContent).replace(/\\s+/g, " ").includes(words))"""
LABELLED = """([label, within, group]) => [...document.querySelectorAll(`${within} label`)]
  .filter((each) => each.checkVisibility() && each.textContent.includes(label))
  .find((each) => !group || each.closest("fieldset")?.firstElementChild.textContent.includes(group))
  ?.control"""
READY = """(control) => {
  control.scrollIntoView({ block: "center" }); // The outbox lies over the foot of the screen.
  return !control.disabled && !control.ariaDisabled;
}"""


@contextmanager
def browser(site, cookies):
    """A new browser on a screen of its own, as narrow as its toolbar allows."""
    program = shutil.which("WebKitWebDriver")
    if not (program and shutil.which("Xvfb")):
        pytest.skip("needs WebKitWebDriver and Xvfb, which are not on the PATH")
    with ExitStack() as stack:
        command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1100x1000x24", "-nolisten", "tcp"]
        screen = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        stack.callback(screen.terminate)
        display = {"DISPLAY": f":{screen.stdout.readline().strip()}"}
        service = webdriver.WebKitGTKService(program, env=os.environ | SETTINGS | display)
        service.start()
        stack.callback(service.stop)
        connection = RemoteConnection(client_config=ClientConfig(service.service_url))
        driver = webdriver.Remote(connection, options=webdriver.WebKitGTKOptions())
        phone = WebKitPhone(stack.enter_context(driver), site)
        phone.open(static("css/site.css"))  # A cookie can be given only to a site that is open.
        for name, value in cookies.items():
            driver.add_cookie({"name": name, "value": value})
        yield phone


class WebKitPhone(Phone):
    hotspot = "park.localhost."  # Loopback to GLib. WebKit trusts it only without the last dot.
    interruption = exceptions.WebDriverException

    def __init__(self, driver, site):
        self._driver, self._window, self.site = driver, driver.current_window_handle, site
        driver.set_window_size(390, 880)

    @property
    def driver(self):
        if self._driver.current_window_handle != self._window:
            self._driver.switch_to.window(self._window)
        return self._driver

    def open(self, address):
        with self.next_page():
            self.driver.get(urljoin(self.site, address))

    def reload(self):
        with self.next_page():
            self.driver.refresh()

    def new_tab(self, address):
        self.driver.switch_to.new_window("window")
        tab = WebKitPhone(self._driver, self.site)
        tab.open(address)
        return tab

    def clear_cookies(self):
        self.driver.delete_all_cookies()

    def evaluate(self, function, argument=None):
        return self.driver.execute_script(f"return ({function})(arguments[0])", argument)

    def press(self, button, within="body", *, twice=False):
        control = self._ready(FIND, f"{within} button", button)
        if twice:
            webdriver.ActionChains(self.driver, duration=0).double_click(control).perform()
        else:
            control.click()

    def press_and_answer(self, button, *, yes):
        self.press(button)
        dialog = self.until(lambda: alert_is_present()(self._driver), bool)
        question = dialog.text
        (dialog.accept if yes else dialog.dismiss)()
        return question

    def click_link(self, link, within):
        self._ready(FIND, f"{within} a", link).click()

    def unfold(self, summary):
        self._ready(FIND, "summary", summary).click()

    def fill(self, label, text, within="body"):
        field = self._ready(LABELLED, label, within)
        field.clear()
        field.send_keys(text)

    def choose(self, label, option):
        Select(self._ready(LABELLED, label, "body")).select_by_visible_text(option)

    def tick(self, label, group):
        self._ready(LABELLED, label, "body", group).click()

    def is_ticked(self, label, group):
        return self._ready(LABELLED, label, "body", group).is_selected()

    def value(self, label):
        return self._ready(LABELLED, label, "body").get_property("value")

    def _ready(self, finder, *terms):
        def find():
            control = self.evaluate(finder, terms)
            return control and self.evaluate(READY, control) and control

        return self.until(find, bool)
