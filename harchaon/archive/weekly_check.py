"""The check, once a week, that the records agree and that the newest backup can be read."""

from contextlib import nullcontext
from datetime import timedelta
from pathlib import Path

import msgspec
from django.utils import timezone

from club import sqlite_files
from club.refusals import Refusal
from club.temporary_database import rehearsal
from harchaon.archive import backups, manifest, schema
from harchaon.archive.reading import opened
from harchaon.hosting import damage, problems
from harchaon.hosting.problems import Problem
from magic import checks
from realm.models import Sweep
from realm.selectors import audit

EVERY = timedelta(weeks=1)
AGAIN_IF_CUT_OFF = timedelta(hours=1)


def is_due() -> bool:
    """It is also due once a backup has been taken in place of one that could not be read."""
    sweep, now = Sweep.objects.first(), timezone.now()
    if sweep is None or not schema.holds_a_club():
        return False
    # A date more than a week away was set before the clock was put back.
    if sweep.next_check_at is None or not now < sweep.next_check_at <= now + EVERY:
        return True
    cause = problems.current().get(Problem.BACKUP_UNREADABLE)
    return cause is not None and not any(each.path.name in cause for each in backups.kept()[:1])


def run() -> list[str]:
    """Returns the faults, which may hold secrets. The problems that it reports hold none."""
    Sweep.objects.update(next_check_at=timezone.now() + AGAIN_IF_CUT_OFF)
    damage.check()
    faults = [*_check_newest_backup(), *_check_records()]
    Sweep.objects.update(next_check_at=timezone.now() + EVERY)
    return faults


def _check_records() -> list[str]:
    cause = "Your host can run “harchaon weekly_check” to see what it is."
    try:
        # The audit reads the ledger under the realm's lock, which on SQLite stops every writer.
        with rehearsal() if sqlite_files.can_be_copied() else nullcontext():
            faults = [*audit.faults(), *checks.faults()]
    except Exception:
        problems.report(Problem.RECORDS_DISAGREE, cause)
        raise
    if faults:
        problems.report(Problem.RECORDS_DISAGREE, cause)
    else:
        problems.clear(Problem.RECORDS_DISAGREE)
    return faults


def _check_newest_backup() -> list[str]:
    for newest in backups.kept()[:1]:
        try:
            _read_every_row(backups.packed(newest))
        except Refusal as refusal:
            fault = f"{newest.path.name}: {refusal.message}"
            problems.report(Problem.BACKUP_UNREADABLE, fault)
            return [fault]
    problems.clear(Problem.BACKUP_UNREADABLE)
    return []


def _read_every_row(path: Path) -> None:
    with opened(path) as archive:
        for table, listed in archive.contents.tables.items():
            try:
                widths = {len(msgspec.json.decode(row, type=list)) for row in archive.lines(table)}
            except msgspec.MsgspecError as error:
                raise manifest.damaged(f"a record in {table} cannot be read") from error
            if widths - {len(listed.columns)}:
                raise manifest.damaged(f"a record in {table} does not fit its columns")
