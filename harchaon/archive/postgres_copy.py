"""A copy of a PostgreSQL database: an ordinary archive, and then the rows written since."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import IO

import msgspec
from django.db import connection
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import BooleanField, Model
from django.db.models.expressions import RawSQL

from harchaon.archive import database, export, files, manifest, rows, schema
from harchaon.archive.reading import Archive, opened

_EARLIER = "earlier.zip"
_CHANGES = "changes.msgpack"


class _Changes(msgspec.Struct):
    """What has happened to one table since the archive was begun."""

    written: list[bytes]
    """The lines of its new and changed rows."""
    keys: str
    """Every primary key that it has now, as JSON. A row whose key is missing was deleted."""
    last_id: int


@contextmanager
def begun(folder: Path) -> Iterator[Callable[[], None]]:
    """Copies the club into a folder. Call what it yields under the realm's lock, to catch up."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_snapshot_xmin(pg_current_snapshot())::xid::text")
        [oldest_open] = cursor.fetchone()
    contents = export.export(folder / _EARLIER)
    yield partial(_catch_up, folder, schema.models_at(contents.migrations), oldest_open)


def _catch_up(folder: Path, models: schema.Models, oldest_open: str) -> None:
    # A row's xmin is the transaction that wrote it. Any that the archive lacks is no older than
    # the oldest transaction that was open when it was begun.
    is_recent = RawSQL("age(xmin) <= age(%s::xid)", [oldest_open], BooleanField())
    with database.consistent_snapshot(models) as reader:
        changes = {
            table: _Changes(
                written=list(rows.dump(reader, model, is_recent)),
                keys=_keys(reader, model),
                last_id=database.last_id(reader, model),
            )
            for table, model in models.items()
        }
    with files.atomic_write(folder / _CHANGES) as file:
        file.write(msgspec.msgpack.encode(changes))


def _keys(reader: BaseDatabaseWrapper, model: type[Model]) -> str:
    key, table = map(reader.ops.quote_name, (_key_column(model), model._meta.db_table))
    with reader.cursor() as cursor:
        cursor.execute(f"SELECT json_agg({key})::text FROM {table}")
        return cursor.fetchone()[0] or "[]"


def _key_column(model: type[Model]) -> str:
    return str(model._meta.pk.column)


def pack(folder: Path, file: IO[bytes], taken: datetime) -> None:
    """Writes the archive again with the changes in it. It opens no database."""
    changes = msgspec.msgpack.decode((folder / _CHANGES).read_bytes(), type=dict[str, _Changes])
    with opened(folder / _EARLIER) as earlier:
        contents = msgspec.structs.replace(earlier.contents, created=taken, files={})
        with export.filling(file, contents) as add:
            for table, changed in changes.items():
                add(manifest.table_file(table), _merged(earlier, table, changed))
                contents.tables[table].last_id = changed.last_id
            for upload in earlier.contents.uploads:
                with earlier.zip.open(manifest.UPLOADS + upload) as source:
                    add(manifest.UPLOADS + upload, files.chunks(source))


def _merged(earlier: Archive, table: str, changed: _Changes) -> Iterator[bytes]:
    place = earlier.contents.tables[table].columns.index(_key_column(earlier.models[table]))

    def key_of(line: bytes) -> object:
        return msgspec.json.decode(line)[place]

    unchanged = set(msgspec.json.decode(changed.keys)) - set(map(key_of, changed.written))
    yield from (line for line in earlier.lines(table) if key_of(line) in unchanged)
    yield from changed.written
