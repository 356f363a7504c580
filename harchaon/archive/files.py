"""Writing files atomically, and listing the uploads folder."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from tempfile import mkstemp
from typing import IO

from django.conf import settings

PARTIAL = ".partial"
STAGING = ".restoring"


def chunks(source: IO[bytes]) -> Iterator[bytes]:
    return iter(partial(source.read, 2**20), b"")


@contextmanager
def atomic_write(path: Path) -> Iterator[IO[bytes]]:
    """Writes a temporary file that only its owner can read, then syncs and renames it."""
    handle, draft = mkstemp(dir=path.parent, prefix=".", suffix=PARTIAL)
    try:
        with os.fdopen(handle, "wb") as file:
            yield file
            file.flush()
            os.fsync(handle)
        Path(draft).replace(path)
        sync_folder(path.parent)
    finally:
        Path(draft).unlink(missing_ok=True)


def sync(path: Path) -> None:
    with path.open("rb+") as file:
        os.fsync(file.fileno())


def sync_folder(folder: Path) -> None:
    """Syncs a folder so that a rename survives a power cut, where the system allows."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def size(path: Path) -> int:
    """The bytes in a file, or in all of a folder's files."""
    return sum(map(size, path.iterdir())) if path.is_dir() else path.stat().st_size


def remove(path: Path) -> None:
    """Deletes a file or a folder if it can. Windows holds on to a file that is being read."""
    shutil.rmtree(path, ignore_errors=True)
    with suppress(OSError):
        path.unlink()


def uploads(root: Path | None = None) -> dict[str, Path]:
    """Each uploaded file, by its path within the folder. Links are not followed."""
    root = root or Path(settings.MEDIA_ROOT)
    return {
        path.relative_to(root).as_posix(): path
        for path in sorted(root.rglob("*"))
        if path.is_file() and not path.is_symlink() and not path.is_relative_to(root / STAGING)
    }
