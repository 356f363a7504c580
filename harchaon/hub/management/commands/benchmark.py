import json
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import connection
from django.test import override_settings

from club.temporary_database import temporary_database
from harchaon.demo.benchmark.realms import SIZES, Campaign
from harchaon.demo.benchmark.timings import Bench, Failed, Timing

REPEATS = 30


class Command(BaseCommand):
    help = "Times the main pages and jobs on a usual and a large realm, in throwaway databases."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--json", action="store_true", help="Print median milliseconds as JSON."
        )

    def handle(self, *args: Any, **options: Any) -> None:
        timings = {name: self._measure(name) for name in SIZES}
        if options["json"]:
            medians = {
                name: {job: t.milliseconds for job, t in jobs.items()}
                for name, jobs in timings.items()
            }
            self.stdout.write(json.dumps(medians))
            return
        usual, large = timings["usual"], timings["large"]
        self.stdout.write(
            f"{'':18}{'usual ms':>9}{'bare pages':>12}{'queries':>9}"
            f"{'large ms':>10}{'× usual':>9}{'queries':>9}"
        )
        for job, timing in usual.items():
            self.stdout.write(
                f"{job:18}{timing.milliseconds:9.1f}"
                f"{timing.milliseconds / usual['bare_page'].milliseconds:12.1f}{timing.queries:9}"
                f"{large[job].milliseconds:10.1f}"
                f"{large[job].milliseconds / timing.milliseconds:9.1f}{large[job].queries:9}"
            )

    def _measure(self, name: str) -> dict[str, Timing]:
        with temporary_database(), override_settings(SECURE_SSL_REDIRECT=False):
            campaign = Campaign.played(SIZES[name])
            realm = campaign.realm
            self.stderr.write(
                f"{name}: {len(realm.grid.terrain):,} hexes, {len(realm.living())} countries "
                f"holding {len(realm.holdings):,}, {realm.clock.closed} past events",
                style_func=str,
            )
            # The data is built with disk syncing off, and measured with it on.
            with connection.cursor() as cursor:
                cursor.execute("PRAGMA journal_mode=WAL")
                cursor.execute("PRAGMA synchronous=FULL")
            try:
                return Bench(campaign, REPEATS).measure()
            except Failed as error:
                raise CommandError(error) from error
