"""A pytest plugin that removes work which tests nothing."""

import gc
import hashlib
import os
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest
from django.db import connection
from django.db.migrations.loader import MigrationLoader

ROOT = Path(__file__).resolve().parents[1]
MIGRATED = ROOT / ".test_cache"
ALSO_SHAPE_THE_TABLES = ("club/append_only.py", "requirements.txt")


def pytest_collection_finish():
    """Stops the garbage collector from scanning every imported module again and again."""
    gc.freeze()
    gc.set_threshold(50_000, 20)


@pytest.fixture(scope="session")
def django_db_keepdb(request):
    """On SQLite, Django keeps the copy that `django_db_modify_db_settings` puts in place."""
    return connection.vendor == "sqlite" or request.config.getvalue("reuse_db")


@pytest.fixture(scope="session")
def django_db_modify_db_settings(django_db_modify_db_settings_parallel_suffix, django_db_createdb):
    if connection.vendor == "sqlite" and not django_db_createdb and _template().exists():
        _copy(_template(), connection.settings_dict["TEST"]["NAME"])


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup):
    """Saves a newly migrated SQLite database for later runs. `--create-db` migrates afresh."""
    database = connection.settings_dict
    is_set_up = connection.vendor == "sqlite" and database["NAME"] == database["TEST"]["NAME"]
    if is_set_up and not (template := _template()).exists():
        MIGRATED.mkdir(exist_ok=True)
        partial = template.with_suffix(f".{os.getpid()}")
        _copy(database["NAME"], partial)
        partial.replace(template)


@pytest.fixture(scope="session")
def run_folder(request, tmp_path_factory):
    """A temporary folder that all the processes of this run share."""
    own = tmp_path_factory.getbasetemp()
    return own.parent if hasattr(request.config, "workerinput") else own


def _template():
    migrations = MigrationLoader(None).disk_migrations
    files = [sys.modules[migrations[key].__module__].__file__ for key in sorted(migrations)]
    digest = hashlib.sha256()
    for file in (*files, *ALSO_SHAPE_THE_TABLES):
        digest.update((ROOT / file).read_bytes())
    return MIGRATED / f"{digest.hexdigest()[:16]}.sqlite3"


def _copy(source, target):
    with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(target)) as new:
        old.backup(new)
