"""Getting a club back from its newest backup, when its database is damaged or has been lost."""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils import timezone

from club.refusals import Refusal
from club.text import count
from harchaon.archive import backups, schema
from harchaon.archive.reading import opened
from harchaon.archive.restore import restore
from harchaon.hosting import damage, problems

Say = Callable[[str], object]


def require_no_lost_club() -> None:
    """Stops a new club from being set up over one whose backups are still here."""
    if not schema.holds_a_club() and (found := backups.kept()):
        raise Refusal(
            "club_lost",
            f"The database is empty, but {backups.folder()} holds {count(len(found), 'backup')} "
            f"of a club. The newest was taken on {_when(found[0])}. To start a new club instead, "
            f"move that folder away. {damage.recovery_advice()}",
        )


def recover(say: Say) -> None:
    """Restores the newest backup that can be read. Nothing is deleted."""
    if not damage.find() and schema.holds_a_club():
        raise Refusal(
            "holds_a_club",
            "The database holds a club and is not damaged, so it was left alone. To go back to "
            "a backup, the Marshall can restore one on the site.",
        )
    backup = _newest_readable(say)
    if connection.vendor == "sqlite":
        _set_aside(Path(connection.settings_dict["NAME"]), say)
    with opened(backup.path) as archive:
        restore(archive)
    problems.clear(problems.Problem.DATABASE_DAMAGED)
    say(
        f"Restored {archive.contents.club} as it was on {_when(backup)}. "
        "Whatever was done after that must be done again. You can now start the site."
    )


def _newest_readable(say: Say) -> backups.Backup:
    for backup in backups.kept():
        try:
            with opened(backups.packed(backup)):
                return backup
        except Refusal as refusal:
            say(f"Skipped the backup of {_when(backup)}. {refusal.message}")
    raise Refusal(
        "no_backup",
        f"{backups.folder()} holds no backup that can be read, so nothing was changed. If you "
        "have a copy of one, put it there under its own name and run this again.",
    )


def _set_aside(database: Path, say: Say) -> None:
    connection.close()
    _require_unused(database)
    folder = Path(settings.DATA_DIR) / f"damaged-{timezone.now():%Y%m%dT%H%M%SZ}"
    try:
        folder.mkdir(mode=0o700)
        for name in (database.name, f"{database.name}-wal", f"{database.name}-shm"):
            if (path := database.with_name(name)).exists():
                path.rename(folder / name)
    except OSError as error:
        message = f"{database} could not be moved aside: {error.strerror}."
        raise Refusal("not_restored", message) from error
    say(f"Kept the old database in {folder}.")


def _require_unused(database: Path) -> None:
    try:
        with closing(sqlite3.connect(database, timeout=0)) as alone:
            alone.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK")
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
            message = "The site is still running. Stop it, and run this again."
            raise Refusal("not_restored", message) from error


def _when(backup: backups.Backup) -> str:
    """In UTC, since the club's time zone is in the database."""
    return f"{backup.taken.day} {backup.taken:%B %Y at %H:%M} UTC"
