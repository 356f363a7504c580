from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from django.core.management import call_command
from django.db import transaction

import club.backups
from club.refusals import Refusal
from harchaon.archive import backups
from harchaon.archive.reading import opened
from harchaon.settings import TAKE_BACKUP


def test_there_is_nothing_to_back_up_before_set_up():
    assert backups.take("by hand") is None
    assert backups.kept() == []


def test_an_app_asks_through_the_setting_even_inside_a_transaction(
    archive, settings, everything, wipe
):
    club.backups.take("before a close")
    assert backups.kept() == []
    settings.TAKE_BACKUP = TAKE_BACKUP
    with transaction.atomic():
        club.backups.take("before a close")
    [backup] = backups.kept()
    assert backup.reason == "before a close"
    before = everything()
    wipe()
    call_command("restore_realm", backup.path)
    assert everything() == before


def test_migrate_backs_up_only_when_it_has_work(marshall):
    call_command("migrate", verbosity=0)
    assert backups.kept() == []
    call_command("migrate", "admin", "0002", verbosity=0)
    call_command("migrate", plan=True, verbosity=0)
    call_command("migrate", verbosity=0)
    before_forward, _before_backward = backups.kept()
    with opened(before_forward.path) as backup:
        assert sum(app == "admin" for app, _ in backup.contents.migrations) == 2


def test_old_backups_thin_to_one_a_day_and_then_one_a_month(marshall):
    now = datetime(2031, 12, 31, 23, tzinfo=UTC)
    backups.folder().mkdir()
    for half_days in range(1, 1000):
        (
            backups.folder() / f"{now - timedelta(hours=12 * half_days):%Y%m%dT%H%M%S%f}Z-x.zip"
        ).touch()
    (backups.folder() / "mine.zip").touch()
    with time_machine.travel(now, tick=False):
        backups.take("by hand")
    newest = [now - timedelta(hours=12 * half_days) for half_days in range(20)]
    daily = [now - timedelta(days=days) for days in range(10, 30)]
    monthly = [
        datetime(2031, month, 1, tzinfo=UTC) - timedelta(hours=1) for month in range(12, 1, -1)
    ]
    assert [backup.taken for backup in backups.kept()] == newest + daily + monthly
    assert (backups.folder() / "mine.zip").exists()


def test_a_backup_that_cannot_be_written_says_so(marshall):
    backups.folder().touch()
    with pytest.raises(Refusal, match="could not be made"):
        backups.take("by hand")
