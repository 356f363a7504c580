"""Looking after the backups: packing them, copying them elsewhere and clearing up."""

import shutil
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from harchaon.archive import backups, files
from harchaon.archive.manifest import one_line
from harchaon.hosting import problems
from harchaon.hosting.problems import Problem

ABANDONED_AFTER = timedelta(hours=1)
REMIND_AFTER = timedelta(days=30)

_COPIED = ".copied"
"""A note of the last backup that reached the second folder, which may since be unplugged."""
_DOWNLOADED = ".downloaded"
"""A note of when the Marshall last downloaded an archive."""


def run() -> None:
    """It is called each minute, and after each quick copy. Any number may run at once."""
    clear_drafts()
    backups.finish()
    if settings.BACKUP_COPIES:
        _copy_to(settings.BACKUP_COPIES)
    else:
        problems.clear(Problem.COPY_FAILED)


def clear_drafts(older_than: timedelta = ABANDONED_AFTER) -> None:
    """Deletes what a killed process left half written."""
    for place in (Path(settings.DATA_DIR), backups.folder()):
        _clear_drafts_in(place, older_than)


def _clear_drafts_in(place: Path, older_than: timedelta) -> None:
    latest = (timezone.now() - older_than).timestamp()
    for draft in place.glob(f".*{files.PARTIAL}"):
        with suppress(OSError):
            if draft.stat().st_mtime <= latest:
                files.remove(draft)


def _copy_to(place: Path) -> None:
    """The folder is never made, since that would put it on this disk while a drive is unplugged."""
    ready = [backup for backup in backups.kept() if backup.path.exists()]
    state = repr([str(place), *(backup.path.name for backup in ready)])
    if not ready or state == _read(_COPIED):
        problems.clear(Problem.COPY_FAILED)
        return
    try:
        _clear_drafts_in(place, ABANDONED_AFTER)
        wanted = backups.worth_keeping([*ready, *backups.kept(place)])
        for backup in ready:
            copy = place / backup.path.name
            if copy.name in wanted and not copy.exists():
                with backup.path.open("rb") as source, files.atomic_write(copy) as target:
                    shutil.copyfileobj(source, target)
        backups.prune(place)
    except OSError as error:
        cause = f"{place} could not be written: {one_line(error)}. Is its drive plugged in?"
        if problems.current().get(Problem.COPY_FAILED) != cause:
            problems.report(Problem.COPY_FAILED, cause)
    else:
        _write(_COPIED, state)
        problems.clear(Problem.COPY_FAILED)


def note_download() -> None:
    _write(_DOWNLOADED, timezone.now().isoformat())


def needs_download() -> bool:
    """Whether the club's only recent backups are on this disk. It makes no query."""
    if settings.BACKUP_COPIES or settings.DEMO:
        return False
    with suppress(ValueError):
        if timezone.now() - datetime.fromisoformat(_read(_DOWNLOADED)) < REMIND_AFTER:
            return False
    return any(backups.folder().glob("*Z-*"))


def _read(note: str) -> str:
    with suppress(OSError):
        return (backups.folder() / note).read_text(encoding="utf-8", errors="replace")
    return ""


def _write(note: str, text: str) -> None:
    with suppress(OSError):  # A lost note costs only a reminder, or a second look at the copies.
        backups.folder().mkdir(mode=0o700, exist_ok=True)
        (backups.folder() / note).write_text(text, encoding="utf-8")
