"""SIGKILL in the middle of work.

Settling a season takes milliseconds, so a kill timed by the clock would mostly miss. Instead the
victim passes a mark at each SQL statement, and on each side of its commit. It reports the mark
that was drawn, and is killed as it runs on. It never passes the next: it waits there to die.
"""

import signal
import time
from collections import Counter, defaultdict
from contextlib import contextmanager
from datetime import timedelta
from functools import partial
from unittest.mock import patch

from django.conf import settings
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.utils import CursorWrapper

from club.models import JournalEntry
from harchaon.archive import backups
from harchaon.archive.export import export
from harchaon.archive.reading import opened
from realm.models import LedgerEntry, Sweep
from realm.rules.corrections import Correct
from realm.services import commands, schedule
from realm.storage import store
from tests.databases import differing, every_row
from tests.faults import campaign
from tests.forks import Fork
from tests.processes import PATIENCE

WORKS = {
    "lock": "realm.lock_event",
    "settlement": "realm.settle_season",
    "close": "realm.close_event",
    "correction": "realm.correct",
    "restore": "archive.restore",
}
BACKED_UP = ("close", "correction", "restore")
AIMS = {"read": 2, "write": 4, "commit": 2, "committed": 2}
"""Each kind of mark, and its share of the kills."""
WRITES = ("INSERT", "UPDATE", "DELETE", "TRUNCATE", "CREATE", "DROP")
LONGEST_DELAY = 0.001


@contextmanager
def marking(mark):
    """Calls `mark(kind)` at each statement, and around the first commit that follows a write."""
    wrote = False
    execute, commit = CursorWrapper._execute_with_wrappers, BaseDatabaseWrapper.commit

    def marked_execute(cursor, sql, *arguments, **options):
        nonlocal wrote
        writes = sql.lstrip().startswith(WRITES)
        mark("write" if writes else "read")
        wrote |= writes
        return execute(cursor, sql, *arguments, **options)

    def marked_commit(connection):
        if wrote:
            mark("commit")
        commit(connection)
        if wrote:
            mark("committed")

    with (
        patch.object(CursorWrapper, "_execute_with_wrappers", marked_execute),
        patch.object(BaseDatabaseWrapper, "commit", marked_commit),
    ):
        yield


def kill_at(work, kind, number=1, delay=0):
    """Kills the work after its `number`th mark of a kind, or at its commit if that comes first."""

    def victim(tell):
        passed, doomed = Counter(), False

        def mark(reached):
            nonlocal doomed
            if doomed:
                time.sleep(PATIENCE)
            passed[reached] += 1
            if passed[kind] == number or (reached == "commit" and kind != "committed"):
                doomed = True
                tell("now")

        with marking(mark):
            work()
        assert doomed, "The work ended without a commit."
        time.sleep(PATIENCE)

    with Fork(victim) as fork:
        fork.hear()
        time.sleep(delay)
    assert fork.process.exitcode == -signal.SIGKILL, "The victim ended before it was killed."


def _entries_in_newest_backup():
    with opened(backups.packed(backups.kept()[0])) as archive:
        return sum(1 for _ in archive.lines(JournalEntry._meta.db_table))


class Killer:
    """Plays a campaign in which each piece of work is killed once, and then asked for again."""

    def __init__(self, table, dice):
        self.table, self.dice = table, dice
        self.marks = {}
        self.fell = defaultdict(Counter)

    def play(self, events):
        """Call it at the start of a campaign."""
        self.acknowledged = []
        if not self.marks:  # The very first event is spared, to count each work's marks.
            self._event()
        for _ in range(events):
            self._event()

    def _event(self):
        table, day = self.table, campaign.event_day()
        key = f"event {table.realm.clock.current}"
        self._file()
        mistake = campaign.entries("send_money").last().uid
        Sweep.objects.all().delete()  # Or the months since the last would earn a day's grace.
        self._survive("lock", partial(schedule.sweep, day - timedelta(days=20)))
        self._survive("settlement", partial(schedule.sweep, day))
        self._survive("close", campaign.closing(table))
        strike = Correct(entry=mistake, strike=True, reason="Never agreed")
        self._survive("correction", partial(commands.execute, strike, table.actor(), key=key))
        self._restore(key)

    def _restore(self, key):
        settings.MEDIA_ROOT.mkdir(exist_ok=True)
        (upload := settings.MEDIA_ROOT / "banner.txt").write_text(key)
        export(path := settings.DATA_DIR / "kept.zip")
        kept = every_row()
        upload.unlink()
        self.table.run(campaign.transfer(self.table, 7), "Avalon")  # The restore should undo this.
        self._survive("restore", partial(campaign.go_back_to, path, key))
        changed = set(differing(kept, every_row())) - {"club.JournalEntry", "club.Notice"}
        assert not changed, f"The restore did not bring back {changed}."
        assert upload.read_text() == key, "The restore did not bring back an upload."

    def _file(self):
        gift = campaign.transfer(self.table, self.dice.randint(1, 500))
        self.acknowledged.append(self.table.run(gift, "Avalon").id)

    def _survive(self, name, work):
        done = JournalEntry.objects.filter(kind=WORKS[name])
        earlier = done.count()
        if name in self.marks:
            self._kill(name, work, happened=lambda: done.count() > earlier)
            work()
        else:
            self._rehearse(name, work)
        backups.finish()
        assert done.count() == earlier + 1, f"A {name} happened {done.count() - earlier} times."
        campaign.require_sound()
        kept = LedgerEntry.objects.filter(certificate__in=self.acknowledged)
        assert kept.count() == len(self.acknowledged), f"A {name} lost an acknowledged transfer."

    def _rehearse(self, name, work):
        marks = []
        with marking(marks.append):
            work()
        self.marks[name] = Counter(marks[: marks.index("committed") + 1])

    def _kill(self, name, work, happened):
        [kind] = self.dice.choices(list(AIMS), list(AIMS.values()))
        number = self.dice.randint(1, self.marks[name][kind])
        where, before = f"A {name} killed at {kind} {number}", every_row()
        kill_at(work, kind, number, self.dice.uniform(0, LONGEST_DELAY))
        with store.locked():  # PostgreSQL may still be acting on the victim's last words.
            committed = happened()
        if not committed:
            assert kind != "committed", f"{where} was lost."
            assert not (left := differing(before, every_row())), f"{where} left rows in {left}."
        elif name in BACKED_UP:
            entries = len(before["club.JournalEntry"])
            assert _entries_in_newest_backup() == entries, f"{where} left no backup from before it."
        campaign.require_sound()
        self.fell[name]["after" if committed else "before"] += 1
