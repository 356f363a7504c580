import pytest

from tests.realm.desk.helpers import url
from tests.realm.terms.pages import Open


@pytest.fixture
def scene(realm_case):
    return realm_case("""
        map: |
          h h h h h h
          ~ ~ ~ ~ ~ ~
        countries:
          Avalon: {land: [A1], gained: [B1], coffers: 62500}
          Borea: {land: [D1, C1], coffers: 100000}
        ships: {A2: Avalon caravel}
        contents: {F1: {monsters: Trolls, mine: 3000}}
        steps: []
    """)


@pytest.fixture
def office(client_for, marshall):
    """`office(route, *args)` opens a page as the Marshall."""
    client = client_for(marshall)
    return lambda route, *args: Open(client, route if "/" in route else url(route, *args))


@pytest.fixture
def avalon(scene, client_for):
    """`avalon(route, query)` opens one of Avalon's pages as its liaison."""
    client = client_for(scene.liaisons["Avalon"])
    return lambda route, query="": Open(client, url(route, scene.id("Avalon")) + query)
