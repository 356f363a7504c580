"""Every trial, in order, on each database."""

import gc
import traceback
from collections import Counter
from functools import partial
from io import StringIO
from random import Random

from django.core import checks
from django.core.management import call_command
from django.test import override_settings

from harchaon.archive.export import export
from harchaon.demo.benchmark import processes
from harchaon.demo.benchmark.realms import SIZES
from harchaon.hosting import environment
from tests import databases
from tests.databases import site_at
from tests.faults import campaign, crossing, kills, outages, races
from tests.faults.event_day import EventDay

ROW = "{:<11} {:<30} {:<6} {}"
EVENTS_IN_A_CAMPAIGN = 10  # Each kill is followed by a replay, which takes longer with every event.


class Trials:
    def __init__(self, folder, postgres, redis, options):
        self.postgres, self.redis, self.options = postgres, redis, options
        self.sqlite_site = partial(site_at, folder / "sqlite")
        self.postgres_site = partial(site_at, folder / "postgres", postgres.url)
        self.folder, self.start = folder, folder / "start.zip"
        self.faults, self.fell = [], Counter()

    def run(self):
        """Prints the table as it goes. Returns what went wrong."""
        checks.run_checks()  # Imports all that the forks will need.
        print(ROW.format("Database", "Trial", "Result", "Seen"), flush=True)
        if set(self.options.only) != {"event-day"}:
            self._on_both_databases()
        if "event-day" in self.options.only:
            for size in SIZES:
                self.database = "SQLite"
                self._try(f"event day, {size} realm", partial(self._event_day, size))
        if self.fell:
            print(f"\n{self.fell.total():,} kills: {_sides(self.fell)}.")
        return self.faults

    def _on_both_databases(self):
        with self.sqlite_site():
            call_command("migrate", verbosity=0)
            if "archive" in self.options.only:
                self.database = "Both"
                there_and_back = partial(crossing.there_and_back, self.postgres_site())
                self._try("archive, there and back", there_and_back)
                databases.empty()
            self.table = campaign.begin()
            export(self.start)
            gc.freeze()  # Or each fork would copy the whole heap at its first collection.
            self._on("SQLite")
        with self.postgres_site():
            if "archive" not in self.options.only:
                call_command("restore_realm", self.start, stdout=StringIO())
            self._on("PostgreSQL")

    def _on(self, database):
        self.database = database
        if "races" in self.options.only:
            for race in races.RACES:
                self._try(race.__name__.replace("_", " "), partial(self._race, race))
        if "kills" in self.options.only:
            self._kills()
        if "outages" in self.options.only:
            self._outages()

    def _try(self, name, trial):
        try:
            self._row(name, "ok", trial())
        except Exception as error:
            self.faults.append(f"{self.database}, {name}:\n{traceback.format_exc()}")
            self._row(name, "FAULT", (str(error).strip() or repr(error)).splitlines()[0][:100])

    def _row(self, name, result, seen):
        print(ROW.format(self.database, name, result, seen), flush=True)

    def _race(self, race):
        seen = []
        for _ in range(self.options.heats):
            campaign.go_back_to(self.start)
            seen.append(race(self.table))
            campaign.require_sound()
        return "; ".join(dict.fromkeys(seen))

    def _kills(self):
        killer = kills.Killer(self.table, Random(f"{self.options.seed} {self.database}"))

        def play():
            for played in range(0, self.options.events, EVENTS_IN_A_CAMPAIGN):
                campaign.go_back_to(self.start)
                killer.play(min(EVENTS_IN_A_CAMPAIGN, self.options.events - played))
            fell = sum(killer.fell.values(), Counter())
            self.fell += fell
            return _sides(fell)

        self._try("kill -9", play)
        for name, fell in killer.fell.items():
            self._row(f"  of a {name}", "", _sides(fell))

    def _outages(self):
        campaign.go_back_to(self.start)
        with outages.Site(self.table) as site:

            def redis_stopped():
                site.start()
                return outages.redis_stopped(site, self.redis)

            self._try("Redis stopped", redis_stopped)
            if self.database == "PostgreSQL":
                for mode in ("fast", "immediate"):
                    stopped = partial(outages.postgres_stopped, site, self.postgres, mode)
                    self._try(f"PostgreSQL stopped, {mode}", stopped)

    def _event_day(self, size):
        folder = self.folder / size
        processes.result(processes.start(folder, "build", size), str)
        # The phones' sessions are signed here, and must pass at the site.
        with site_at(folder), override_settings(SECRET_KEY=environment.secret_key(folder)):
            day = EventDay(self.options.seed)
            with day.running():
                self._try("  quiet play", day.quiet)
                for step in day.steps:
                    self._try(f"  during {step}", partial(day.busy, step))
            return day.tally()


def _sides(fell):
    return f"{fell['before']} before the commit, {fell['after']} after"
