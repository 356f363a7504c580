"""A line of jobs that a few threads serve, fairly among those who sent them."""

import logging
from collections import deque
from collections.abc import Callable, Hashable
from threading import Condition, Thread
from typing import NamedTuple

from harchaon.hosting.giving_way import always_giving_way

logger = logging.getLogger(__name__)

THREADS = 2


class Job(NamedTuple):
    run: Callable[[], object]
    turn_away: Callable[[], object]


class Line:
    """Senders take turns, and each has one job running at most. Every job gives way to members."""

    def __init__(self, room: int) -> None:
        self._room = room
        self._waiting: dict[Hashable, deque[Job]] = {}  # In the order of the senders' turns.
        self._running: set[Hashable] = set()
        self._changed = Condition()
        for number in range(THREADS):
            Thread(target=self._serve, name=f"visitors-{number}", daemon=True).start()

    def add(self, sender: Hashable, job: Job) -> None:
        """When the line is full, whoever has the most jobs in it loses their newest."""
        with self._changed:
            self._waiting.setdefault(sender, deque()).append(job)
            self._changed.notify_all()
            if sum(map(len, self._waiting.values())) <= self._room:
                return
            greediest = max(reversed(self._waiting), key=lambda each: len(self._waiting[each]))
            lost = self._waiting[greediest].pop()
            if not self._waiting[greediest]:
                del self._waiting[greediest]
        lost.turn_away()

    def finish(self, timeout: float) -> None:
        """Drops the jobs that have not started, and waits for those that have."""
        with self._changed:
            self._room = 0
            self._waiting.clear()
            self._changed.wait_for(lambda: not self._running, timeout)

    def _serve(self) -> None:
        while True:
            sender, job = self._next()
            try:
                with always_giving_way():
                    job.run()
            except Exception:
                logger.exception("A visitor's request failed.")
            with self._changed:
                self._running.remove(sender)
                if sender in self._waiting:
                    self._waiting[sender] = self._waiting.pop(sender)  # To the back.
                self._changed.notify_all()

    def _next(self) -> tuple[Hashable, Job]:
        with self._changed:
            self._changed.wait_for(lambda: self._waiting.keys() - self._running)
            sender = next(each for each in self._waiting if each not in self._running)
            self._running.add(sender)
            job = self._waiting[sender].popleft()
            if not self._waiting[sender]:
                del self._waiting[sender]
            return sender, job
