import os
from datetime import timedelta

import pytest
import time_machine
from django.core.management import CommandError, call_command
from django.urls import reverse
from django.utils import timezone

from harchaon.archive import backups, upkeep, weekly_check
from harchaon.celery import app
from harchaon.hosting import child, problems
from harchaon.hosting.problems import Problem
from harchaon.hub.tasks import look_after_backups
from realm.models import CountryState
from realm.services import schedule


def names(folder):
    return [backup.path.name for backup in backups.kept(folder)]


def test_the_second_folder_catches_up_when_its_drive_is_plugged_in(marshall, settings, tmp_path):
    drive = settings.BACKUP_COPIES = tmp_path / "drive"
    backups.take("by hand")
    upkeep.run()
    assert "plugged in" in problems.current()[Problem.COPY_FAILED] and not drive.exists()

    drive.mkdir()
    for second in range(30):
        (drive / f"20200101T0000{second:02}000000Z-old.zip").touch()
    drafts = [drive / ".a.partial", backups.folder() / ".b.partial", drive / ".new.partial"]
    for draft in drafts:
        draft.mkdir()
    os.utime(drafts[0], (0, 0)), os.utime(drafts[1], (0, 0))
    newest = backups.take("by hand")
    upkeep.run()
    assert (names(drive)[:2], len(names(drive))) == (names(backups.folder()), backups.KEEP_NEWEST)
    assert (drive / newest.name).read_bytes() == newest.read_bytes()
    assert [draft.exists() for draft in drafts] == [False, False, True]

    drive.rename(tmp_path / "unplugged")
    upkeep.run()
    assert Problem.COPY_FAILED not in problems.current() and not upkeep.needs_download()


def test_a_marshall_with_no_second_folder_is_reminded_to_download(marshall, client_for):
    client = client_for(marshall)

    def is_reminded():
        return "Download a copy" in client.get(reverse("home")).text

    assert not is_reminded()
    backups.take("by hand")
    assert is_reminded()
    b"".join(client.post(reverse("data_download")).streaming_content)
    assert not is_reminded()
    with time_machine.travel(timezone.now() + timedelta(days=31)):
        assert is_reminded()


def test_the_schedule_checks_the_records_and_the_newest_backup_each_week(
    realm_case, rewrite, monkeypatch
):
    realm_case("{map: h h, countries: {Avalon: {land: [A1]}}}")
    monkeypatch.setattr(child, "run", call_command)
    assert look_after_backups.name in app.conf.beat_schedule
    assert app.conf.task_routes[look_after_backups.name] == {"queue": "notices"}
    schedule.sweep()
    rewrite(backups.take("by hand"), {"tables/club_user.jsonl": b"[1]\n"})
    with pytest.raises(CommandError, match="a record in club_user does not fit"):
        look_after_backups()
    assert Problem.BACKUP_UNREADABLE in problems.current() and not weekly_check.is_due()

    backups.take("by hand")
    look_after_backups()
    assert Problem.BACKUP_UNREADABLE not in problems.current()

    CountryState.objects.update(coffers=987_654)
    for days, is_due in ((6, False), (8, True), (-2, True)):
        with time_machine.travel(timezone.now() + timedelta(days=days)):
            assert weekly_check.is_due() == is_due
    with pytest.raises(CommandError, match="987,654"):
        call_command("weekly_check")
    assert "987" not in problems.current()[Problem.RECORDS_DISAGREE]
