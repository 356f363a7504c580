"""Saving a map that affects the parties and ships that are under way."""

import json
import re

import msgspec
import pytest
from django.core.management import CommandError, call_command

from club.models import Office
from realm.map.painting import PaintedHex, apply_edits
from realm.selectors import map_effects
from realm.services.map_changes import current_map
from realm.storage import store
from tests.factories import CharacterFactory, UserFactory

PAINTER = "/realm/map/paint/"


@pytest.fixture(autouse=True)
def table(realm_case):
    return realm_case("""
        map: |
          h h h h h h h
          ~ ~ ~ ~ ~ ~ ~
          h h h h h h h
        countries:
          Avalon: {land: [A1]}
          Borea: {land: [E1]}
          Cair: {land: [A3]}
        ships: {A2: Avalon caravel}
        people: {Wren: Cair ranger 3}
        steps:
          - declare_war: {by: Avalon, at: E1}
          - search: {by: Cair, at: D3}
          - sail: {by: Avalon, ship: A2, to: G2}
    """)


def paint(client, agreed="", **terrain):
    edits = json.dumps({at: [new] for at, new in terrain.items()})
    return client.post(PAINTER, {"edits": edits, "agreed": agreed}).text


@pytest.mark.parametrize(
    ("at", "terrain", "said"),
    [
        ("C1", "sea", "Avalon that is bound for E1 would have its route cut at C1"),
        ("C3", None, "Cair that is bound for D3 would have its route cut at C3"),
        ("D3", "sea", "would be sent home"),
        ("D2", "hills", "cut at D2. It has no other way there."),
    ],
)
def test_each_journey_that_is_cut_is_named(at, terrain, said):
    realm = store.load()
    edits = msgspec.convert({at: [terrain]}, dict[str, PaintedHex])
    (warning,) = map_effects.warnings(realm, apply_edits(realm.grid, edits))
    assert said in warning


def test_a_cut_route_is_saved_only_after_agreeing_to_that_warning(marshall, client_for):
    client = client_for(marshall)
    asked = paint(client, C1="sea")
    assert "can end the war" in asked
    agreed = re.search(r'name="agreed" value="(\w+)"', asked)[1]
    assert "cut at C3" in paint(client, agreed, C1="sea", C3="sea")
    assert current_map().is_land("C1")
    paint(client, agreed, C1="sea")
    assert current_map().is_sea("C1")


def test_an_officer_who_plays_learns_nothing_of_a_secret_search(table, marshall, client_for):
    deputy = UserFactory(office=Office.DEPUTY)
    CharacterFactory(player__user=deputy, country=table.liaisons["Borea"].liaison_for)
    clients = client_for(marshall), client_for(deputy)
    parties = [client.get(PAINTER).text.count('href="#draw-party"') for client in clients]
    assert parties == [2, 1]
    sent = clients[0].get("/api/v1/realm/map/").json()
    sent["terrain"]["C3"] = "sea"
    previews = [
        client.post("/api/v1/realm/map/preview/", sent, "application/json").json()["warnings"]
        for client in clients
    ]
    assert [len(warnings) for warnings in previews] == [1, 0]
    assert current_map().is_land("C3")


def test_the_import_command_asks_before_cutting_a_war_partys_route(tmp_path, monkeypatch, capsys):
    grid = current_map()
    rows = (f"{at},{kind}" for at, kind in {**grid.terrain, "C1": "sea", "C3": "sea"}.items())
    (tmp_path / "map.csv").write_text("\n".join(["Hex,Terrain", *rows]))
    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    monkeypatch.setattr("builtins.input", lambda _: "n")
    with pytest.raises(CommandError, match="Nothing was changed"):
        call_command("import_map", tmp_path / "map.csv", "--stagger", grid.stagger)
    said = capsys.readouterr().err
    assert ("cut at C1" in said, "C3" in said, current_map()) == (True, False, grid)
