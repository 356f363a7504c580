"""An uploaded archive, checked and waiting for the Marshall to confirm its restore."""

import shutil
from pathlib import Path
from secrets import token_hex
from typing import IO

from club.refusals import Refusal
from harchaon.archive import backups, files
from harchaon.archive.manifest import one_line
from harchaon.archive.reading import opened


def hold(upload: IO[bytes]) -> Path:
    """Stores the one waiting upload under a new name, so an old page cannot confirm it."""
    with opened(upload):
        upload.seek(0)
    path = backups.folder() / f"uploaded-{token_hex(8)}.zip"
    try:
        discard()
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with files.atomic_write(path) as file:
            shutil.copyfileobj(upload, file)
    except OSError as error:
        raise Refusal("not_written", f"The file could not be kept: {one_line(error)}.") from error
    return path


def waiting() -> list[Path]:
    return list(backups.folder().glob("uploaded-*.zip"))


def discard() -> None:
    for path in waiting():
        path.unlink(missing_ok=True)
