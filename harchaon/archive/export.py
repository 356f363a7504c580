"""Writing an archive."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from hashlib import sha256
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec
from django.db import DatabaseError
from django.utils import timezone

from club import long_work
from club.models import Club
from club.refusals import Refusal
from harchaon.archive import database, files, manifest, rows, schema
from harchaon.archive.manifest import FileInfo, Manifest, TableInfo

_CHUNK_BYTES = 2**14


def export(path: Path) -> Manifest:
    """Writes an archive. An existing file is replaced only once the new one is complete."""
    try:
        with files.atomic_write(path) as file:
            return write(file)
    except (OSError, DatabaseError) as error:
        cause = manifest.one_line(error)
        raise Refusal("not_written", f"{path} could not be written: {cause}.") from error


def write(
    file: IO[bytes], *, uploads: Path | None = None, created: datetime | None = None
) -> Manifest:
    """Reads the tables as the applied migrations left them, so others may be pending."""
    if not schema.holds_a_club():
        raise Refusal("no_club", "There is no club in this database, so nothing to export.")
    migrations = schema.archived(schema.applied())
    models = schema.models_at(migrations)
    contents = Manifest(
        format=manifest.FORMAT,
        version=manifest.VERSION,
        club=Club.objects.values_list("name", flat=True).first() or "",
        created=created or timezone.now(),
        migrations=sorted(migrations),
        tables={},
        files={},
    )
    with filling(file, contents) as add:
        with database.consistent_snapshot(models) as reader:
            for table, model in sorted(models.items()):
                add(manifest.table_file(table), rows.dump(reader, model))
                columns = list(schema.fields_of(model))
                contents.tables[table] = TableInfo(columns, database.last_id(reader, model))
        for upload, path in files.uploads(uploads).items():
            # Someone may delete an upload after it was listed.
            with suppress(FileNotFoundError), path.open("rb") as source:
                add(manifest.UPLOADS + upload, files.chunks(source))
    return contents


@contextmanager
def filling(
    file: IO[bytes], contents: Manifest
) -> Iterator[Callable[[str, Iterable[bytes]], None]]:
    """Yields a function that adds a file to the archive and to its manifest, which comes last."""
    # Most of an old club's bytes are snapshots, which are compressed already.
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:

        def add(name: str, pieces: Iterable[bytes]) -> None:
            contents.files[name] = _add(archive, name, pieces)

        yield add
        contents.check_limits()
        listed = _add(archive, manifest.MANIFEST, [msgspec.json.encode(contents)])
        archive.writestr(manifest.MANIFEST_CHECKSUM, listed.sha256)


def _add(archive: ZipFile, name: str, pieces: Iterable[bytes]) -> FileInfo:
    digest, size = sha256(), 0
    with archive.open(name, "w", force_zip64=True) as member:
        for chunk in _gathered(pieces):
            size += member.write(chunk)
            digest.update(chunk)
            long_work.step()
    return FileInfo(size, digest.hexdigest())


def _gathered(pieces: Iterable[bytes]) -> Iterator[bytearray]:
    """Joins short lines, since each write to a ZIP file has a cost of its own."""
    chunk = bytearray()
    for piece in pieces:
        chunk += piece
        if len(chunk) >= _CHUNK_BYTES:
            yield chunk
            chunk = bytearray()
    yield chunk
