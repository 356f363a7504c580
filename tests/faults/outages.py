"""Redis and PostgreSQL go away under granian, a worker and beat, while a liaison files."""

import json
import os
import runpy
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from itertools import count
from threading import Event

from django.conf import settings
from django.db import connection
from django.db.models import F
from django.test import Client

from club.services.credentials import make_token
from realm.models import LedgerEntry, Sweep
from realm.selectors import sweeps
from tests.faults import campaign
from tests.forks import Fork
from tests.processes import PATIENCE, fetch, free_port, unit_command, wait_for

STALLED = b"Scheduled work has stopped"


@contextmanager
def _unit(command, log):
    """A systemd unit's command, run in a fork."""

    def run(tell):
        with log.open("wb") as output:
            for stream in (sys.stdout, sys.stderr):
                os.dup2(output.fileno(), stream.fileno())
        sys.argv = [str(word) for word in command]
        runpy.run_path(sys.argv[0], run_name="__main__")

    log.touch()
    with Fork(run) as fork:
        try:
            yield fork.process
        finally:
            fork.process.terminate()  # So that granian takes its workers with it.
            fork.process.join(PATIENCE)


class Site(ExitStack):
    def __init__(self, table):
        super().__init__()
        self.table, self.port = table, free_port()
        self.logs = {name: settings.DATA_DIR / f"{name}.log" for name in ("web", "worker@", "beat")}
        self.token = make_token(table.liaisons["Avalon"], days=1)
        self.transfer = json.dumps(campaign.transfer(table, 1).to_json()).encode()
        client = Client()
        client.force_login(table.marshall, backend="django.contrib.auth.backends.ModelBackend")
        self.cookie = f"sessionid={client.cookies['sessionid'].value}"

    def start(self):
        self.processes = [
            self.enter_context(
                _unit(unit_command(f"harchaon-{name}.service", self.port, "celery"), log)
            )
            for name, log in self.logs.items()
        ]
        self.await_recovery()

    def output(self):
        return "\n".join(log.read_text()[-2000:] for log in self.logs.values())

    def get(self, path, data=None, **headers):
        with fetch(f"http://127.0.0.1:{self.port}{path}", data, **headers) as response:
            return response.status, response.read()

    def health(self):
        status, body = self.get("/healthz")
        return status, json.loads(body)["status"]

    def home_page(self):
        """Its status, and whether it tells the Marshall that scheduled work has stopped."""
        status, body = self.get("/", Cookie=self.cookie)
        return status, STALLED in body

    def await_recovery(self):
        """The same processes do what is due, and the warnings go."""
        wait_for(lambda: self.table.realm.clock.locked, self.output)
        last = sweeps.last_sweep()
        wait_for(lambda: sweeps.last_sweep() != last, self.output)
        wait_for(lambda: self.health() == (200, "ok"), self.output)
        assert self.home_page() == (200, False), "The home page has not recovered."
        assert all(process.is_alive() for process in self.processes), self.output()
        clock = self.table.realm.clock
        assert clock.next_season > campaign.event_day().date(), "A season was left unsettled."
        campaign.require_sound()

    @contextmanager
    def filing(self):
        """Two clients send transfers, each again under its key until it is acknowledged."""
        stop, statuses, certificates = Event(), [], []
        kept = LedgerEntry.objects.exclude(certificate="").values_list("certificate", flat=True)
        earlier = list(kept.all())

        def send(key):
            headers = {"Authorization": f"Token {self.token}", "Content-Type": "application/json"}
            route = "/api/v1/realm/commands/send_money/"
            status, body = self.get(route, self.transfer, **headers, **{"Idempotency-Key": key})
            statuses.append(status)
            assert status in (200, 503), f"A transfer was answered {status}.\n{self.output()}"
            return status == 200 and json.loads(body)["id"]

        def keep_sending(client):
            for number in count():
                key = f"{len(earlier)} {client} {number}"
                certificates.append(wait_for(lambda key=key: send(key), self.output))
                if stop.wait(0.02):
                    return

        with ThreadPoolExecutor() as pool:
            clients = [pool.submit(keep_sending, client) for client in range(2)]
            try:
                wait_for(lambda: certificates or any(c.done() for c in clients), self.output)
                yield statuses
            finally:
                stop.set()
            for client in clients:
                client.result()
        assert sorted(kept.all()) == sorted(earlier + certificates), "Receipts and ledger differ."
        campaign.require_sound()


def _seen(statuses):
    answers = Counter(statuses)
    return f"{answers[200]} transfers acknowledged and kept, {answers[503]} answers of 503"


def _sweeps_have_ceased():
    """The worker may still hold a few that it fetched before Redis went."""
    last = sweeps.last_sweep()
    time.sleep(5)
    return sweeps.last_sweep() == last


def redis_stopped(site, redis):
    with site.filing() as statuses:
        redis.stop()
        try:
            wait_for(_sweeps_have_ceased, site.output)
            campaign.closing(site.table)()  # So a season and a lock fall due.
            # In place of waiting five minutes.
            Sweep.objects.update(at=F("at") - sweeps.DOWN_AFTER)
            assert site.health() == (503, "stalled"), "/healthz does not say that work has stalled."
            assert site.home_page() == (200, True), "The Marshall is not told that it has stalled."
            wait_for(lambda: "ERROR" in site.logs["beat"].read_text(), site.output)
            assert not site.table.realm.clock.locked, "The event locked without Redis."
        finally:
            redis.start()
        site.await_recovery()
    return f"stalled, then ok; {_seen(statuses)}"


def postgres_stopped(site, postgres, mode):
    with site.filing() as statuses:
        campaign.closing(site.table)()
        connection.close()
        postgres.stop(mode)
        try:
            assert site.health() == (503, "down"), "/healthz does not say that it is down."
            assert site.home_page() == (503, False), "The home page does not answer 503."
            wait_for(lambda: 503 in statuses, site.output)
        finally:
            postgres.start()
        site.await_recovery()
    return f"down, then ok; {_seen(statuses)}"
