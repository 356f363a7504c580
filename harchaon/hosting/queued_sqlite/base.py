"""Django's SQLite backend, with a queue for the writers of one process.

A writer that finds the database locked is put to sleep by SQLite, for up to 0.1 s between tries.
The lock then stands unused while writers wait, and a newcomer can overtake them. In the queue,
each wakes as soon as the one before has finished. Other processes still wait in SQLite's way.
"""

from collections.abc import Callable
from contextlib import nullcontext
from threading import Lock

from django.db import OperationalError
from django.db.backends.sqlite3 import base

_queues: dict[str, Lock] = {}
"""One for each database file."""


class DatabaseWrapper(base.DatabaseWrapper):
    _turn: "Lock | None" = None

    def set_autocommit(
        self, autocommit: bool, force_begin_transaction_with_broken_autocommit: bool = False
    ) -> None:
        """`atomic` turns this off to begin a transaction, and on again once it has ended."""
        if autocommit:
            self._end_turn()
        # As the innermost wrapper, it comes after the one that stops a visitor from giving way.
        with nullcontext() if autocommit else self.execute_wrapper(self._begin_in_turn):
            super().set_autocommit(autocommit, force_begin_transaction_with_broken_autocommit)

    def commit(self) -> None:
        """A commit may go on to tidy the log after it has let go of the lock. Nobody need wait."""
        self._end_turn()
        super().commit()

    def close(self) -> None:
        try:
            super().close()
        finally:
            self._end_turn()

    def _begin_in_turn(self, execute: Callable[..., object], *statement: object) -> object:
        queue = _queues.setdefault(str(self.settings_dict["NAME"]), Lock())
        if not queue.acquire(timeout=float(self.settings_dict["OPTIONS"]["timeout"])):
            raise OperationalError("database is locked")
        self._turn = queue
        try:
            return execute(*statement)
        except BaseException:
            self._end_turn()
            raise

    def _end_turn(self) -> None:
        if turn := self._turn:
            self._turn = None
            turn.release()
