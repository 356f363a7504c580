from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.db import OperationalError
from django.utils import timezone

from harchaon.hosting import problems
from harchaon.hosting.problems import Problem
from realm.selectors import sweeps
from realm.services import schedule
from tests.realm.terms.pages import Open


def test_a_site_that_has_just_swept_is_healthy_on_any_host(db, client, settings):
    settings.SECURE_SSL_REDIRECT = True
    schedule.sweep()
    response = client.get("/healthz", headers={"host": "10.0.0.7"})
    assert response.status_code == 200
    assert response.json()["last_sweep"].startswith(f"{sweeps.last_sweep():%Y-%m-%dT%H:%M:%S}")


def test_a_long_silence_is_reported_as_stalled(db, client):
    schedule.sweep(timezone.now() - timedelta(hours=1))
    response = client.get("/healthz")
    assert (response.status_code, response.json()["status"]) == (503, "stalled")


def test_a_database_that_is_down_is_reported_without_its_details(client, monkeypatch):
    def fail(*_):
        raise OperationalError("password refused")

    monkeypatch.setattr("realm.selectors.sweeps.latest", fail)
    response = client.get("/healthz")
    assert response.status_code == 503
    assert response.json() == {
        "status": "down",
        "database": "unreachable",
        "last_sweep": None,
        "problems": [],
    }


@pytest.fixture
def told(client_for, marshall, settings, tmp_path):
    """Gives the problems in /healthz, and the Marshall's home page."""
    settings.DATA_DIR = tmp_path
    schedule.sweep()

    def ask():
        client = client_for(marshall)
        health = client.get("/healthz")
        assert health.status_code == (503 if health.json()["problems"] else 200)
        return health.json()["problems"], Open(client, "/")

    assert ask()[0] == []
    return ask


def test_a_reported_problem_shows_until_it_is_cleared(told):
    problems.report(Problem.BACKUP_FAILED, "The <folder> is read-only.")
    found, home = told()
    assert found == ["backup_failed"] and "The &lt;folder&gt; is read-only." in home.html
    problems.clear(Problem.BACKUP_FAILED)
    assert told()[0] == []


def test_a_nearly_full_disk_is_reported(told, monkeypatch):
    monkeypatch.setattr("shutil.disk_usage", lambda _: SimpleNamespace(free=2 * 2**20))
    found, home = told()
    assert found == ["disk_nearly_full"] and "It has 2 MB left." in home.words


def test_a_replaced_key_is_reported_until_the_marshall_keeps_it(told, settings):
    settings.SECRET_KEY = "another" * 10
    found, home = told()
    assert found == ["key_replaced"] and "secret.key" in home.words
    assert "secret.key" not in home.press("Keep the new key").words
    assert told()[0] == []
