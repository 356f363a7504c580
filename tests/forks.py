"""Other processes, forked from this one so that none has to start Django again."""

import multiprocessing
import os
import traceback

import pytest
from django.db import connections

from club.refusals import Refusal
from tests.processes import PATIENCE

needs_fork = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")


def _context():
    return multiprocessing.get_context("fork")


class Fork:
    """Runs `work(tell)`, where `tell(x)` is heard here. Leaving a `with` block kills it."""

    def __init__(self, work):
        connections.close_all()  # Two processes cannot share one.
        self._heard, told = _context().Pipe(duplex=False)
        self.process = _context().Process(target=self._run, args=(work, told.send))
        self.process.start()
        told.close()

    @staticmethod
    def _run(work, tell):
        try:
            work(tell)
        except Exception:
            tell(AssertionError(f"A process failed.\n{traceback.format_exc()}"))
        finally:
            connections.close_all()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()
        self._heard.close()

    def hear(self):
        assert self._heard.poll(PATIENCE), "A process hung."
        message = self._heard.recv()
        if isinstance(message, AssertionError):
            raise message
        return message

    def kill(self):
        self.process.kill()
        self.process.join()


def barrier(parties):
    return _context().Barrier(parties, timeout=PATIENCE)


def race(works):
    """What each work returns, when all start at one moment in processes of their own."""
    start = barrier(len(works))

    def when_all_are_ready(work):
        def run(tell):
            connections["default"].ensure_connection()
            start.wait()
            tell(work())

        return run

    forks = []
    try:
        forks.extend(Fork(when_all_are_ready(work)) for work in works)
        return [fork.hear() for fork in forks]
    finally:
        for fork in forks:
            fork.__exit__()


def unless_refused(work, *codes):
    """The work's answer, or None if it is refused with one of these codes."""
    try:
        return work()
    except Refusal as refusal:
        if refusal.code not in codes:
            raise
    return None
