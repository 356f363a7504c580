import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import pytest
from django.db import OperationalError, connection, transaction

from club import long_work
from harchaon.hosting.giving_way import always_giving_way

pytestmark = [pytest.mark.sqlite, pytest.mark.django_db(transaction=True)]

GETS_ITS_TURN = "gets its turn"


@pytest.fixture(autouse=True)
def no_patience(monkeypatch):
    monkeypatch.setitem(connection.settings_dict["OPTIONS"], "timeout", 0)


def another_thread_writes():
    def write():
        with closing(connection), transaction.atomic():
            pass

    with ThreadPoolExecutor(1) as pool:
        error = pool.submit(write).exception()
    if error is None:
        return GETS_ITS_TURN
    assert (type(error), str(error)) == (OperationalError, "database is locked")
    return "waits in SQLite" if isinstance(error.__cause__, sqlite3.Error) else "waits in the queue"


def test_a_second_writer_waits_in_the_queue_and_not_in_sqlite():
    with transaction.atomic():
        with transaction.atomic():
            pass
        assert another_thread_writes() == "waits in the queue"
    assert another_thread_writes() == GETS_ITS_TURN


def test_a_turn_ends_with_a_rollback():
    with suppress(ZeroDivisionError), transaction.atomic():
        raise ZeroDivisionError
    assert another_thread_writes() == GETS_ITS_TURN


def test_a_turn_ends_when_its_connection_is_closed():
    with transaction.atomic():
        connection.close()
    assert another_thread_writes() == GETS_ITS_TURN


def test_a_turn_ends_when_another_process_has_the_lock():
    with closing(sqlite3.connect(connection.settings_dict["NAME"])) as other:
        other.execute("BEGIN IMMEDIATE")
        assert another_thread_writes() == "waits in SQLite"
    assert another_thread_writes() == GETS_ITS_TURN


def test_work_after_a_commit_holds_no_turn():
    seen = []
    with transaction.atomic():
        transaction.on_commit(lambda: seen.append(another_thread_writes()))
    assert seen == [GETS_ITS_TURN]


def test_a_visitor_never_pauses_for_members_while_it_has_the_turn(monkeypatch):
    at_each_step = set()
    monkeypatch.setattr(long_work, "step", lambda: at_each_step.add(connection._turn))
    with always_giving_way(), transaction.atomic():
        pass
    assert at_each_step == {None}
