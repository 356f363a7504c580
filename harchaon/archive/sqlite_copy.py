"""A quick copy of a SQLite database: its pages, and then its log of the commits made since.

SQLite keeps every commit in the write-ahead log for as long as an earlier reader is open, and
applies the log to the copy when that is opened. It ignores whatever was not committed.
"""

import os
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import IO

from club import sqlite_files
from harchaon.archive import export, files

DATABASE = "club.sqlite3"
_UPLOADS = "uploads"


@contextmanager
def begun(folder: Path) -> Iterator[Callable[[], None]]:
    """Copies the club into a folder. Call what it yields under the write lock, to catch up."""
    log = f"{sqlite_files.path()}-wal"

    def catch_up() -> None:
        files.sync(shutil.copyfile(log, folder / f"{DATABASE}-wal"))

    with sqlite_files.reader() as reader:
        sqlite_files.copy(reader, folder / DATABASE)
        files.sync(folder / DATABASE)
        for name, upload in files.uploads().items():
            _keep(upload, folder / _UPLOADS / name)
        yield catch_up


def pack(folder: Path, file: IO[bytes], taken: datetime) -> None:
    """Writes the copy as an archive. It does not open the club's own database."""
    with sqlite_files.using(folder / DATABASE):
        export.write(file, uploads=folder / _UPLOADS, created=taken)


def _keep(upload: Path, kept: Path) -> None:
    """A link is enough, because an upload is replaced and never edited."""
    kept.parent.mkdir(parents=True, exist_ok=True)
    try:
        os.link(upload, kept)
    except FileNotFoundError:
        return  # Someone has deleted it since it was listed.
    except OSError:
        files.sync(shutil.copyfile(upload, kept))
    files.sync_folder(kept.parent)
