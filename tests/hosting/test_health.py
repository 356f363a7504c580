from datetime import timedelta

from django.db import OperationalError
from django.utils import timezone

from realm.selectors import sweeps
from realm.services import schedule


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

    monkeypatch.setattr("django.db.models.QuerySet.first", fail)
    response = client.get("/healthz")
    assert response.status_code == 503
    assert response.json() == {
        "status": "down",
        "database": "unreachable",
        "last_sweep": None,
        "problems": [],
    }
