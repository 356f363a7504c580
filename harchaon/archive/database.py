"""What differs between SQLite and PostgreSQL: snapshots, locks, truncation, sequences."""

import time
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager
from contextvars import ContextVar

from django.core.management.color import no_style
from django.db import OperationalError, connection, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Model

from club import append_only
from realm.models import Head

PATIENCE_SECONDS = 30
_IN_USE = ("55P03", "40P01")  # PostgreSQL's lock_not_available and deadlock_detected.
_is_alone = ContextVar("is_alone", default=False)


@contextmanager
def consistent_snapshot(tables: Collection[str]) -> Iterator[BaseDatabaseWrapper]:
    """A connection that reads one snapshot of the database, while others go on writing."""
    if connection.vendor == "postgresql" and not _is_alone.get():
        # Its own connection, since the caller's transaction may be open and see each new commit.
        with closing(connection.copy()) as reader, reader.cursor() as cursor:
            reader.set_autocommit(False)
            cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
            # A restore's TRUNCATE would be visible in the snapshot, so they share a lock. The
            # wait is bounded, since the restore may in turn be waiting for the caller.
            cursor.execute("SET LOCAL lock_timeout = '20s'")
            cursor.execute(f"LOCK TABLE {_listed(tables)} IN ACCESS SHARE MODE")
            yield reader
    elif connection.in_atomic_block:
        yield connection
    else:
        # Django's own BEGIN is IMMEDIATE here, and would keep every writer waiting.
        _run("BEGIN DEFERRED")
        try:
            yield connection
        finally:
            connection.rollback()


@contextmanager
def exclusive_transaction() -> Iterator[None]:
    """One transaction, in which migrations can run too, and during which nobody else writes."""
    # SQLite alters a table only with foreign keys off, which no open transaction can arrange.
    with connection.constraint_checks_disabled(), transaction.atomic():
        if connection.vendor == "postgresql":
            _lock_every_table()
        token = _is_alone.set(True)
        try:
            yield
        finally:
            _is_alone.reset(token)


def _lock_every_table() -> None:
    """Takes every lock that truncation needs at once, since taking more later can deadlock.

    Other transactions lock tables in any order. If one holds a table, this releases all its locks
    and tries again. If it waited instead, PostgreSQL might abort the other as a deadlock.
    """
    tables = set(connection.introspection.django_table_names(only_existing=True))
    deadline = time.monotonic() + PATIENCE_SECONDS
    while True:
        try:
            return _try_to_lock(tables)
        except OperationalError as error:
            in_use = getattr(error.__cause__, "sqlstate", None) in _IN_USE
            if not in_use or time.monotonic() > deadline:
                raise
        time.sleep(0.02)


@transaction.atomic
def _try_to_lock(tables: set[str]) -> None:
    head = tables & {Head._meta.db_table}
    if head:  # Commands wait on this lock. The running command may still read, for its backup.
        _run(f"SET LOCAL lock_timeout = '{PATIENCE_SECONDS}s'")
        _run(f"LOCK TABLE {_listed(head)} IN EXCLUSIVE MODE")
    if others := tables - head:
        _run(f"LOCK TABLE {_listed(others)} IN ACCESS EXCLUSIVE MODE NOWAIT")
    if head:  # NOWAIT would give way even to the commands that are queued behind this.
        _run("SET LOCAL lock_timeout = '100ms'")
        _run(f"LOCK TABLE {_listed(head)} IN ACCESS EXCLUSIVE MODE")
        _run("SET LOCAL lock_timeout = DEFAULT")


def drop(tables: Collection[str]) -> None:
    cascade = " CASCADE" if connection.vendor == "postgresql" else ""
    for table in tables:
        _run(f"DROP TABLE IF EXISTS {_listed([table])}{cascade}")


def empty(tables: Collection[str]) -> None:
    """Call in a transaction, so that no ledger is ever visible without its triggers."""
    ledgers = append_only.guarded_tables(connection)
    for table in ledgers:
        append_only.unguard(connection, table)
    for statement in connection.ops.sql_flush(no_style(), list(tables), reset_sequences=True):
        _run(statement)
    for table in ledgers:
        append_only.guard(connection, table)


def last_id(reader: BaseDatabaseWrapper, model: type[Model]) -> int:
    if not (counter := model._meta.auto_field):
        return 0
    table = model._meta.db_table
    with reader.cursor() as cursor:
        if reader.vendor == "postgresql":
            query = "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s)::regclass)"
            cursor.execute(query, [_listed([table]), counter.column])
        else:
            cursor.execute("SELECT max(seq) FROM sqlite_sequence WHERE name = %s", [table])
        return cursor.fetchone()[0] or 0


def reset_sequence(model: type[Model], last: int) -> None:
    """New rows get ids above `last`, and above every row's that is there."""
    if not (counter := model._meta.auto_field):
        return
    table = model._meta.db_table
    last = max(last, model._base_manager.order_by("-pk").values_list("pk", flat=True).first() or 0)
    if last < 1:
        return
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            # setval outlives a rollback, except on a sequence that `empty` has just restarted.
            query = "SELECT setval(pg_get_serial_sequence(%s, %s), %s)"
            cursor.execute(query, [_listed([table]), counter.column, last])
        else:
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
            cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, last])


def _listed(tables: Collection[str]) -> str:
    return ", ".join(map(connection.ops.quote_name, sorted(tables)))


def _run(statement: str) -> None:
    with connection.cursor() as cursor:
        cursor.execute(statement)
