import pytest

from tests.realm.country.pages import COAST, Pages


@pytest.fixture
def scene(realm_case):
    return realm_case(COAST + "steps: []")


@pytest.fixture
def avalon(scene, client_for):
    return Pages(client_for(scene.liaisons["Avalon"]), scene.id("Avalon"))


@pytest.fixture
def borea(scene, client_for):
    return Pages(client_for(scene.liaisons["Borea"]), scene.id("Borea"))


@pytest.fixture
def office(scene, client_for, marshall):
    """The Marshall, on Avalon's pages."""
    return Pages(client_for(marshall), scene.id("Avalon"))
