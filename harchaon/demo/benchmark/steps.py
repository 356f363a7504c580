"""What the benchmark's processes do. Each prints what it returns, as JSON."""

import sys
from functools import partial
from subprocess import Popen

import msgspec
from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.test import override_settings

from harchaon.demo.benchmark import processes
from harchaon.demo.benchmark.browser import Failed
from harchaon.demo.benchmark.realms import SIZES, Campaign
from harchaon.demo.benchmark.rows import Jobs, medians
from harchaon.demo.benchmark.timings import Stopwatch, Timing
from harchaon.hosting.giving_way import shorten_pauses
from realm.rules.money import SendMoney

REQUESTS, EVENTS, CORRECTIONS = 30, 5, 3


@override_settings(TAKE_BACKUP="")
def build(size: str) -> str:
    """Plays a realm's past, with no backups and no syncing to disk, and describes it."""
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA synchronous=OFF")
    call_command("migrate", verbosity=0, skip_checks=True)
    realm = Campaign.played(SIZES[size]).realm
    return (
        f"{size}: {len(realm.grid.terrain):,} hexes, {len(realm.living())} countries "
        f"holding {len(realm.holdings):,}, {realm.clock.closed} past events"
    )


def time_rows() -> dict[str, Timing]:
    campaign = Campaign.opened()
    stopwatch = Stopwatch(campaign.player)
    jobs = Jobs(campaign, stopwatch)
    jobs.all_declare()
    rows = medians(jobs.pages, REQUESTS) | medians(jobs.plan, REQUESTS)
    with processes.start(settings.DATA_DIR, "give_commands") as other:
        rows |= medians(partial(jobs.cold_dashboard, partial(ask_for_command, other)), REQUESTS)
        other.communicate()
    rows |= medians(jobs.declare, REQUESTS)
    rows |= medians(jobs.lock_and_close, EVENTS)
    rows |= medians(jobs.check_in, REQUESTS)
    rows |= medians(jobs.correct, CORRECTIONS, warm_up=False)
    return {"bare_page": stopwatch.bare_page()} | rows


def give_commands() -> None:
    """For each line of its input, one country sends money to another."""
    campaign = Campaign.opened()
    *_, sender, receiver = campaign.liaisons
    for _ in sys.stdin:
        campaign.run(SendMoney(country=sender, to=receiver, stones=1))
        print(flush=True)
        sender, receiver = receiver, sender


def ask_for_command(process: Popen[str]) -> None:
    print(file=process.stdin, flush=True)
    if not (process.stdout and process.stdout.readline()):
        raise Failed("The other process gave no command.")


def peak_megabytes() -> float:
    """This process's peak resident size through a correction, or 0 on Windows."""
    if sys.platform == "win32":
        return 0
    import resource

    campaign = Campaign.opened()
    Jobs(campaign, Stopwatch(campaign.player)).correct()
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


def main() -> None:
    _, name, *arguments = sys.argv
    shorten_pauses()  # As a server does.
    try:
        print(msgspec.json.encode(globals()[name](*arguments)).decode())
    except Failed as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(1)  # The command that started this process says so.
