"""A throwaway database, for commands that must not touch the club's own."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from django.core.management import call_command
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.utils import ConnectionHandler
from django.test.utils import override_settings


@contextmanager
def temporary_database() -> Iterator[None]:
    """This thread uses a new, migrated SQLite database with no backups, until the block ends."""
    real = connections[DEFAULT_DB_ALIAS]
    with TemporaryDirectory(prefix="harchaon-") as folder, override_settings(TAKE_BACKUP=""):
        settings = {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": Path(folder) / "scratch.sqlite3",
            "OPTIONS": {"transaction_mode": "IMMEDIATE", "init_command": "PRAGMA synchronous=OFF"},
        }
        scratch = ConnectionHandler({DEFAULT_DB_ALIAS: settings})[DEFAULT_DB_ALIAS]
        connections[DEFAULT_DB_ALIAS] = scratch
        try:
            call_command("migrate", verbosity=0, skip_checks=True)
            yield
        finally:
            scratch.close()
            connections[DEFAULT_DB_ALIAS] = real
