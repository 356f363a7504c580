import signal
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from uuid import uuid4

import msgspec
import pytest
from django.contrib.auth.models import Permission
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection, models
from django.test.utils import isolate_apps
from knox.models import AuthToken

from club import append_only, journal
from club.models import Credit, Player
from club.viewer import SYSTEM, Viewer
from harchaon.archive import files, rows, schema
from harchaon.archive.export import export
from harchaon.archive.reading import opened
from harchaon.archive.restore import replace
from realm.selectors.replay import history
from tests.databases import site_at
from tests.factories import CharacterFactory, PlayerFactory
from tests.faults.crossing import there_and_back
from tests.faults.kills import kill_at
from tests.forks import Fork, needs_fork
from tests.processes import PATIENCE


def test_every_row_and_upload_comes_back_the_same(archive, everything, wipe):
    before = everything()
    wipe()
    assert everything() != before
    call_command("restore_realm", archive)
    assert everything() == before


def test_a_deleted_records_id_is_not_given_out_again(archive, wipe):
    gone = PlayerFactory().pk
    Player.objects.filter(pk=gone).delete()
    call_command("export_realm", archive)
    wipe()
    call_command("restore_realm", archive)
    assert PlayerFactory().pk == gone + 1


def test_a_database_that_holds_a_club_is_left_alone(archive, everything):
    PlayerFactory()
    before = everything()
    with pytest.raises(CommandError, match="already holds a club"):
        call_command("restore_realm", archive)
    assert everything() == before


def test_rows_that_an_idle_site_made_are_no_club(archive, everything, wipe):
    before = everything()
    wipe()
    journal.record(SYSTEM, "sweep", "Nothing was due.")
    with pytest.raises(CommandError, match="no club"):
        call_command("export_realm", archive)
    call_command("restore_realm", archive)
    assert everything() == before


def test_an_older_archive_is_loaded_as_it_was_and_migrated_forward(
    archive, marshall, everything, rewrite
):
    AuthToken.objects.update(token_key="short")  # The older column is narrower.
    before = everything()
    Permission.objects.filter(content_type__app_label="axes").delete()
    contents = export(archive)
    del contents.tables["django_admin_log"]
    rewrite(
        archive,
        tables=msgspec.to_builtins(contents.tables),
        migrations=[
            (app, name)
            for app, name in contents.migrations
            if app != "admin" and (app != "knox" or name < "0009")
        ],
    )
    ledgers = append_only.guarded_tables(connection)
    PlayerFactory()
    with opened(archive) as older:
        assert "django_admin_log" not in older.models
        replace(older, Viewer(marshall))
    assert schema.applied() == schema.known()
    assert append_only.guarded_tables(connection) == ledgers
    after = everything()
    for label in ("club.Player", "club.User", "knox.AuthToken"):
        assert after[label] == before[label]
    assert len(after["auth.Permission"]) == len(before["auth.Permission"])


def test_a_ledger_is_replaced_and_stays_append_only(archive, marshall):
    append_only.guard(connection, "club_credit")
    try:
        CharacterFactory(credits=9)
        with opened(archive) as earlier:
            replace(earlier, Viewer(marshall))
        assert [credit.amount for credit in Credit.objects.all()] == [3]
        with pytest.raises(DatabaseError, match="append-only"):
            Credit.objects.update(amount=4)
    finally:
        append_only.unguard(connection, "club_credit")


def test_an_archive_is_one_view_while_others_write(archive, monkeypatch):
    def write():
        PlayerFactory()
        connection.close()

    def dump_amid_writes(reader, model, dump=rows.dump):
        yield from dump(reader, model)
        if model._meta.db_table == "club_character":
            with ThreadPoolExecutor() as pool:
                pool.submit(write).result()

    monkeypatch.setattr(rows, "dump", dump_amid_writes)
    players = Player.objects.count()
    export(archive)
    assert Player.objects.count() == players + 1
    with opened(archive) as written:
        assert len(list(written.lines("club_player"))) == players


def test_a_failed_export_leaves_the_earlier_file(archive, monkeypatch):
    def disk_full(reader, model):
        raise OSError(28, "No space left on device")

    before = archive.read_bytes()
    monkeypatch.setattr(rows, "dump", disk_full)
    with pytest.raises(CommandError, match="No space left"):
        call_command("export_realm", archive)
    assert archive.read_bytes() == before
    assert not list(archive.parent.glob(".*"))


@isolate_apps("club")
def test_each_kind_of_field_keeps_its_exact_value():
    class Sample(models.Model):  # noqa: DJ008
        stamped = models.DateTimeField(auto_now=True)
        moment = models.DateTimeField(default=datetime(2031, 1, 2, 3, 4, 5, 678901, UTC))
        day = models.DateField(default=date(1, 1, 1))
        hour = models.TimeField(default=time(1, 2, 3, 4))
        span = models.DurationField(default=-timedelta(days=400, microseconds=1))
        blob = models.BinaryField(default=bytes(range(256)))
        money = models.DecimalField(max_digits=9, decimal_places=2, default=Decimal("0.10"))
        ratio = models.FloatField(default=0.1 + 0.2)
        large = models.BigIntegerField(default=2**63 - 1)
        uid = models.UUIDField(default=uuid4)
        file = models.FileField(default="maps/a.png")
        data = models.JSONField(null=True)

        class Meta:
            app_label = "club"

    with connection.schema_editor() as editor:
        editor.create_model(Sample)
    try:
        for data in (None, models.Value(None, models.JSONField()), "null", 7, {"é": [1.5, True]}):
            Sample.objects.create(data=data)
        read = Sample.objects.annotate(absent=models.Q(data__isnull=True)).order_by("pk").values
        before, lines = list(read()), list(rows.dump(connection, Sample))
        Sample.objects.all().delete()
        rows.load(Sample, list(schema.fields_of(Sample)), lines)
        assert list(read()) == before
    finally:
        with connection.schema_editor() as editor:
            editor.delete_model(Sample)


@needs_fork
def test_a_restore_killed_while_it_makes_the_tables_leaves_none(archive, tmp_path):
    with site_at(tmp_path / "new"):
        kill_at(lambda: call_command("restore_realm", archive), "write", 10)
        assert connection.introspection.table_names() == []


@needs_fork
def test_a_restore_killed_with_its_uploads_in_place_can_be_run_again(
    archive, everything, wipe, uploads
):
    def restore_and_die():
        # The last step before the commit is to sync the folders that uploads were moved to.
        files.sync_folder = lambda folder: (
            files.STAGING in folder.parts or signal.raise_signal(signal.SIGKILL)
        )
        call_command("restore_realm", archive)

    before = everything()
    wipe()
    with Fork(lambda tell: restore_and_die()) as fork:
        fork.process.join(PATIENCE)
        assert fork.process.exitcode == -signal.SIGKILL
    assert (uploads / "maps" / "île.png").exists()
    assert not schema.holds_a_club()
    call_command("restore_realm", archive)
    assert everything() == before


def test_a_full_realm_goes_to_a_new_database_and_back_and_can_still_be_corrected(tmp_path):
    """The new one is SQLite, so on PostgreSQL this crosses between the two in each direction."""
    there_and_back(site_at(tmp_path / "new"))
    assert history.entries().filter(kind="realm.correct").count() == 3
