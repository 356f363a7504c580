"""Using a second database in one process, and reading or emptying a whole one."""

from contextlib import contextmanager
from io import StringIO
from operator import itemgetter
from unittest.mock import patch

from django.apps import apps
from django.contrib.contenttypes.models import ContentType
from django.core.management import CommandError, call_command
from django.db import connections
from django.test import override_settings

from harchaon.archive import database, schema
from harchaon.hosting import environment


@contextmanager
def site_at(folder, url=""):
    """As if HARCHAON_DATA and DATABASE_URL were these. With no URL, it is SQLite in the folder."""
    folder.mkdir(exist_ok=True)
    config = connections.configure_settings({"default": environment.database(url, folder)})
    former = connections["default"]
    former.close()
    with (
        patch.dict(connections.settings, config),
        override_settings(DATA_DIR=folder, MEDIA_ROOT=folder / "uploads"),
    ):
        connections["default"] = connections.create_connection("default")
        ContentType.objects.clear_cache()
        try:
            yield
        finally:
            connections["default"].close()
            connections["default"] = former
            ContentType.objects.clear_cache()


def every_row():
    """Each lasting table, read without the archive's own code or the database's collation."""
    return {
        model._meta.label: sorted(
            model._base_manager.values(), key=itemgetter(model._meta.pk.attname)
        )
        for model in apps.get_models(include_auto_created=True)
        if model._meta.app_label not in schema.PASSING_APPS
    }


def differing(rows, others):
    return [table for table in rows if rows[table] != others[table]]


def empty():
    with database.exclusive_transaction():
        database.empty(schema.models_at(schema.applied()))


def unsound():
    """The lines of `verify`, if it fails."""
    output = StringIO()
    try:
        call_command("verify", stdout=output)
    except CommandError as error:
        return [*output.getvalue().splitlines(), str(error)]
    return []
