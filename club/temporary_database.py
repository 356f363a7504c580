"""Throwaway databases, for work that must not touch the club's own."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.core.management import call_command
from django.db import transaction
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


@contextmanager
def rehearsal() -> Iterator[None]:
    """Lets a long preview write as if it were real, and throws away all that it wrote.

    On SQLite it writes to a copy, since any transaction would keep every other writer waiting.
    On PostgreSQL it holds only the locks that the block takes.
    """
    with ExitStack() as stack:
        if sqlite_files.can_be_copied():
            # In the data folder, which is private, and where a killed process's copy is cleared.
            folder = TemporaryDirectory(dir=settings.DATA_DIR, prefix=".", suffix=".partial")
            copy = Path(stack.enter_context(folder)) / "rehearsal.sqlite3"
            with sqlite_files.reader() as reader:
                sqlite_files.copy(reader, copy)
            stack.enter_context(sqlite_files.using(copy, durable=False))
        with transaction.atomic():
            yield
            transaction.set_rollback(True)
