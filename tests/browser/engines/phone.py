"""One set of steps for two browser engines, so that a journey is written once."""

import time
from abc import ABC, abstractmethod
from contextlib import contextmanager

from tests.browser.waiting import PATIENCE_SECONDS

SHOWN = """(part) => [...document.querySelectorAll(part)]
  .filter((each) => each.checkVisibility({ visibilityProperty: true }))
  .map((each) => each.textContent.replace(/\\s+/g, " ").trim())"""
PAGE = "() => `${location}, which says:\\n${document.body.innerText}`"


class Phone(ABC):
    """One tab of a browser. Each step waits until it can be done.

    A `part` is a CSS selector. A control is named by some of its words, and the first is taken.
    """

    hotspot: str
    """A name for the live server that this engine does not take for a secure context."""
    interruption: type[Exception]
    """What `evaluate` raises when its page is replaced."""

    @abstractmethod
    def open(self, address): ...

    @abstractmethod
    def reload(self): ...

    @abstractmethod
    def new_tab(self, address): ...

    @abstractmethod
    def clear_cookies(self): ...

    @abstractmethod
    def evaluate(self, function, argument=None): ...

    @abstractmethod
    def press(self, button, within="body", *, twice=False): ...

    @abstractmethod
    def press_and_answer(self, button, *, yes):
        """Gives the question that the button asked."""

    @abstractmethod
    def click_link(self, link, within): ...

    @abstractmethod
    def unfold(self, summary): ...

    @abstractmethod
    def fill(self, label, text, within="body"): ...

    @abstractmethod
    def choose(self, label, option): ...

    @abstractmethod
    def tick(self, label, group): ...

    @abstractmethod
    def is_ticked(self, label, group): ...

    @abstractmethod
    def value(self, label): ...

    def follow(self, link, within="body"):
        with self.next_page():
            self.click_link(link, within)

    @contextmanager
    def next_page(self):
        """Waits, after its block, until another page has replaced this one and has loaded."""
        self.evaluate("() => { window.isOld = true; }")
        yield
        self.until(lambda: self.evaluate("() => !window.isOld && document.readyState"), "complete")

    def until(self, look, expected=True):
        """Waits until `look()` gives what is expected, or what a function expects."""
        is_right = expected if callable(expected) else lambda found: found == expected
        deadline = time.monotonic() + PATIENCE_SECONDS
        while True:
            try:
                if is_right(found := look()):
                    return found
            except self.interruption as error:
                found = error
            assert time.monotonic() < deadline, f"Still {found!r}, on {self.evaluate(PAGE)}"
            time.sleep(0.05)

    def texts(self, part):
        return self.evaluate(SHOWN, part)

    def says(self, part, words):
        self.until(lambda: " ".join(self.texts(part)), lambda text: words in text)

    def shows(self, part, *texts):
        """Just these are in sight, each with just these words."""
        self.until(lambda: self.texts(part), list(texts))

    def hides(self, part):
        self.shows(part)

    def read(self, part, name):
        return self.evaluate("([part, name]) => document.querySelector(part)[name]", [part, name])
