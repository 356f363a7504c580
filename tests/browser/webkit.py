"""Drives WebKitGTK, which has Safari's engine, with Selenium on a screen of its own."""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest

selenium = pytest.importorskip("selenium.webdriver", reason="needs requirements-dev.txt")

from selenium.common.exceptions import WebDriverException  # noqa: E402
from selenium.webdriver.support.wait import WebDriverWait  # noqa: E402
from selenium.webdriver.webkitgtk.service import Service  # noqa: E402

PATIENCE_SECONDS = 40


@contextmanager
def _screen():
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "800x1000x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


@contextmanager
def browser():
    driver = shutil.which("WebKitWebDriver")
    if not (driver and shutil.which("Xvfb")):
        pytest.skip("needs WebKitWebDriver and Xvfb, which are not on the PATH")
    with _screen() as display:
        settings = {"DISPLAY": display, "NO_AT_BRIDGE": "1", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        service = Service(driver, env=os.environ | settings)
        with selenium.WebKitGTK(selenium.WebKitGTKOptions(), service) as opened:
            yield opened


class Phone:
    """Each step waits until it can be done, as Playwright's do."""

    def __init__(self, driver, site):
        self.driver, self.site = driver, site

    def until(self, condition, what):
        wait = WebDriverWait(self.driver, PATIENCE_SECONDS, 0.1, [WebDriverException])
        return wait.until(lambda _: condition(), what)

    def open(self, path):
        self.driver.get(self.site + path)

    def evaluate(self, function, *arguments):
        return self.driver.execute_script(f"return ({function})(...arguments)", *arguments)

    def find(self, xpath):
        def shown():
            found = self.driver.find_elements("xpath", xpath)
            return next((each for each in found if each.is_displayed()), None)

        return self.until(shown, f"Nothing is shown at {xpath}")

    def press(self, words, within=""):
        controls = "*[self::button or self::a or self::label][not(@aria-disabled)]"
        control = self.find(f"{within}//{controls}[contains(normalize-space(), '{words}')]")
        # The outbox lies over the foot of the screen.
        self.evaluate("(control) => control.scrollIntoView({ block: 'center' })", control)
        control.click()

    def text(self, selector):
        return self.evaluate("(part) => document.querySelector(part).innerText", selector)

    def says(self, selector, words):
        self.until(lambda: words in self.text(selector), f"{selector} does not say {words!r}")
