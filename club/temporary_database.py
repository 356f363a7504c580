"""Throwaway databases, for work that must not touch the club's own."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from django.core.management import call_command
from django.test.utils import override_settings

from club import sqlite_files


@contextmanager
def temporary_database() -> Iterator[None]:
    """This thread uses a new, migrated SQLite database with no backups, until the block ends."""
    with (
        TemporaryDirectory(prefix="harchaon-") as folder,
        override_settings(TAKE_BACKUP=""),
        sqlite_files.using(Path(folder) / "scratch.sqlite3", durable=False),
    ):
        call_command("migrate", verbosity=0, skip_checks=True)
        yield
