"""Times requests in turn with the bare page, so that a machine's changes of pace cancel out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import median
from time import perf_counter
from typing import TypeVar

from django.db import connection

from club.models import User
from harchaon.demo.benchmark.bare import BareSite
from harchaon.demo.benchmark.browser import Browser

T = TypeVar("T")

BARE_PAGES_EACH_SIDE = 2


@dataclass(frozen=True)
class Run:
    """One request, or several that make up one action."""

    milliseconds: float
    queries: int
    bare_pages: tuple[float, ...] = ()
    """The milliseconds of each bare page that was timed just before or after it."""

    def __add__(self, other: "Run") -> "Run":
        return Run(
            self.milliseconds + other.milliseconds,
            self.queries + other.queries,
            self.bare_pages + other.bare_pages,
        )


@dataclass(frozen=True)
class Timing:
    """The medians of a row's runs."""

    milliseconds: float
    bare_pages: float
    queries: int

    @classmethod
    def of(cls, runs: Sequence[Run]) -> "Timing":
        return cls(
            median(run.milliseconds for run in runs),
            median(run.milliseconds / median(run.bare_pages) for run in runs),
            max(run.queries for run in runs),
        )


class Stopwatch:
    def __init__(self, user: User, clock: Callable[[], float] = perf_counter) -> None:
        self._clock = clock
        self._bare = Browser(user)
        self._bare.client.handler = BareSite()
        self._bare.get("/")
        self._bare_runs: list[Run] = []

    def time(self, request: Callable[[], T]) -> tuple[Run, T]:
        before = self._bare_pages()
        run, answer = self._time(request)
        return Run(run.milliseconds, run.queries, before + self._bare_pages()), answer

    def bare_page(self) -> Timing:
        """The median of every bare page so far."""
        runs = self._bare_runs
        return Timing(median(run.milliseconds for run in runs), 1, runs[-1].queries)

    def _bare_pages(self) -> tuple[float, ...]:
        self._bare.get("/")  # The first after other work is slow, and would flatter every row.
        runs = [self._time(lambda: self._bare.get("/"))[0] for _ in range(BARE_PAGES_EACH_SIDE)]
        self._bare_runs += runs
        return tuple(run.milliseconds for run in runs)

    def _time(self, request: Callable[[], T]) -> tuple[Run, T]:
        queries = 0

        def count(run: Callable[..., object], *arguments: object) -> object:
            nonlocal queries
            queries += 1
            return run(*arguments)

        with connection.execute_wrapper(count):
            began = self._clock()
            answer = request()
            return Run(1000 * (self._clock() - began), queries), answer
