import pytest

from club.models import Office
from realm.rules.docket import AssignReferee
from realm.rules.relics import SaveRelic, WieldRelic
from tests.factories import CharacterFactory, UserFactory


@pytest.fixture
def referee(club):
    return UserFactory(username="rhian", is_referee=True)


@pytest.fixture
def locked(realm_case, referee):
    """Avalon attacks Borea at B1, with Robin as an ally. Cymru searches F1 in secret."""
    scene = realm_case("""
        map: h h h h h h h
        countries:
          Avalon: {land: [A1]}
          Borea: {land: [C1, D1, B1]}
          Cymru: {land: [G1]}
        people: {Robin: Cymru ranger 3, Wren: Cymru scout 5}
        contents: {F1: {monsters: Bog trolls}}
        steps:
          - declare_war: {by: Avalon, at: B1}
          - search: {by: Cymru, at: F1, leader: Wren}
          - lock: {}
          - muster: {at: B1, attackers: [3, 1], defenders: [4, 0], fighters: [Robin]}
    """)
    scene.run(AssignReferee(at="B1", referee=referee.pk, name="rhian"))
    horn = scene.run(SaveRelic(name="The Horn"))
    scene.run(WieldRelic(at="B1", relic=horn.id, wielder="Ulf", side=scene.id("Borea")))
    return scene


@pytest.fixture
def closed(locked):
    locked.then("[event: {results: {B1: Avalon, F1: Cymru}}]")
    return locked


@pytest.fixture
def deputy_of_avalon(locked):
    deputy = UserFactory(username="dai", office=Office.DEPUTY)
    CharacterFactory(player__user=deputy, country_id=locked.id("Avalon"))
    return deputy
