import pytest

from club.models import Office
from realm.rules.docket import AssignReferee
from tests.factories import CharacterFactory, UserFactory


@pytest.fixture
def referee(club):
    return UserFactory(username="rhian", is_referee=True)


@pytest.fixture
def busy(realm_case, referee):
    """A locked event: a siege at B1, a search at F1, a sea battle at I1, and no battle at L1."""
    scene = realm_case("""
        map: h h h h h h h ~ ~ ~ h h
        countries:
          Avalon: {land: [A1]}
          Borea: {land: [C1, B1]}
          Cymru: {land: [G1]}
          Dunland: {land: [K1]}
        people: {Robin: Cymru ranger 3, Wren: Cymru scout 5, Finch: Dunland ranger 4}
        hexes: {B1: {structure: fort}}
        ships: {H1: Cymru caravel, I1: Dunland frigate}
        contents: {F1: {monsters: Bog trolls}}
        steps:
          - declare_war: {by: Avalon, at: B1}
          - event: {results: {B1: Avalon}}
          - search: {by: Cymru, at: F1, leader: Robin}
          - search: {by: Dunland, at: L1}
          - sail: {by: Cymru, ship: H1, to: J1}
          - lock: {}
    """)
    for at in ("B1", "F1", "I1"):
        scene.run(AssignReferee(at=at, referee=referee.pk, name="rhian"))
    return scene


@pytest.fixture
def officer(client_for, marshall):
    return client_for(marshall)


@pytest.fixture
def playing_deputy(busy):
    """An officer who belongs to Avalon."""
    deputy = UserFactory(username="dai", office=Office.DEPUTY)
    CharacterFactory(player__user=deputy, country_id=busy.id("Avalon"))
    return deputy
