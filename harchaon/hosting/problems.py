"""What is wrong with the computer that hosts the site, for /healthz and the Marshall's home page.

A problem that only some job can notice is kept as a file in the data folder, until that job next
succeeds. So it outlasts a restart and a damaged database, and it is in no backup.
"""

import logging
import shutil
from contextlib import suppress
from enum import StrEnum
from pathlib import Path

from django.conf import settings
from django.db import connection
from django.utils.crypto import salted_hmac

logger = logging.getLogger(__name__)

LEAST_FREE_BYTES = 100 * 2**20
COPIES_OF_THE_DATABASE = 3  # Room for a backup, its draft and the write-ahead log.


class Problem(StrEnum):
    DISK_NEARLY_FULL = "disk_nearly_full"
    DATABASE_DAMAGED = "database_damaged"
    RECORDS_DISAGREE = "records_disagree"
    BACKUP_FAILED = "backup_failed"
    BACKUP_UNREADABLE = "backup_unreadable"
    COPY_FAILED = "copy_failed"
    KEY_REPLACED = "key_replaced"

    @property
    def words(self) -> str:
        return _WORDS[self]


_WORDS = {
    Problem.DISK_NEARLY_FULL: (
        "The disk is nearly full. When it is full, nothing can be saved and no event can be closed."
    ),
    Problem.DATABASE_DAMAGED: "The database is damaged, so some of the club’s records may be lost.",
    Problem.RECORDS_DISAGREE: "The weekly check found a fault in the club’s records.",
    Problem.BACKUP_FAILED: "The last backup failed.",
    Problem.BACKUP_UNREADABLE: "The newest backup cannot be read. Take a new one.",
    Problem.COPY_FAILED: "The last backup was not copied to the second folder.",
    Problem.KEY_REPLACED: (
        "The site’s secret key has been replaced, so everybody must sign in again, and check-in "
        "codes and waiver links that were printed or sent no longer work. If nobody meant to "
        "replace it, put the old secret.key back in the data folder and restart the site."
    ),
}


def report(problem: Problem, cause: str) -> None:
    """`cause` is a sentence for the Marshall. It must hold no secret of the game."""
    logger.error("%s %s", problem.words, cause)
    _write(_file(problem), cause)


def clear(problem: Problem) -> None:
    with suppress(OSError):
        _file(problem).unlink()


def current() -> dict[Problem, str]:
    """Each problem with its cause. It makes no query."""
    found = {}
    if (free := shutil.disk_usage(settings.DATA_DIR).free) < _room_needed():
        found[Problem.DISK_NEARLY_FULL] = f"It has {free // 2**20:,} MB left."
    for problem in Problem:
        with suppress(OSError):
            found[problem] = _file(problem).read_text(encoding="utf-8", errors="replace")
    if _key_was_replaced():
        found[Problem.KEY_REPLACED] = ""
    return found


def accept_key() -> None:
    """Remembers the present secret key as the right one."""
    _write(_file("key_fingerprint"), _fingerprint())


def _key_was_replaced() -> bool:
    with suppress(OSError):
        if remembered := _file("key_fingerprint").read_text(encoding="utf-8", errors="replace"):
            return remembered != _fingerprint()
    accept_key()
    return False


def _fingerprint() -> str:
    return salted_hmac(__name__, "fingerprint", algorithm="sha256").hexdigest()


def _room_needed() -> int:
    size = 0
    if connection.vendor == "sqlite":
        with suppress(OSError):
            size = Path(connection.settings_dict["NAME"]).stat().st_size
    return max(LEAST_FREE_BYTES, COPIES_OF_THE_DATABASE * size)


def _file(name: str) -> Path:
    return Path(settings.DATA_DIR) / "health" / name


def _write(path: Path, text: str) -> None:
    with suppress(OSError):  # A full disk is a problem in its own right.
        path.parent.mkdir(mode=0o700, exist_ok=True)
        path.write_text(text, encoding="utf-8")
