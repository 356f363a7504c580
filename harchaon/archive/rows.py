"""A table's rows as lines of JSON, and back, with nothing rounded or refreshed on the way.

Django's serializers cut times to milliseconds and read only today's models, and its inserts
stamp `auto_now` fields afresh, so neither is used.
"""

import json
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

import msgspec
from django.db import connection
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Expression, Field, JSONField, Model, TextField
from django.db.models.functions import Cast

from harchaon.archive.manifest import MOST_ROW_BYTES, too_large
from harchaon.archive.schema import fields_of

BATCH = 200
_encode = msgspec.json.Encoder().encode


def dump(reader: BaseDatabaseWrapper, model: type[Model], *only: Expression) -> Iterator[bytes]:
    # A JSON field travels as text, which keeps JSON's null apart from SQL's.
    columns = [
        Cast(field.attname, TextField()) if isinstance(field, JSONField) else field.attname
        for field in fields_of(model).values()
    ]
    query = model._base_manager.filter(*only).order_by("pk").values_list(*columns).query
    compiler = query.get_compiler(connection=reader)
    for row in compiler.results_iter(chunked_fetch=True, chunk_size=BATCH):
        line = _encode(row) + b"\n"
        if len(line) > MOST_ROW_BYTES:
            raise too_large(f"a record of more than {MOST_ROW_BYTES // 2**20} MB")
        yield line


def load(model: type[Model], columns: list[str], lines: Iterable[bytes]) -> None:
    """Rows and tables may come in any order, since foreign keys are checked afterwards."""
    by_column = fields_of(model)
    fields = [by_column[column] for column in columns]
    quote = connection.ops.quote_name
    insert = (
        f"INSERT INTO {quote(model._meta.db_table)} ({', '.join(map(quote, columns))}) "
        f"VALUES ({', '.join(['%s'] * len(columns))})"
    )
    rows = (
        [_stored(field, value) for field, value in zip(fields, json.loads(line), strict=True)]
        for line in lines
    )
    with connection.cursor() as cursor:
        while batch := list(islice(rows, BATCH)):
            cursor.executemany(insert, batch)


def _stored(field: Field, value: Any) -> Any:
    if value is None or isinstance(field, JSONField):
        return value
    return field.get_db_prep_save(field.to_python(value), connection)
