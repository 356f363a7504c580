from functools import partial

import pytest

from club.viewer import Viewer
from tabletop.services import play, sheets
from tests.factories import UserFactory
from tests.tabletop.playing import perform


@pytest.fixture
def user(club):
    return UserFactory()


@pytest.fixture
def gm(user):
    return Viewer(user)


@pytest.fixture
def do(gm):
    return partial(perform, gm)


@pytest.fixture
def browser(user, client_for):
    return client_for(user)


@pytest.fixture
def fight(gm):
    """Two guards, with ids 1 and 2."""
    sheet = sheets.create(gm, "The ford", "harnmaster", seed="ford")
    play.begin(gm, sheet.uid, "add-fighter", None, {"name": "Guard", "number": 2, "weapon": "Mace"})
    sheet.refresh_from_db()
    return sheet
