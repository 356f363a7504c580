"""What is timed. Each job does something once, and returns a run for each row that it fills."""

import shutil
from collections import defaultdict
from collections.abc import Callable
from functools import cached_property, partial
from secrets import token_hex

from django.conf import settings
from django.urls import reverse

from club.field.selectors import account_id
from club.models import Character, CheckIn, User
from club.viewer import SYSTEM
from harchaon.demo.benchmark.browser import Browser, Failed
from harchaon.demo.benchmark.realms import Campaign
from harchaon.demo.benchmark.timings import Run, Stopwatch, Timing
from harchaon.demo.plans import PlanWriter
from realm.rules import marching
from realm.rules.docket import ReportResult
from realm.rules.recall import Recall
from realm.rules.seasons import SettleSeason
from realm.selectors import corrections
from realm.selectors.plans.scenarios import scenario_of
from realm.services import commands

Runs = dict[str, Run]

PLAN_EVENTS = 26
TURNOUT = 0.3


def medians(job: Callable[[], Runs], times: int, *, warm_up: bool = True) -> dict[str, Timing]:
    if warm_up:
        job()
    rows = defaultdict(list)
    for _ in range(times):
        for row, run in job().items():
            rows[row].append(run)
    return {row: Timing.of(runs) for row, runs in rows.items()}


class Jobs:
    def __init__(self, campaign: Campaign, stopwatch: Stopwatch) -> None:
        self.campaign, self.time = campaign, stopwatch.time
        self.country = next(iter(campaign.liaisons))
        self.liaison = Browser(User.objects.get(liaison_for=self.country))
        self.marshall_account = User.objects.get(username="marshall")
        self.marshall = Browser(self.marshall_account)
        self.player = Browser(campaign.player)
        self.device = token_hex(8)

    def all_declare(self) -> None:
        for country in self.campaign.liaisons:
            self.campaign.grow(country)
            self.campaign.build(country, "village")

    def addresses(self) -> dict[str, tuple[Browser, str]]:
        """The pages that need nothing to be prepared."""
        return {
            "dashboard": (self.liaison, reverse("home")),
            "dashboard_picture": (self.liaison, reverse("realm:lands", args=[self.country])),
            "player_page": (self.player, reverse("player_page")),
            "event_desk": (self.marshall, reverse("realm:desk")),
            "map_page": (self.liaison, reverse("realm:map")),
        }

    def pages(self, *only: str) -> Runs:
        return {
            row: self.time(partial(browser.get, path))[0]
            for row, (browser, path) in self.addresses().items()
            if row in only or not only
        }

    def plan(self) -> Runs:
        return {"plan": self.time(partial(self.liaison.get, self._plan))[0]}

    def cold_dashboard(self, command_elsewhere: Callable[[], None]) -> Runs:
        command_elsewhere()
        return {"dashboard_cold": self.time(partial(self.liaison.get, reverse("home")))[0]}

    def declare(self) -> Runs:
        campaign, country = self.campaign, self.country
        if party := self._party():
            campaign.run(Recall(country=country, party=party))
        realm = campaign.realm
        points = marching.travel_points(realm, country)
        empty = (at for at in points if at not in realm.holdings)
        target = min(empty, key=lambda at: abs(points[at] - 6))  # A full event's march away.
        path = reverse("realm:search", args=[country])
        typed = {"at": target, "size": 3, "leader": campaign.leader(country).character}
        fields = self.liaison.get(path).form() | self.liaison.get_part(path, typed).part() | typed
        sent, answer = self.time(partial(self.liaison.post, path, fields))
        shown, _ = self.time(partial(self.liaison.follow, answer))
        if self._party() is None:
            raise Failed(f"The search of {target} was not declared.")
        return {"file_declaration": sent, "after_declaration": shown}

    def lock_and_close(self) -> Runs:
        campaign, marshall, desk = self.campaign, self.marshall, reverse("realm:desk")
        turn, season = campaign.realm.clock.current, campaign.realm.clock.next_season
        event = campaign.events[turn - 1]
        if season and season <= campaign.club.date_of(event.starts_at):
            commands.execute(SettleSeason(day=season), SYSTEM)
        path = reverse("realm:lock", args=[turn])
        locked, answer = self.time(partial(marshall.post, path, marshall.get(desk).form(path)))
        marshall.follow(answer)
        campaign.check_in(event, TURNOUT)
        for at, outcome in campaign.results().items():
            campaign.run(ReportResult(at=at, outcome=outcome))

        path = reverse("realm:close", args=[turn])
        fields = marshall.get(desk).form(path)
        previewed, preview = self.time(partial(marshall.get_part, reverse("realm:closing")))
        closed, answer = self.time(partial(marshall.post, path, fields | preview.part()))
        shown, _ = self.time(partial(marshall.follow, answer))
        if campaign.realm.clock.closed != turn:
            raise Failed(f"Campaign event {turn} was not closed.")
        self._discard_backup()
        self.all_declare()
        return {
            "lock_and_close": locked + closed,
            "close_preview": previewed,
            "close_whole": closed + shown,
        }

    def check_in(self) -> Runs:
        """One tap from the check-in page's outbox. The page fetches nothing after it."""
        event = self.campaign.events[self.campaign.realm.clock.current - 1]
        path, came = reverse("club:check_in", args=[event.pk]), CheckIn.objects.filter(event=event)
        if not came.exists():
            self.campaign.check_in(event, TURNOUT)
            self.marshall.get(path)
        arrival = Character.objects.exclude(player__in=came.values("player")).earliest("pk")
        day = self.campaign.club.date_of(event.starts_at)
        tap = {
            "account": account_id(self.marshall_account),
            "key": token_hex(16),
            "device": self.device,
            "page": "gate",
            "about": event.pk,
            "form": f"do=check_in&character={arrival.pk}&day={day}",
            "label": f"Check in {arrival.name}",
            "age": 0,
        }
        sent, _ = self.time(partial(self.marshall.post, reverse("field_taps"), tap))
        if not came.filter(character=arrival).exists():
            raise Failed(f"{arrival.name} was not checked in.")
        return {"gate_tap": sent}

    def correct(self) -> Runs:
        """Strikes the first build of the first event, or lets it stand again if it is struck."""
        marshall, made = self.marshall, corrections.made().count()
        first = corrections.declarations(self.campaign.marshall).filter(kind="realm.build")[0]
        listing = marshall.get(reverse("realm:past_event", args=[first.turn]))
        path = listing.link(reverse("realm:strike", args=[first.uid]))
        typed = {"reason": "To time a correction"}
        fields = marshall.get(path).form() | typed
        previewed, preview = self.time(partial(marshall.post, path, fields))
        fields = preview.form() | typed | preview.button("confirm")
        confirmed, _ = self.time(lambda: marshall.follow(marshall.post(path, fields)))
        if corrections.made().count() != made + 1:
            raise Failed("The correction was not made.")
        self._discard_backup()
        return {"correction": previewed + confirmed}

    @cached_property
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

    def _discard_backup(self) -> None:
        """There is no worker here to pack the copies, and each is as large as the database."""
        folder = settings.DATA_DIR / "backups"
        if not any(folder.glob("[!.]*")):
            raise Failed("No backup was taken.")
        shutil.rmtree(folder)
