"""`bin/faults`: starts throwaway servers, runs the trials and clears up.

See docs/hosts/faults.md.
"""

import argparse
import os
import shutil
import signal
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import django

from tests.processes import Postgres, Redis, site_environment

PARTS = ("archive", "races", "kills", "outages", "event-day")


def parse():
    parser = argparse.ArgumentParser("bin/faults", description="Races, kills and restarts a site.")
    add = parser.add_argument
    add("--only", nargs="+", choices=PARTS, default=PARTS, help="the parts to run")
    add("--seed", type=int, default=1, help="chooses where the kills fall (1)")
    add("--heats", type=int, default=3, metavar="N", help="runs of each race (3)")
    add("--events", type=int, default=10, metavar="N", help="each takes ten kills (10)")
    options = parser.parse_args()
    if not (1 <= options.heats <= 50 and options.events >= 1):
        parser.error("--heats goes from 1 to 50, and --events starts at 1")
    return options


def main():
    options, postgres, began = parse(), Postgres(), time.monotonic()
    if not (postgres.pg_ctl and shutil.which("redis-server")):
        sys.exit("This needs PostgreSQL's pg_ctl and redis-server. Install them first.")
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # So that the servers are stopped.
    with TemporaryDirectory(prefix="harchaon-faults-") as name, postgres:
        folder = Path(name)
        redis = Redis(folder)
        set_up_django(folder, redis)
        from tests.faults.trials import Trials  # It imports models.

        redis.start()
        try:
            faults = Trials(folder, postgres, redis, options).run()
        finally:
            redis.stop()
    for fault in faults:
        print(f"\n{fault}", file=sys.stderr)
    print(f"Faults: {len(faults)}. Seed {options.seed}, {time.monotonic() - began:.0f} s.")
    sys.exit(1 if faults else 0)


def set_up_django(folder, redis):
    """With the real settings, and none of the user's own data or services."""
    variables = {"REDIS_URL": redis.url, "EMAIL_URL": ""}
    env = site_environment(folder, DJANGO_SETTINGS_MODULE="tests.faults.settings", **variables)
    os.environ.clear()
    # Celery's own variables would outrank the settings.
    os.environ.update({name: env[name] for name in env if not name.startswith("CELERY_")})
    django.setup()


if __name__ == "__main__":
    main()
