"""What every browser test waits for, so that none depends on the speed of the machine."""

import threading
from contextlib import contextmanager

PATIENCE_SECONDS = 30


def and_load(click):
    """Playwright's click ends when the next page begins to arrive, before its scripts have run."""

    def click_and_load(locator, **options):
        click(locator, **options)
        locator.page.wait_for_load_state()

    return click_and_load


@contextmanager
def for_the_server():
    """A request outlives its browser, and must not write to the next test's database."""
    earlier = set(threading.enumerate())
    yield
    for thread in set(threading.enumerate()) - earlier:
        if "process_request_thread" in thread.name:
            thread.join(PATIENCE_SECONDS)
