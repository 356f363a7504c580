from contextlib import contextmanager

import pytest
from django.db.models import QuerySet

from realm.storage import store
from tests.faults import campaign, races
from tests.forks import barrier, needs_fork

pytestmark = needs_fork


@pytest.fixture
def table(transactional_db, settings, tmp_path):
    settings.DATA_DIR, settings.MEDIA_ROOT = tmp_path, tmp_path / "uploads"
    return campaign.begin()


@pytest.mark.parametrize("race", races.RACES)
def test_eight_processes_leave_a_sound_realm(table, race):
    race(table)
    campaign.require_sound()


@pytest.mark.postgres
def test_without_the_row_lock_postgresql_lets_them_overspend(table, monkeypatch):
    all_have_read, locked, race = barrier(races.RACERS), store.locked, races.race

    @contextmanager
    def together():
        """Waits until all eight are inside at once, which the lock would never allow."""
        with locked() as realm:
            all_have_read.wait()
            yield realm

    def race_unlocked(works):
        monkeypatch.setattr(QuerySet, "select_for_update", QuerySet.all)
        monkeypatch.setattr(store, "locked", together)
        return race(works)

    monkeypatch.setattr(races, "race", race_unlocked)
    with pytest.raises(AssertionError, match="Overspent: 62,500 stones out of 12,500"):
        races.spend_one_balance(table)
