"""The backup before a close, which is copied before the lock is taken and packed afterwards."""

import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import pytest
from django.core.management import call_command
from django.db import connection

from club import sqlite_files
from club.members.erasing import erase_details
from club.models import Player
from club.refusals import Refusal
from harchaon.archive import backups, files
from harchaon.hosting import problems
from harchaon.settings import TAKE_BACKUP
from realm.services import land_events
from realm.storage import store
from tests.factories import PlayerFactory
from tests.forks import PATIENCE, Fork, needs_fork


@pytest.fixture
def close(realm_case, settings):
    scene = realm_case("{map: h h, countries: {Avalon: {land: [A1]}}, steps: [{lock: {}}]}")
    settings.TAKE_BACKUP = TAKE_BACKUP
    return lambda turn=1: land_events.close(scene.actor(), turn)


def in_the_folder():
    return [path.suffix for path in backups.folder().iterdir()]


def test_a_write_between_the_copy_and_the_lock_is_in_the_backup(
    close, everything, wipe, uploads, monkeypatch
):
    renamed, deleted, _unchanged = PlayerFactory.create_batch(3)
    (uploads / "map.jpg").write_bytes(b"old")
    before, locked = {}, store.locked

    def write():
        Player.objects.filter(pk=renamed.pk).update(name="Renamed")
        deleted.delete()
        PlayerFactory()
        if connection.vendor == "sqlite":  # This must not empty the log while the copy needs it.
            connection.cursor().execute("PRAGMA wal_checkpoint")
        PlayerFactory()
        connection.close()

    def write_and_lock():
        if not before:
            assert in_the_folder() == [files.PARTIAL] and not connection.in_atomic_block
            with ThreadPoolExecutor() as pool:
                pool.submit(write).result()
            before.update(everything())
        return locked()

    monkeypatch.setattr(store, "locked", write_and_lock)
    close()
    (uploads / "map.jpg").unlink()
    assert in_the_folder() == [".unpacked"]
    [backup] = backups.kept()
    wipe()
    backups.finish()
    assert in_the_folder() == [".zip"]
    call_command("restore_realm", backup.path)
    assert everything() == before


@needs_fork
def test_a_process_killed_just_after_the_commit_leaves_its_backup(close, everything, wipe):
    def close_and_die(tell):
        commit = connection.commit
        connection.commit = lambda: (commit(), signal.raise_signal(signal.SIGKILL))
        close()

    before = everything()
    with Fork(close_and_die) as fork:
        fork.process.join(PATIENCE)
    assert (fork.process.exitcode, store.load().clock.closed) == (-signal.SIGKILL, 1)
    wipe()
    call_command("restore_realm", backups.packed(backups.kept()[0]))
    assert everything() == before


def test_failures_are_loud_and_repeats_and_refusals_leave_no_backup(close, monkeypatch):
    def disk_full(*_):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch, pytest.raises(Refusal, match="No space left"):
        patch.setattr(files, "sync_folder", disk_full)
        close()
    assert "No space left" in problems.current()[problems.Problem.BACKUP_FAILED]
    assert (store.load().clock.closed, in_the_folder()) == (0, [])

    close(), close()
    with pytest.raises(Refusal):
        close(2)  # It is not locked.
    assert in_the_folder() == [".unpacked"]
    assert problems.Problem.BACKUP_FAILED not in problems.current()

    with monkeypatch.context() as patch:
        patch.setattr("harchaon.archive.export._add", disk_full)
        backups.finish()
    assert problems.Problem.BACKUP_FAILED in problems.current()
    backups.finish()
    assert in_the_folder() == [".zip"]
    assert problems.Problem.BACKUP_FAILED not in problems.current()


def test_a_copy_that_was_never_packed_goes_when_its_time_is_up(close):
    for minute in range(backups.KEEP_NEWEST + 1):
        (backups.folder() / f"20200101T00{minute:02}00000000Z-old.unpacked").mkdir(parents=True)
    backups.prune(backups.folder())
    assert len(in_the_folder()) == backups.KEEP_NEWEST


@pytest.mark.sqlite  # Only SQLite has this log.
def test_an_erasure_during_a_copy_lets_the_close_in_and_then_empties_the_log(close, monkeypatch):
    player = PlayerFactory(real_name="Sam Secret")
    with ExitStack() as copying:
        copying.enter_context(backups.copying_ahead())

        def finish_the_copy(seconds):
            with store.locked():
                backups.take("before a close")
            copying.close()

        monkeypatch.setattr(sqlite_files, "sleep", finish_the_copy)
        erase_details(player)
    assert in_the_folder() == [".unpacked"]
    assert Path(f"{sqlite_files.path()}-wal").read_bytes() == b""
