"""Copying a SQLite database while others write to it, and working on another file in its place."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from time import sleep

from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.utils import ConnectionHandler

_TRIES, _PAUSE = 200, 0.1


def can_be_copied() -> bool:
    """Whether a second connection would see all that this one does, and delay no writer."""
    return (
        connection.vendor == "sqlite"
        and not connection.in_atomic_block
        and _pragma("journal_mode")[0] == "wal"
    )


def path() -> str:
    """The database's file, with any link followed."""
    return _pragma("database_list")[2]


@contextmanager
def reader() -> Iterator[sqlite3.Connection]:
    """A second connection, which goes on seeing the database as it is now."""
    with closing(sqlite3.connect(path())) as opened:
        opened.execute("BEGIN")
        opened.execute("SELECT count(*) FROM sqlite_master").fetchall()
        yield opened


def copy(source: sqlite3.Connection, target: Path) -> None:
    """Copies every page to a new file, which is not yet synced to the disk."""
    with closing(sqlite3.connect(target)) as opened:
        opened.executescript("PRAGMA journal_mode=OFF; PRAGMA synchronous=OFF")
        source.backup(opened)


def empty_log() -> None:
    """Empties the write-ahead log, unless others go on reading it for all of twenty seconds.

    SQLite's own wait would hold the write lock, which a close that is copying the club needs
    before it stops reading. So each try gives up at once.
    """
    with closing(sqlite3.connect(path(), timeout=0)) as opened:
        for _ in range(_TRIES):
            with suppress(sqlite3.OperationalError):
                is_busy, *_pages = opened.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
                if not is_busy:
                    return
            sleep(_PAUSE)


@contextmanager
def using(file: Path, *, durable: bool = True) -> Iterator[None]:
    """This thread uses that file as its database until the block ends."""
    synchronous = "FULL" if durable else "OFF"
    options = {"transaction_mode": "IMMEDIATE", "init_command": f"PRAGMA synchronous={synchronous}"}
    settings = {"ENGINE": "django.db.backends.sqlite3", "NAME": file, "OPTIONS": options}
    real = connections[DEFAULT_DB_ALIAS]
    other = ConnectionHandler({DEFAULT_DB_ALIAS: settings})[DEFAULT_DB_ALIAS]
    connections[DEFAULT_DB_ALIAS] = other
    try:
        yield
    finally:
        connections[DEFAULT_DB_ALIAS] = real
        other.close()


def _pragma(name: str) -> tuple[str, ...]:
    with connection.cursor() as cursor:
        cursor.execute(f"PRAGMA {name}")
        return tuple(cursor.fetchone())
