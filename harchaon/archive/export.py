"""Writing an archive."""

from collections.abc import Iterable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

import msgspec
from django.db import DatabaseError
from django.utils import timezone

from club.models import Club
from club.refusals import Refusal
from harchaon.archive import database, files, manifest, rows, schema
from harchaon.archive.manifest import FileInfo, Manifest, TableInfo


def export(path: Path) -> Manifest:
    """Writes an archive. An existing file is replaced only once the new one is complete."""
    try:
        with files.atomic_write(path) as file:
            return write(file)
    except (OSError, DatabaseError) as error:
        cause = manifest.one_line(error)
        raise Refusal("not_written", f"{path} could not be written: {cause}.") from error


def write(file: IO[bytes]) -> Manifest:
    """Reads the tables as the applied migrations left them, so others may be pending."""
    if not schema.holds_a_club():
        raise Refusal("no_club", "There is no club in this database, so nothing to export.")
    migrations = schema.archived(schema.applied())
    models = schema.models_at(migrations)
    contents = Manifest(
        format=manifest.FORMAT,
        version=manifest.VERSION,
        club=Club.objects.values_list("name", flat=True).first() or "",
        created=timezone.now(),
        migrations=sorted(migrations),
        tables={},
        files={},
    )
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=3) as archive:
        with database.consistent_snapshot(models) as reader:
            for table, model in sorted(models.items()):
                name = manifest.table_file(table)
                contents.files[name] = _add(archive, name, rows.dump(reader, model))
                columns = list(schema.fields_of(model))
                contents.tables[table] = TableInfo(columns, database.last_id(reader, model))
        for upload, path in files.uploads().items():
            name = manifest.UPLOADS + upload
            # Someone may delete an upload after it was listed.
            with suppress(FileNotFoundError), path.open("rb") as source:
                contents.files[name] = _add(archive, name, files.chunks(source))
        contents.check_limits()
        listed = _add(archive, manifest.MANIFEST, [msgspec.json.encode(contents)])
        archive.writestr(manifest.MANIFEST_CHECKSUM, listed.sha256)
    return contents


def _add(archive: ZipFile, name: str, chunks: Iterable[bytes]) -> FileInfo:
    digest, size = sha256(), 0
    with archive.open(name, "w", force_zip64=True) as member:
        for chunk in chunks:
            size += member.write(chunk)
            digest.update(chunk)
    return FileInfo(size, digest.hexdigest())
