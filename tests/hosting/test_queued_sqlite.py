import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import pytest
from django.db import OperationalError, connection, transaction

pytestmark = [pytest.mark.sqlite, pytest.mark.django_db(transaction=True)]


@pytest.fixture(autouse=True)
def no_patience(monkeypatch):
    monkeypatch.setitem(connection.settings_dict["OPTIONS"], "timeout", 0)


def another_thread_writes():
    """The statements that it sent to SQLite, and the error that stopped it."""
    sent = []

    def note(execute, sql, *arguments):
        sent.append(sql)
        return execute(sql, *arguments)

    def write():
        with closing(connection), connection.execute_wrapper(note), transaction.atomic():
            pass

    with ThreadPoolExecutor(1) as pool:
        error = pool.submit(write).exception()
    return sent, error and (type(error), str(error))


GETS_ITS_TURN = (["BEGIN IMMEDIATE"], None)
LOCKED = (OperationalError, "database is locked")


def test_a_second_writer_waits_in_the_queue_and_not_in_sqlite():
    with transaction.atomic():
        with transaction.atomic():
            pass
        assert another_thread_writes() == ([], LOCKED)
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
        assert another_thread_writes() == (["BEGIN IMMEDIATE"], LOCKED)
    assert another_thread_writes() == GETS_ITS_TURN


def test_work_after_a_commit_holds_no_turn():
    seen = []
    with transaction.atomic():
        transaction.on_commit(lambda: seen.append(another_thread_writes()))
    assert seen == [GETS_ITS_TURN]
