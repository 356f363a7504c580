"""Making code that takes no steps, such as a visitor's request, pause as long work does."""

import gc
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.db import connection

from club import long_work
from harchaon.hosting.middleware import Handler

SWITCH_SECONDS = 0.0005
"""How long a thread waits for another that is computing. Python's own figure is ten times this."""

_gives_way = ContextVar("gives_way", default=False)


def shorten_pauses() -> None:
    """For a process that has loaded the site, and is about to serve it."""
    sys.setswitchinterval(SWITCH_SECONDS)
    # A collection stops every thread. It need not scan the modules. A full one should not be set
    # off by the thousands of records that a replay reads and soon drops.
    gc.freeze()
    gc.set_threshold(5_000, 10, 100)


@contextmanager
def always_giving_way() -> Iterator[None]:
    """Takes a `long_work.step` at every function call, which makes the code a few times slower.

    It stops at the first write, because after that a call may come while the database is locked.
    """
    mark = _gives_way.set(True)
    try:
        with connection.execute_wrapper(_watch_for_writes):
            sys.setprofile(_step)
            yield
    finally:
        sys.setprofile(None)
        _gives_way.reset(mark)


def note_members_requests(get_response: Handler) -> Handler:
    """Middleware that tells long work and visitors when there is a member's request to wait for."""
    noting = long_work.note_ordinary_requests(get_response)
    return lambda request: get_response(request) if _gives_way.get() else noting(request)


def _step(frame: object, event: str, argument: object) -> None:
    if event == "call":
        long_work.step()


def _watch_for_writes(execute: Callable[..., object], sql: str, *arguments: object) -> object:
    if connection.in_atomic_block or not sql.startswith("SELECT"):
        sys.setprofile(None)
    return execute(sql, *arguments)
