"""Filling the database and the uploads folder from an archive.

Every change to the database, migrations included, is one transaction. Uploads are put in place
just before it commits, and old ones are removed only after. So a restore that is killed at any
moment has either finished or can be run again.
"""

import shutil
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.conf import settings
from django.contrib.contenttypes.models import ContentType
from django.core.cache import cache
from django.core.exceptions import ValidationError
from django.core.management.sql import emit_post_migrate_signal
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from club import journal
from club.refusals import Refusal
from club.viewer import SYSTEM, Viewer
from harchaon.archive import alerts, backups, database, files, manifest, rows, schema
from harchaon.archive.manifest import Migration, one_line
from harchaon.archive.reading import Archive
from realm.services import commands


def restore(archive: Archive) -> None:
    """Fills a database that holds no club. It need not have been migrated."""
    with _alone():
        if schema.holds_a_club():
            raise Refusal(
                "holds_a_club",
                "This database already holds a club. Restore into an empty data folder or "
                "database, or replace the club from the Marshall’s data page.",
            )
        with _uploads_following(archive):
            _fill(archive)


def replace(archive: Archive, actor: Viewer, *, key: str | None = None) -> None:
    """Backs the club up and puts the archive's in its place, with no write between the two."""
    alerts.require_marshall(actor)
    with _alone():
        if journal.earlier(SYSTEM, key, alerts.RESTORE, {}):
            return
        backups.take("before a restore")
        before = files.uploads()
        news = alerts.news_of_restore(actor, made=archive.contents.created)
        with _uploads_following(archive):
            with alerts.keeping_reveals(since=archive.contents.created):
                _fill(archive)
            alerts.announce_restore(news, key=key)
    # Some file systems ignore case.
    wanted = {name.casefold() for name in archive.contents.uploads}
    for name, path in before.items():
        if name.casefold() not in wanted:
            with suppress(OSError):
                path.unlink()


@contextmanager
def _alone() -> Iterator[None]:
    try:
        Path(settings.DATA_DIR).mkdir(mode=0o700, parents=True, exist_ok=True)
        with database.exclusive_transaction():
            yield
    except (DatabaseError, OSError) as error:
        raise _failed(one_line(error)) from error
    finally:
        ContentType.objects.clear_cache()
        cache.clear()


def _fill(archive: Archive) -> None:
    wanted, applied = set(archive.contents.migrations), schema.applied()
    if schema.archived(applied) - wanted:
        # Dropping the tables means that no migration has to be reversible.
        database.drop([*schema.models_at(applied), "django_migrations"])
    _migrate(wanted)
    database.empty(schema.models_at(schema.applied()))
    for table, model in archive.models.items():
        listed = archive.contents.tables[table]
        try:
            rows.load(model, listed.columns, archive.lines(table))
            database.reset_sequence(model, listed.last_id)
        except (
            DatabaseError,
            ValidationError,
            ValueError,
            TypeError,
            OverflowError,
            RecursionError,
        ) as error:
            raise _failed(f"a record in {table} does not fit ({one_line(error)})") from error
    connection.check_constraints()
    if not schema.holds_a_club():
        raise _failed("the archive holds no club")
    _migrate(schema.known())
    # Adds the content types and permissions of models that are newer than the archive.
    ContentType.objects.clear_cache()
    emit_post_migrate_signal(verbosity=0, interactive=False, db=connection.alias)
    commands.raise_edition()


def _migrate(targets: Collection[Migration]) -> None:
    def settle(action: str, *_: object) -> None:
        # PostgreSQL will not alter a table while checks from an earlier step are still deferred.
        if action == "apply_success" and connection.vendor == "postgresql":
            connection.check_constraints()

    executor = MigrationExecutor(connection, settle)
    graph = executor.loader.graph
    in_order = dict.fromkeys(step for end in sorted(targets) for step in graph.forwards_plan(end))
    done = executor.loader.applied_migrations
    if plan := [(graph.nodes[step], False) for step in in_order if step not in done]:
        executor.migrate(sorted(targets), plan=plan)


@contextmanager
def _uploads_following(archive: Archive) -> Iterator[None]:
    """Unpacks the uploads aside, and moves them in if the block succeeds."""
    root = Path(settings.MEDIA_ROOT).resolve()
    staging = root / files.STAGING
    shutil.rmtree(staging, ignore_errors=True)
    staging.mkdir(parents=True)
    try:
        names = archive.contents.uploads
        for name in names:
            _require_room(root, name)
            (staging / name).parent.mkdir(parents=True, exist_ok=True)
            with (
                archive.zip.open(manifest.UPLOADS + name) as source,
                files.atomic_write(staging / name) as target,
            ):
                shutil.copyfileobj(source, target)
        yield
        for name in names:
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            (staging / name).replace(root / name)
        for folder in {(root / name).parent for name in names}:
            files.sync_folder(folder)
    finally:
        shutil.rmtree(staging, ignore_errors=True)


def _require_room(root: Path, name: str) -> None:
    path = (root / name).resolve()
    if not path.is_relative_to(root) or path.is_relative_to(root / files.STAGING):
        raise _failed(f"the path {name!r} does not stay inside the uploads folder")
    if path.is_dir() or any(parent.is_file() for parent in path.parents):
        raise _failed(f"something in the uploads folder is in the way of {name!r}")


def _failed(cause: str) -> Refusal:
    return Refusal("not_restored", f"Nothing was restored: {cause}.")
