import logging
import os
import signal
import sys
import time
from argparse import ArgumentParser
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connections

from club.refusals import Refusal
from harchaon import demo
from harchaon.archive import recovery, schema, upkeep
from harchaon.hosting import child, damage, embedded, network, problems
from harchaon.new_club import setup_path
from realm.services import schedule

logger = logging.getLogger(__name__)


class Command(BaseCommand):
    help = "Brings the database up to date, then runs the site and its scheduled work."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.allow_abbrev = False  # The console script looks for --demo before this parser does.
        parser.add_argument(
            "--demo", action="store_true", help="Serve a sample club, kept apart from your own."
        )
        parser.add_argument(
            "--host",
            default="127.0.0.1",
            help="The address to listen on. 0.0.0.0 lets in phones on the same network.",
        )
        parser.add_argument("--port", type=int, default=8000, help="The default is 8000.")

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        if options["demo"] and not settings.DEMO:
            raise CommandError("Start the demo with `harchaon serve --demo`, or manage.py.")
        # Treat SIGTERM like Ctrl-C, and handle Ctrl-C even where the shell would ignore it.
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, signal.default_int_handler)
        os.environ["CELERY_SKIP_CHECKS"] = "1"  # They have just been run.
        os.umask(0o077)  # The data folder may be one that others can read.
        try:
            listener = network.listen(host, port)  # First, so that a taken port changes nothing.
            with listener.socket:
                self._serve(listener, self._prepare(listener))
        except Refusal as refusal:
            raise CommandError(refusal.message) from refusal

    def _prepare(self, listener: network.Listener) -> list[str]:
        """Prepares the data, and returns the lines to print about how to sign in."""
        self._say(f"Opening {settings.DATA_DIR}")
        upkeep.clear_drafts(older_than=timedelta())
        _check_host()
        _migrate()
        lines = []
        if settings.DEMO:
            lines = ["", "Sign in to the demo as:"] + [
                f"  {each.role:<18} username: {each.username:<12} password: {each.password}"
                for each in demo.ensure()
            ]
        elif path := setup_path():
            link = (settings.PUBLIC_URL or listener.local_url()) + path
            lines = ["", "Set up your club at this link, which works once:", f"  {link}"]
        _catch_up()
        connections.close_all()
        return lines

    def _serve(self, listener: network.Listener, way_in: list[str]) -> None:
        fixed_hosts = list(settings.ALLOWED_HOSTS)
        settings.ALLOWED_HOSTS = fixed_hosts + listener.host_names()
        phones = listener.phone_urls()
        with embedded.running(listener.socket):
            try:
                self._say(
                    f"Harchaon is running at {settings.PUBLIC_URL or listener.local_url()}/",
                    *_for_phones(listener, phones),
                    *way_in,
                    "",
                    "Press Ctrl-C to stop.",
                )
                while True:  # A laptop's address changes between home and the park.
                    time.sleep(5)
                    settings.ALLOWED_HOSTS = fixed_hosts + listener.host_names()
                    if (found := listener.phone_urls()) != phones:
                        phones = found
                        self._say(*_for_phones(listener, phones))
            except KeyboardInterrupt:
                self._say("Stopping...")
        self._say("Stopped.")

    def _say(self, *lines: str) -> None:
        self.stdout.write("\n".join(lines))
        self.stdout.flush()


def _check_host() -> None:
    """The site starts with a database that is only partly damaged, so that an event can go on."""
    recovery.require_no_lost_club()
    damage.check()
    for problem, cause in problems.current().items():
        if problem is not problems.Problem.DATABASE_DAMAGED:  # The check has just logged that.
            logger.warning("%s %s", problem.words, cause)


def _migrate() -> None:
    """`migrate` backs the club up first. Run here, it would leave the server 18 MB heavier."""
    if schema.known() - schema.applied() and child.run("migrate", "--no-input", "--verbosity=0"):
        sys.exit(1)  # The command has already printed the reason.


def _catch_up() -> None:
    """Runs the scheduled work that became due while the site was off, before serving."""
    try:
        schedule.sweep()
    except Exception:  # Start anyway, so that the Marshall can fix it. Beat will try again.
        logger.exception("The first sweep failed.")


def _for_phones(listener: network.Listener, urls: list[str]) -> list[str]:
    if settings.SECURE_SSL_REDIRECT:
        return [f"Point the HTTPS proxy at {listener.local_url()}"]
    if listener.address.is_loopback:
        return ["Only this machine can reach it. For phones, add --host 0.0.0.0"]
    if not urls:
        return ["This machine is on no network yet, so phones cannot reach it."]
    return [f"Phones on the same network can open {url}/" for url in urls]
