import pytest

from club.models import Office
from club.viewer import Viewer
from tests.factories import CharacterFactory, CountryFactory, UserFactory


@pytest.fixture
def aria(club):
    return CountryFactory(name="Aria")


@pytest.fixture
def borea(club):
    return CountryFactory(name="Borea")


@pytest.fixture
def officer(marshall):
    """The Marshall, as an actor."""
    return Viewer(marshall)


@pytest.fixture
def deputy(club):
    return UserFactory(username="deputy", office=Office.DEPUTY)


@pytest.fixture
def playing_deputy(deputy, aria):
    """A deputy who belongs to Aria, and so is Borea's rival."""
    CharacterFactory(player__user=deputy, country=aria)
    return deputy


@pytest.fixture
def liaison(borea):
    return UserFactory(username="liaison", liaison_for=borea)
