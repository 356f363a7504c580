import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from pathlib import Path
from uuid import uuid4
from zipfile import ZipFile

import pytest
from django.contrib.auth.models import Permission
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection, models
from django.test.utils import isolate_apps
from knox.models import AuthToken

from club import append_only, journal
from club.models import Credit, Player
from club.viewer import SYSTEM, Viewer
from harchaon.hub.archive import rows, schema
from harchaon.hub.archive.export import export
from harchaon.hub.archive.reading import opened
from harchaon.hub.archive.restore import replace
from tests.factories import CharacterFactory, PlayerFactory

CHECKOUT = Path(__file__).parents[3]
KILLED_BEFORE_COMMIT = """
import os, signal, sys
from django import setup; setup()
from django.core.management import call_command
from harchaon.hub.archive import files
sync = files.sync_folder
def die(folder):
    sync(folder) if files.STAGING in folder.parts else os.kill(os.getpid(), signal.SIGKILL)
files.sync_folder = die
call_command("restore_realm", sys.argv[1])
"""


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


def test_an_older_archive_is_loaded_as_it_was_and_migrated_forward(archive, marshall, everything):
    AuthToken.objects.update(token_key="short")  # The older column is narrower.
    before = everything()
    call_command("migrate", "knox", "0008", verbosity=0)
    call_command("migrate", "admin", "zero", verbosity=0)
    Permission.objects.filter(content_type__app_label="axes").delete()
    export(archive)
    call_command("migrate", verbosity=0)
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


@pytest.mark.skipif(os.name != "posix", reason="needs SIGKILL")
def test_a_killed_restore_into_a_new_folder_can_be_run_again(archive, tmp_path):
    """The new folder is SQLite, so on PostgreSQL this also crosses from one to the other."""
    environment = os.environ | {
        "HARCHAON_DATA": str(tmp_path / "new"),
        "DJANGO_SETTINGS_MODULE": "harchaon.settings",
        "DATABASE_URL": "",
    }

    def python(*arguments):
        command = [sys.executable, *arguments]
        return subprocess.run(command, cwd=CHECKOUT, env=environment, check=False).returncode

    assert python("-c", KILLED_BEFORE_COMMIT, archive) == -signal.SIGKILL
    assert python("manage.py", "restore_realm", archive) == 0
    assert python("manage.py", "export_realm", tmp_path / "again.zip") == 0
    with ZipFile(archive) as first, ZipFile(tmp_path / "again.zip") as second:
        assert first.namelist() == second.namelist()
        for name in ("tables/club_user.jsonl", "tables/club_player.jsonl", "uploads/maps/île.png"):
            assert first.read(name) == second.read(name)
