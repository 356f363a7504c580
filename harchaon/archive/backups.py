"""Backups are ordinary archives in the data folder. Fewer are kept as they age."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.conf import settings
from django.utils import timezone
from django.utils.text import slugify

from club.refusals import Refusal
from harchaon.archive import files, schema
from harchaon.archive.export import export
from harchaon.archive.manifest import one_line

KEEP_NEWEST = 20
KEEP_DAYS = 30
KEEP_MONTHS = 12
RETENTION = (
    f"The newest {KEEP_NEWEST} backups are kept. So is the last one of each of the latest "
    f"{KEEP_DAYS} days, and {KEEP_MONTHS} months, in which any was taken."
)

_STAMP = "%Y%m%dT%H%M%S%fZ"
_NAME = re.compile(r"(\d{8}T\d{12}Z)-([\w-]*)\.zip")


@dataclass(frozen=True)
class Backup:
    path: Path
    taken: datetime
    reason: str
    size: int


def folder() -> Path:
    return Path(settings.DATA_DIR) / "backups"


def take(reason: str) -> Path | None:
    """Backs the club up, if there is one. `reason` is a few public words: "before a close"."""
    if not schema.holds_a_club():
        return None
    path = folder() / f"{timezone.now():{_STAMP}}-{slugify(reason)[:60]}.zip"
    try:
        folder().mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise Refusal("not_written", f"{folder()} could not be made: {one_line(error)}.") from error
    export(path)
    _prune(sparing=path)
    return path


def kept() -> list[Backup]:
    """Newest first. Files that anyone else has put in the folder are left alone."""
    found = []
    for path in sorted(folder().glob("*.zip"), reverse=True):
        if match := _NAME.fullmatch(path.name):
            with suppress(ValueError, FileNotFoundError):
                taken = datetime.strptime(match[1], _STAMP).replace(tzinfo=UTC)
                found.append(Backup(path, taken, match[2].replace("-", " "), path.stat().st_size))
    return found


def named(name: str) -> Backup | None:
    return next((backup for backup in kept() if backup.path.stem == name), None)


def _prune(sparing: Path) -> None:
    """Deletes old backups, but never the new one, which may look old if the clock was reset."""
    backups = kept()
    keep = {sparing, *(backup.path for backup in backups[:KEEP_NEWEST])}
    for period, most in (("%Y%m%d", KEEP_DAYS), ("%Y%m", KEEP_MONTHS)):
        last_of_each = {f"{backup.taken:{period}}": backup.path for backup in reversed(backups)}
        keep.update(list(last_of_each.values())[-most:])
    for backup in backups:
        if backup.path not in keep:
            with suppress(OSError):  # Windows holds on to a file that is being downloaded.
                backup.path.unlink()
    yesterday = (timezone.now() - timedelta(days=1)).timestamp()
    for draft in folder().glob(f".*{files.PARTIAL}"):
        with suppress(OSError):
            if draft.stat().st_mtime < yesterday:
                draft.unlink()
