from dataclasses import replace

import pytest

from club.viewer import SYSTEM
from realm.rules.catalogue import SaveSettings
from realm.services import commands
from tests.factories import CountryFactory, UserFactory
from tests.realm.country.pages import Pages, words

LAND = "B2 A1 A2 A3 A4 B1 B3 B4 C1 C2 C3 C4 D2"
SCATTERED = LAND.replace("D2", "F4")


@pytest.fixture
def scene(realm_case):
    return realm_case("""
        map: |
          h h h h ~ h
          h h h h ~ h
          h h h h H h
          h h h h h h
        countries: {Avalon: {land: [F1]}}
        steps: []
    """)


@pytest.fixture
def newcomer(scene, client_for):
    country = CountryFactory(name="Cimmeria")
    return Pages(client_for(UserFactory(liaison_for=country)), country.pk)


@pytest.fixture
def office(newcomer, client_for, marshall):
    return Pages(client_for(marshall), newcomer.country)


def test_all_that_is_wrong_shows_at_once(newcomer):
    response = newcomer.quote("found", land="B2 E1 F1 E3")
    for fault in ("4 of 13 hexes", "Not land: E1", "taken: F1", "In Harchaon Hill: E3", "Cut off"):
        assert fault in words(response)
    assert 'data-wrong="E1 F1 E3' in response.text
    assert "These hexes will do" in words(newcomer.quote("found", land=LAND))


def test_a_proposal_is_returned_and_then_approved_with_the_checklist(scene, newcomer, office):
    settings = replace(scene.realm.settings, founding_criteria=("Five members",))
    commands.execute(SaveSettings(settings=settings), SYSTEM)
    assert "Choose 13 hexes" in newcomer.read()
    assert "founding grant" in newcomer.read("coffers")
    assert "are waiting for the Marshall’s approval" in newcomer.file("found", land=LAND)
    assert "The liaison chose these hexes." in office.read("found")
    assert newcomer.get("return_proposal").status_code == 403
    office.file("return_proposal", reason="Too near Avalon")
    assert scene.realm.proposals == {}
    assert "The Marshall sent your hexes back Too near Avalon" in newcomer.read()
    assert "and said: “Too near Avalon”" in newcomer.read("found")
    assert f'value="{LAND}"' in newcomer.get("found").text

    newcomer.file("found", land=LAND)
    assert f'value="{LAND}"' in office.get("found").text
    assert "Not ticked yet: Five members" in office.file("found", land=LAND)
    assert "Cimmeria was founded" in office.file("found", land=LAND, criteria="Five members")
    assert "Coffers 75,000 Next season +65,000" in newcomer.read()
    assert "already on the Realm Map" in newcomer.read("found")


def test_scattered_hexes_need_an_allowance(office):
    assert "Cut off from the Capitol: F4" in office.file("found", land=SCATTERED)
    assert "was founded" in office.file("found", land=SCATTERED, allowance="An island")


def test_a_liaison_changes_the_arms_and_only_an_officer_the_name(scene, newcomer, office):
    office.file("found", land=LAND)
    arms = {"colour": "teal", "emblem": "crown"}
    assert "Cimmeria" in newcomer.file("arms", name="Mine", **arms)
    assert "tint-teal" in newcomer.get().text
    assert "Another country has that name" in office.file("arms", name="AVALÓN", **arms)
    assert "Kush" in office.file("arms", name="Kush", **arms)
    assert scene.realm.name(newcomer.country) == "Kush"


def test_an_officer_with_no_map_is_led_to_make_one(marshall, client_for):
    assert "Make the map" in Pages(client_for(marshall), CountryFactory().pk).read("found")
