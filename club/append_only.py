"""Database triggers that keep a ledger append-only, on SQLite and PostgreSQL."""

from django.db import migrations
from django.db.backends.base.base import BaseDatabaseWrapper

_MESSAGE = "this table is append-only: mend a mistake with a new entry"


def guard(connection: BaseDatabaseWrapper, table: str) -> None:
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(
                "CREATE OR REPLACE FUNCTION refuse_change() RETURNS trigger LANGUAGE plpgsql AS "
                f"$$ BEGIN RAISE '{_MESSAGE}' USING ERRCODE = 'restrict_violation'; END $$"
            )
            cursor.execute(
                f"CREATE TRIGGER {table}_append_only BEFORE UPDATE OR DELETE OR TRUNCATE "
                f"ON {table} FOR EACH STATEMENT EXECUTE FUNCTION refuse_change()"
            )
            return
        for verb in ("update", "delete"):
            cursor.execute(
                f"CREATE TRIGGER {table}_append_only_{verb} BEFORE {verb} ON {table} "
                f"BEGIN SELECT RAISE(ABORT, '{_MESSAGE}'); END"
            )


def unguard(connection: BaseDatabaseWrapper, table: str) -> None:
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(f"DROP TRIGGER {table}_append_only ON {table}")
            return
        for verb in ("update", "delete"):
            cursor.execute(f"DROP TRIGGER {table}_append_only_{verb}")


def guarded_tables(connection: BaseDatabaseWrapper) -> set[str]:
    if connection.vendor == "postgresql":
        query = "SELECT tgrelid::regclass::text FROM pg_trigger WHERE tgname LIKE '%append_only'"
    else:
        query = "SELECT tbl_name FROM sqlite_master WHERE name LIKE '%append_only_update'"
    with connection.cursor() as cursor:
        cursor.execute(query)
        return {table for (table,) in cursor.fetchall()}


def operation(table: str) -> migrations.RunPython:
    """The migration step. SQLite drops triggers when it alters a table, so repeat it after one."""
    return migrations.RunPython(
        lambda apps, editor: guard(editor.connection, table),
        lambda apps, editor: unguard(editor.connection, table),
    )
