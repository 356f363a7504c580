"""The tables as they stand after a given set of migrations, whatever today's models say."""

from collections.abc import Collection
from functools import lru_cache

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Field, Model

from club.refusals import Refusal
from harchaon.archive.manifest import Migration
from harchaon.hosting.giving_way import always_giving_way

# Who is signed in and who is locked out belong to one host, and are not the club's.
PASSING_APPS = frozenset({"sessions", "axes"})
# Only users add rows to these. Some other tables have rows before set-up.
SIGNS_OF_A_CLUB = ("club_club", "club_user", "club_country", "club_player", "club_event")

Models = dict[str, type[Model]]


def known() -> set[Migration]:
    """Every migration of this release. It opens no database."""
    return set(MigrationLoader(None).graph.nodes)


def applied() -> set[Migration]:
    with always_giving_way():
        loader = MigrationLoader(None)
    recorded = set(MigrationRecorder(connection).applied_migrations())
    replaced = {key for squashed in loader.replacements.values() for key in squashed.replaces}
    for app, name in sorted(recorded - set(loader.graph.nodes) - replaced):
        if app in loader.migrated_apps:
            raise Refusal(
                "database_newer",
                f"A newer release of Harchaon has used this database ({app}.{name}). "
                "Upgrade, then try again.",
            )
    return recorded & set(loader.graph.nodes)


def archived(migrations: Collection[Migration]) -> set[Migration]:
    return {(app, name) for app, name in migrations if app not in PASSING_APPS}


def models_at(migrations: Collection[Migration]) -> Models:
    """By table name, with the link tables of many-to-many fields."""
    return dict(_render(frozenset(migrations)))


# Cached, since building this takes most of a backup's time, and a close waits for it.
@lru_cache(maxsize=4)
@always_giving_way()
def _render(migrations: frozenset[Migration]) -> Models:
    state = MigrationLoader(None).project_state(sorted(migrations))
    return {
        model._meta.db_table: model
        for model in state.apps.get_models(include_auto_created=True)
        if model._meta.managed and not model._meta.proxy
    }


def fields_of(model: type[Model]) -> dict[str, Field]:
    """By column name. The database fills a generated column by itself."""
    return {
        field.column: field
        for field in model._meta.local_fields
        if field.column and not field.generated
    }


def holds_a_club() -> bool:
    """True once anyone has set the site up or entered people. It needs no table to exist."""
    present = set(connection.introspection.table_names())
    with connection.cursor() as cursor:
        for table in present.intersection(SIGNS_OF_A_CLUB):
            cursor.execute(f"SELECT 1 FROM {table} LIMIT 1")
            if cursor.fetchall():
                return True
    return False
