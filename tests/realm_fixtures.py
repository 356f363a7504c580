"""Realms for tests, written as casebook cases (docs/casebook.md)."""

import pytest
import yaml

from realm.casebook import runner
from realm.casebook.table import Table


class Scene(Table):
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
