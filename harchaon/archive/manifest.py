"""The archive's layout and limits. Every later release must read what this one writes."""

from datetime import datetime
from pathlib import PurePath

import msgspec

from club.refusals import Refusal

FORMAT = "harchaon-archive"
VERSION = 1

MANIFEST = "manifest.json"
MANIFEST_CHECKSUM = "manifest.sha256"
TABLES = "tables/"
UPLOADS = "uploads/"

MOST_BYTES = 4 * 2**30
MOST_FILES = 50_000
MOST_MANIFEST_BYTES = 16 * 2**20
MOST_ROW_BYTES = 64 * 2**20

Migration = tuple[str, str]


class FileInfo(msgspec.Struct):
    size: int
    sha256: str


class TableInfo(msgspec.Struct):
    columns: list[str]
    last_id: int = 0
    """The highest id ever given out, so that a deleted record's is not given again."""


class Header(msgspec.Struct):
    """The part that no later version may change."""

    format: str
    version: int


class Manifest(Header):
    club: str
    created: datetime
    migrations: list[Migration]
    tables: dict[str, TableInfo]
    files: dict[str, FileInfo]

    @property
    def uploads(self) -> list[str]:
        return [name.removeprefix(UPLOADS) for name in self.files if name.startswith(UPLOADS)]

    def check_limits(self) -> None:
        if len(self.files) > MOST_FILES:
            raise too_large(f"more than {MOST_FILES:,} files")
        if sum(max(0, member.size) for member in self.files.values()) > MOST_BYTES:
            raise too_large(f"more than {MOST_BYTES // 2**30} GB once unpacked")
        for name in self.uploads:
            path = PurePath(name)
            if path.anchor or not path.parts or ".." in path.parts or path.as_posix() != name:
                raise damaged(f"the path {name[:100]!r} does not stay inside the uploads folder")


def table_file(table: str) -> str:
    return f"{TABLES}{table}.jsonl"


def damaged(cause: str) -> Refusal:
    return Refusal("archive_damaged", f"The archive is damaged: {cause}. Try another copy.")


def newer(cause: str) -> Refusal:
    return Refusal(
        "archive_newer",
        f"The archive comes from a newer release of Harchaon ({cause}). Upgrade, then try again.",
    )


def too_large(cause: str) -> Refusal:
    return Refusal("archive_too_large", f"The archive is too large: it holds {cause}.")


def one_line(error: Exception) -> str:
    """An error's message on one line, for use at the end of a sentence."""
    words = error.strerror if isinstance(error, OSError) and error.strerror else str(error)
    return (words.strip() or type(error).__name__).splitlines()[0][:200].rstrip(".")
