"""The terms tokens of the API's overrides and of its map."""

import pytest
from rest_framework.test import APIClient

from club.services.credentials import make_token
from club.submissions import unseal

REALM = "/api/v1/realm"


@pytest.fixture
def api(scene, marshall):
    return APIClient(headers={"Authorization": f"Token {make_token(marshall, days=1)}"})


def test_the_terms_of_an_override_are_in_words(scene, api):
    def terms(kind, **fields):
        answer = api.post(f"{REALM}/commands/{kind}/preview/", {"reason": "A slip", **fields})
        assert answer.status_code == 200, answer.json()
        return unseal(answer["Terms-Token"])

    coffers = terms("override_coffers", country=scene.id("Avalon"), stones=1)
    assert coffers == {"Avalon, coffers": "62,500 stones"}
    land = terms("override_hex", at="B1", owner=scene.id("Borea"), mine=2_000)
    assert land == {"B1, owner": "Avalon", "B1, mine": "no mine"}


def test_a_map_that_was_read_before_another_was_saved_does_not_replace_it(scene, api):
    read = api.get(f"{REALM}/map/")

    def name_a_hex(name):
        drawn = read.json() | {"labels": {"A1": name}}
        return api.put(f"{REALM}/map/", drawn, headers={"Terms-Token": read["Terms-Token"]})

    assert name_a_hex("Tor").status_code == 200
    assert name_a_hex("Fell").json()["code"] == "terms_changed"
    assert scene.realm.grid.labels == {"A1": "Tor"}
