import pytest
import time_machine
from django.test import override_settings

from tests.guards.world import NOW, World, undone


@pytest.fixture(scope="module")
def _laid_out(django_db_setup, django_db_blocker, tmp_path_factory):
    """Once a module, since it is slow. Each test's own transaction nests inside this one."""
    data = tmp_path_factory.mktemp("data")
    with (
        django_db_blocker.unblock(),
        override_settings(DATA_DIR=data, MEDIA_ROOT=data / "uploads"),
        time_machine.travel(NOW, tick=False),
        undone(),
    ):
        yield World()


@pytest.fixture
def world(_laid_out, db):
    """Before its campaign is played. The clock stands still."""
    return _laid_out
