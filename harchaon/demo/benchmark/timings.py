"""Timing whole requests, in this process."""

from collections.abc import Callable
from dataclasses import dataclass
from secrets import token_hex
from statistics import median
from time import perf_counter

from django.db import connection
from django.test import Client, override_settings
from django.urls import reverse

from club.models import User
from club.viewer import SYSTEM
from harchaon.demo.benchmark import bare
from harchaon.demo.benchmark.realms import Campaign
from harchaon.demo.plans import PlanWriter
from realm.rules import marching
from realm.rules.docket import ReportResult
from realm.rules.recall import Recall
from realm.rules.seasons import SettleSeason
from realm.selectors.plans.scenarios import scenario_of
from realm.services import commands

Request = Callable[[], object]
PLAN_EVENTS = 26


class Failed(Exception):
    """A request did not do its job, so its time would mean nothing."""


@dataclass(frozen=True)
class Timing:
    milliseconds: float
    queries: int


def _client(user: User | None) -> Client:
    client = Client(SERVER_NAME="localhost", headers={"Accept-Encoding": "gzip"})
    if user:
        client.force_login(user, backend="django.contrib.auth.backends.ModelBackend")
    return client


def _once(request: Request) -> Timing:
    queries = 0

    def count(run: Callable[..., object], *arguments: object) -> object:
        nonlocal queries
        queries += 1
        return run(*arguments)

    with connection.execute_wrapper(count):
        began = perf_counter()
        request()
        return Timing(1000 * (perf_counter() - began), queries)


def _median(timings: list[Timing]) -> Timing:
    """The median time. The first run warms the caches, and is left out."""
    warm = timings[1:]
    return Timing(round(median(t.milliseconds for t in warm), 2), max(t.queries for t in warm))


class Bench:
    def __init__(self, campaign: Campaign, repeats: int) -> None:
        self.campaign, self.repeats = campaign, repeats
        self.country = next(iter(campaign.liaisons))
        self.liaison = _client(campaign.liaisons[self.country].user)
        self.marshall = _client(campaign.marshall.user)

    def measure(self) -> dict[str, Timing]:
        self._all_file()
        with override_settings(**bare.SETTINGS):
            timings = {"bare_page": self._page(_client(self.campaign.player), "/", 10)}
        return timings | {
            "dashboard": self._page(self.liaison, reverse("home")),
            "player_page": self._page(_client(self.campaign.player), reverse("player_page")),
            "event_desk": self._page(self.marshall, reverse("realm:desk")),
            "map_page": self._page(self.liaison, reverse("realm:map")),
            "plan": self._page(self.liaison, self._plan()),
            "file_declaration": _median([self._file() for _ in range(self.repeats + 1)]),
            "lock_and_close": _median([self._event() for _ in range(self.repeats // 6 + 2)]),
        }

    def _page(self, client: Client, path: str, times: int = 1) -> Timing:
        def get() -> None:
            if (status := client.get(path).status_code) != 200:
                raise Failed(f"{path} answered {status}.")

        return _median([_once(get) for _ in range(self.repeats * times + 1)])

    def _post(self, client: Client, path: str, **fields: object) -> Timing:
        return _once(lambda: client.post(path, {"once": token_hex(8), **fields}))

    def _all_file(self) -> None:
        for country in self.campaign.liaisons:
            self.campaign.grow(country)
            self.campaign.build(country, "village")

    def _plan(self) -> str:
        """The address of a plan that searches and builds whenever it can, for a year."""
        writer = PlanWriter(self.campaign.liaisons[self.country], self.country)
        plan = writer.write("A year", [writer.searching, writer.building("village")], PLAN_EVENTS)
        events = len(scenario_of(plan, self.campaign.club).events)
        if events != PLAN_EVENTS or not plan.steps:
            raise Failed(f"The plan has {events} events and {len(plan.steps)} steps.")
        return reverse("realm:plan", args=[self.country, plan.pk])

    def _party(self) -> str | None:
        parties = self.campaign.realm.parties.values()
        return next((party.id for party in parties if party.country == self.country), None)

    def _file(self) -> Timing:
        campaign, country = self.campaign, self.country
        if party := self._party():
            campaign.run(Recall(country=country, party=party))
        realm = campaign.realm
        points = marching.travel_points(realm, country)
        empty = (at for at in points if at not in realm.holdings)
        target = min(empty, key=lambda at: abs(points[at] - 6))  # A full event's march away.
        timing = self._post(
            self.liaison,
            reverse("realm:search", args=[country]),
            at=target,
            size=3,
            leader=campaign.leader(country).character,
        )
        if self._party() is None:
            raise Failed(f"The search of {target} was not filed.")
        return timing

    def _event(self) -> Timing:
        campaign = self.campaign
        turn, season = campaign.realm.clock.current, campaign.realm.clock.next_season
        if season and season <= campaign.club.date_of(campaign.events[turn - 1].starts_at):
            commands.execute(SettleSeason(day=season), SYSTEM)
        lock = self._post(self.marshall, reverse("realm:lock", args=[turn]))
        campaign.check_in(campaign.events[turn - 1], turnout=0.3)
        for at, outcome in campaign.results().items():
            campaign.run(ReportResult(at=at, outcome=outcome))
        close = self._post(self.marshall, reverse("realm:close", args=[turn]))
        if campaign.realm.clock.closed != turn:
            raise Failed(f"Land event {turn} was not closed.")
        self.marshall.cookies.pop("messages", None)
        self._all_file()
        return Timing(lock.milliseconds + close.milliseconds, lock.queries + close.queries)
