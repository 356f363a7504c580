"""Real beat and real workers, in other processes, do what falls due. Nothing runs eagerly."""

import json
import os
import re
from contextlib import ExitStack
from datetime import timedelta
from urllib.parse import urlsplit

import pytest
import time_machine
from django.db import connection, transaction
from django.utils import timezone

from club.models import JournalEntry
from club.viewer import SYSTEM
from harchaon.new_club import open_club
from realm.rules.atlas import SetMap
from realm.rules.founding import Found
from realm.rules.grid import Grid, Terrain, hex_name
from realm.selectors import sweeps
from realm.services import commands
from realm.storage import map_versions, store
from tests.factories import PASSWORD, CountryFactory, EventFactory
from tests.processes import (
    ROOT,
    Process,
    fetch,
    free_port,
    serve,
    site_environment,
    unit_command,
    wait_for,
)

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def env(tmp_path):
    """For a site on the test's own database."""
    name = connection.settings_dict["NAME"]
    url = f"sqlite:///{name}"
    if connection.vendor == "postgresql":
        url = urlsplit(os.environ["DATABASE_URL"])._replace(path=f"/{name}").geturl()
    hurried = {"DJANGO_SETTINGS_MODULE": "tests.hosting.hurried", "PYTHONPATH": str(ROOT)}
    return site_environment(tmp_path, DATABASE_URL=url, **hurried)


@transaction.atomic
def make_work_fall_due():
    """A country founded over a year ago, and an event that starts now. Returns the country's id."""
    grid = Grid({hex_name(c, r): Terrain.HILLS for c in range(1, 8) for r in range(1, 8)})
    land = tuple(sorted(grid.terrain, key=lambda at: grid.distance("D4", at))[:13])
    with time_machine.travel(timezone.now() - timedelta(days=400)):
        open_club(name="Test Shire", time_zone="UTC", username="marshall", password=PASSWORD)
        commands.execute(SetMap(version=map_versions.save(grid)), SYSTEM)
        country = CountryFactory()
        commands.execute(Found(country=country.pk, name=country.name, land=land), SYSTEM)
    EventFactory(starts_at=timezone.now())
    return country.pk


def wait_for_sweeps(number, explain):
    for _ in range(number):
        last = sweeps.last_sweep()
        wait_for(lambda last=last: sweeps.last_sweep() != last, explain)


def assert_due_work_is_done_once(explain):
    country = make_work_fall_due()
    wait_for(lambda: store.load().clock.locked, explain)
    wait_for_sweeps(2, explain)
    realm = store.load()
    done = JournalEntry.objects.values_list("kind", flat=True)
    assert done.filter(kind="realm.lock_event").count() == 1
    assert done.filter(kind="realm.settle_season").count() in (2, 3)  # All that 400 days can hold.
    assert timezone.now().date() - realm.clock.last_season <= timedelta(days=184)
    assert realm.countries[country].coffers > realm.settings.founding_grant


def test_serve_locks_an_event_and_settles_the_seasons(env, tmp_path):
    with serve(log=tmp_path / "log", env=env) as server:
        site = server.says(r"running at (\S+)/\s")[1]
        assert json.load(fetch(f"{site}/healthz"))["status"] == "ok"
        wait_for_sweeps(2, server.output)  # Those of starting up, so that only beat's remain.
        assert_due_work_is_done_once(server.output)
    assert not re.search("WARNING|ERROR", server.output())


@pytest.mark.postgres
def test_separate_processes_outlive_redis_and_their_connections(env, redis_server, tmp_path):
    env |= {"REDIS_URL": redis_server.url, "HARCHAON_URL": "https://realm.example.org"}
    port = free_port()
    units = {
        "web": unit_command("harchaon-web.service", port),
        "beat": unit_command("harchaon-beat.service", port),
        "worker": unit_command("harchaon-worker@.service", port, "celery"),
    }
    with ExitStack() as stack:
        running = [stack.enter_context(Process(units[n], tmp_path / n, env)) for n in units]

        def logs():
            return "\n".join(process.output() for process in running)

        wait_for(lambda: fetch(f"http://127.0.0.1:{port}/healthz").status == 200, logs)
        redis_server.stop()
        running[-1].says("Connection to broker lost|Connection refused")
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT pg_terminate_backend(pid) FROM pg_stat_activity "
                "WHERE datname = current_database() AND pid <> pg_backend_pid()"
            )
        redis_server.start()
        assert_due_work_is_done_once(logs)
        proxied = {"Host": "realm.example.org", "X-Forwarded-Proto": "https"}
        assert b"Test Shire" in fetch(f"http://127.0.0.1:{port}/sign-in/", **proxied).read()
