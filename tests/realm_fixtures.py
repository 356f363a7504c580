"""Realms for tests, written as casebook cases (docs/programmers/casebook.md)."""

import pytest
import yaml

from club.models import Office
from realm.casebook import runner
from realm.casebook.game import CaseGame
from tests.factories import CharacterFactory, UserFactory


class Scene(CaseGame):
    def then(self, steps):
        """Takes more steps, given as a YAML list."""
        for step in yaml.safe_load(steps):
            runner.take(self, step)
        return self


@pytest.fixture
def realm_case(marshall):
    """Plays a case, given as YAML or a dict, and gives its table.

        scene = realm_case('''
            map: h h h
            countries: {Avalon: {land: [A1, B1]}, Borea: {land: [C1]}}
            steps: [{build: {by: Avalon, asset: tower, at: B1}}]
        ''')
        client_for(scene.liaisons["Avalon"]).get(f"/realm/countries/{scene.id('Avalon')}/")
        scene.then("[{event: {times: 2}}]").realm.holdings["B1"].structure == "tower"

    Its events fall in 2030, so the real clock locks none. `start` moves them. The next event is
    always on the calendar.
    """

    def play(case, **options):
        scene = Scene(**options)
        runner.play(scene, yaml.safe_load(case) if isinstance(case, str) else case)
        scene.next_event()
        return scene

    return play


BUSY_REALM = """
map: |
  h h h h h h h
  h h h h h h h
  ~ ~ ~ ~ ~ ~ ~
countries:
  Avalon: {land: [A1, A2, B1], gained: [B2], coffers: 400000}
  Borea: {land: [D1, C1], coffers: 300000}
  Cymru: {land: [G1, G2], gained: [F1], coffers: 987654, treasury: G2}
hexes: {G2: {structure: castle}, B1: {structure: castle}}
ships: {A3: Avalon frigate, G3: Cymru caravel}
contents: {E2: {monsters: Wyverns}}
club_coinage: 100000
steps:
  - declare_war: {by: Avalon, at: C1}
  - search: {by: Cymru, at: E2}
  - build: {by: Cymru, asset: tower, at: F1}
  - build: {by: Avalon, asset: village, at: A2}
  - grant_passage: {by: Cymru, to: Borea}
  - lock: {}
  - sail: {by: Cymru, ship: G3, to: F3}
"""


@pytest.fixture
def busy_realm(realm_case):
    """A locked event, at which Avalon attacks Borea at C1 and Cymru searches E2 in secret."""
    return realm_case(BUSY_REALM)


@pytest.fixture
def avalons_deputy(busy_realm):
    """An officer who belongs to Avalon."""
    deputy = UserFactory(office=Office.DEPUTY)
    CharacterFactory(player__user=deputy, country=busy_realm.countries["Avalon"])
    return deputy
