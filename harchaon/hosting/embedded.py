"""The whole site in one process: waitress, a celery worker for each queue, and beat."""

import logging
import socket
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from threading import Event, Thread

from celery import Celery
from celery.beat import Service
from celery.worker import WorkController
from celery.worker import state as worker_state
from django.core.wsgi import get_wsgi_application
from django.db import connection, connections

from harchaon.celery import make_app
from harchaon.hosting.giving_way import shorten_pauses
from harchaon.hosting.web_server import WebServer

logger = logging.getLogger(__name__)

QUEUES = ("celery", "notices")  # A slow mail server must not hold up a lock.
GRACE_SECONDS = 15


class Supervisor:
    """Runs jobs in threads, and starts again any that ends before it is told to."""

    def __init__(self, pause: float = 5) -> None:
        self.pause = pause
        self.stopping = Event()

    def start(self, name: str, job: Callable[[], object]) -> Thread:
        thread = Thread(target=self._keep_running, args=(name, job), name=name, daemon=True)
        thread.start()
        return thread

    def _keep_running(self, name: str, job: Callable[[], object]) -> None:
        while not self.stopping.is_set():
            try:
                job()
            except (Exception, SystemExit):
                logger.exception("The %s failed.", name)
            finally:
                connections.close_all()
            if not self.stopping.wait(self.pause):
                logger.error("Starting the %s again.", name)


@contextmanager
def running(listener: socket.socket) -> Iterator[None]:
    """Serves until the block ends, then lets the requests and tasks in hand finish."""
    web = WebServer(get_wsgi_application(), listener)
    # Making a worker imports the tasks and most of celery, which deadlocks if two threads do it.
    _worker(make_app(), QUEUES[0])
    shorten_pauses()
    supervisor = Supervisor()
    workers = [supervisor.start(f"{queue} worker", partial(_work, queue)) for queue in QUEUES]
    supervisor.start("scheduler", _beat)
    supervisor.start("web server", web.run)
    try:
        yield
    finally:
        deadline = time.monotonic() + GRACE_SECONDS
        supervisor.stopping.set()
        # Celery's signal handler stops a worker this way. The type stubs omit the exit status.
        worker_state.should_stop = 0  # type: ignore[assignment]
        web.finish(GRACE_SECONDS)
        for worker in workers:
            worker.join(max(0, deadline - time.monotonic()))
        _checkpoint()


def _work(queue: str) -> None:
    app = make_app()  # An app remembers one choice of queues, so each worker has its own.
    app.set_current()
    _worker(app, queue).start()


def _worker(app: Celery, queue: str) -> WorkController:
    return WorkController(
        app=app,
        hostname=f"{queue}@{socket.gethostname()}",
        queues=[queue],
        pool_cls="solo",
        concurrency=1,
        prefetch_multiplier=0,  # At any limit, this loop idles for two seconds between batches.
        use_eventloop=False,  # There is one event loop to a process.
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
    )


def _beat() -> None:
    app = make_app()
    Service(app, scheduler_cls=app.conf.beat_scheduler).start()


def _checkpoint() -> None:
    """Leaves all of a SQLite database in its one file, for whoever copies it."""
    if connection.vendor == "sqlite":
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
