from datetime import UTC, datetime

import pytest

from club.viewer import Viewer
from magic import defaults, selectors
from magic.models import Spell
from tests.factories import CharacterFactory, UserFactory

NOON = datetime(2030, 6, 1, 16, tzinfo=UTC)  # In the test club's zone, New York.


@pytest.fixture(autouse=True)
def noon(time_machine):
    """Keeps each test within one of the club's days."""
    time_machine.move_to(NOON)
    return NOON


@pytest.fixture
def spells(club):
    defaults.install()
    return {spell.name: spell for spell in Spell.objects.all()}


@pytest.fixture
def mage(spells):
    """Rank 4, so 12 points."""
    return CharacterFactory(name="Ysolde", calling="mage", credits=15, player__user=UserFactory())


@pytest.fixture
def owner(mage):
    return Viewer(mage.player.user)


@pytest.fixture
def left(club, mage):
    return lambda: selectors.points_of([mage], club)[mage.pk].left


@pytest.fixture
def phone(client_for, mage):
    return client_for(mage.player.user)
