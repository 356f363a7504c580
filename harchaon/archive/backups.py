"""Backups are ordinary archives in the data folder. Fewer are kept as they age.

Nobody should wait for an archive to be written, so a backup may begin as a quick copy. That is a
folder of the same name, which a worker packs into the archive soon afterwards.
"""

import re
import sqlite3
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from tempfile import mkdtemp

import msgspec
from celery import current_app
from celery.exceptions import OperationalError
from django.conf import settings
from django.db import DatabaseError, connection, transaction
from django.utils import timezone
from django.utils.text import slugify

from club import sqlite_files
from club.refusals import Refusal
from harchaon.archive import files, postgres_copy, schema, sqlite_copy
from harchaon.archive.export import export
from harchaon.archive.manifest import one_line
from harchaon.hosting import problems
from harchaon.hosting.problems import Problem

KEEP_NEWEST = 20
KEEP_DAYS = 30
KEEP_MONTHS = 12
RETENTION = (
    f"The newest {KEEP_NEWEST} backups are kept. So is the last one of each of the latest "
    f"{KEEP_DAYS} days, and {KEEP_MONTHS} months, in which any was taken."
)

_STAMP = "%Y%m%dT%H%M%S%fZ"
_UNPACKED = ".unpacked"
_NAME = re.compile(r"(\d{8}T\d{12}Z)-([\w-]*)\.(zip|unpacked)")


@dataclass(frozen=True)
class Backup:
    path: Path
    """Where its archive is, or will be. To read it, call `packed`."""
    taken: datetime
    reason: str
    size: int


@dataclass
class _CopyAhead:
    folder: Path
    catch_up: Callable[[], None]
    is_taken: bool = False


_ahead: ContextVar[_CopyAhead | None] = ContextVar("copy_ahead", default=None)


def folder() -> Path:
    return Path(settings.DATA_DIR) / "backups"


def take(reason: str) -> Path | None:
    """Backs the club up, if there is one. `reason` is a few public words: "before a close"."""
    path = folder() / f"{timezone.now():{_STAMP}}-{slugify(reason)[:60]}.zip"
    if (copy := _ahead.get()) and not copy.is_taken and connection.in_atomic_block:
        with _reporting_failure():
            copy.catch_up()
            files.sync_folder(copy.folder)
            copy.folder, copy.is_taken = copy.folder.rename(path.with_suffix(_UNPACKED)), True
            files.sync_folder(folder())
        transaction.on_commit(_wake_the_worker, robust=True)
    elif schema.holds_a_club():
        with _reporting_failure():
            _make_folder()
            export(path)
        prune(folder(), sparing=path)
    else:
        return None
    problems.clear(Problem.BACKUP_FAILED)
    return path


@contextmanager
def copying_ahead() -> Iterator[None]:
    """See `club.backups.copying_ahead`."""
    is_postgres = connection.vendor == "postgresql" and not connection.in_atomic_block
    if not (is_postgres or sqlite_files.can_be_copied()) or not schema.holds_a_club():
        yield
        return
    with ExitStack() as stack:
        with _reporting_failure():
            _make_folder()
            draft = Path(mkdtemp(dir=folder(), prefix=".", suffix=files.PARTIAL))
            stack.callback(files.remove, draft)
            begun = postgres_copy.begun if is_postgres else sqlite_copy.begun
            copy = _CopyAhead(draft, stack.enter_context(begun(draft)))
        stack.callback(_ahead.reset, _ahead.set(copy))
        try:
            yield
        except Refusal:
            with suppress(OSError):  # Renamed first, so that half a copy is never packed.
                copy.folder.rename(draft)
            raise


def kept(place: Path | None = None) -> list[Backup]:
    """Newest first. Files that anyone else has put in the folder are left alone."""
    found = {}
    for path in sorted((place or folder()).glob("*")):
        if match := _NAME.fullmatch(path.name):
            with suppress(ValueError, FileNotFoundError):
                taken = datetime.strptime(match[1], _STAMP).replace(tzinfo=UTC)
                archive, reason = path.with_suffix(".zip"), match[2].replace("-", " ")
                found[archive] = Backup(archive, taken, reason, files.size(path))
    return list(reversed(found.values()))


def named(name: str) -> Backup | None:
    return next((backup for backup in kept() if backup.path.stem == name), None)


def packed(backup: Backup) -> Path:
    """The backup's archive, packed now if it is still a quick copy. Any number may run at once."""
    path, copy = backup.path, backup.path.with_suffix(_UNPACKED)
    pack = sqlite_copy.pack if (copy / sqlite_copy.DATABASE).exists() else postgres_copy.pack
    if not path.exists():
        with _reporting_failure(unless=path.exists), files.atomic_write(path) as file:
            pack(copy, file, backup.taken)
            if path.exists():  # Another has finished first, and may have deleted what this read.
                raise FileExistsError
    files.remove(copy)
    return path


def finish() -> None:
    """Packs every quick copy. One that fails is reported as a problem, and left for next time."""
    waiting = [backup for backup in kept() if backup.path.with_suffix(_UNPACKED).exists()]
    for backup in waiting:
        with suppress(Refusal):
            prune(folder(), sparing=packed(backup))
    if waiting and all(backup.path.exists() for backup in waiting):
        problems.clear(Problem.BACKUP_FAILED)


def worth_keeping(backups: Collection[Backup]) -> set[str]:
    """The names of the files that `RETENTION` keeps."""
    in_order = sorted({backup.path.name: backup.taken for backup in backups}.items())
    keep = {name for name, _ in in_order[-KEEP_NEWEST:]}
    for period, most in (("%Y%m%d", KEEP_DAYS), ("%Y%m", KEEP_MONTHS)):
        last_of_each = {f"{taken:{period}}": name for name, taken in in_order}
        keep.update(list(last_of_each.values())[-most:])
    return keep


def prune(place: Path, sparing: Path | None = None) -> None:
    """Deletes old backups, but never the new one, which may look old if the clock was reset."""
    backups = kept(place)
    keep = worth_keeping(backups)
    for backup in backups:
        if backup.path.name not in keep and backup.path != sparing:
            files.remove(backup.path.with_suffix(_UNPACKED))  # One that could never be packed.
            files.remove(backup.path)


def _wake_the_worker() -> None:
    """If this fails, the worker still finds the copy within a minute."""
    with suppress(OperationalError):  # Redis is down, which /healthz reports.
        current_app.send_task("harchaon.hub.tasks.look_after_backups", retry=False, expires=300)


def _make_folder() -> None:
    try:
        folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise Refusal("not_written", f"{folder()} could not be made: {one_line(error)}.") from error


@contextmanager
def _reporting_failure(unless: Callable[[], bool] = lambda: False) -> Iterator[None]:
    """Turns a failure into a refusal, and into a problem on the Marshall's home page."""
    try:
        yield
    except (Refusal, OSError, DatabaseError, sqlite3.Error, msgspec.MsgspecError) as error:
        if unless():
            return
        if isinstance(error, Refusal):
            problems.report(Problem.BACKUP_FAILED, error.message)
            raise
        message = f"A backup could not be written in {folder()}: {one_line(error)}."
        problems.report(Problem.BACKUP_FAILED, message)
        raise Refusal("not_written", message) from error
