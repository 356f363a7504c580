"""The search page, and the map's Find."""

import re
from dataclasses import replace
from html import unescape

import pytest
from django.utils import timezone

from club.models import Club, MapAudience
from realm.models import ClubRuling
from realm.rules.atlas import SetMap
from realm.rules.grid import HARCHAON_HILL
from realm.rules.naming import NameHex
from realm.storage import store
from tests.factories import CharacterFactory, UserFactory


@pytest.fixture
def scene(busy_realm):
    labels = {"E1": "Old Wood", "D2": "Old Wood Ford", "A2": "St Zoë’s Well", "C2": "Keep 2"}
    grid = replace(busy_realm.realm.grid, labels=labels, regions={"F2": HARCHAON_HILL})
    busy_realm.run(SetMap(version=store.save_map(grid), approval="The Council"))
    busy_realm.run(NameHex(country=busy_realm.id("Avalon"), at="A2", name="Raven <b>Wood"))
    return busy_realm


def found(client, query, **more):
    """The titles of the results, by kind."""
    groups = client.get("/search/", {"q": query, **more}).context["groups"]
    return {group["kind"]: [result.title for result in group["results"]] for group in groups}


def test_one_search_finds_every_kind_of_thing(scene, client_for):
    liaison = client_for(scene.liaisons["Avalon"])
    CharacterFactory(name="Þóra", player__name="Zoë O’Brien")
    ClubRuling.objects.create(title="Flails", text="A flail counts as a mace.")
    ClubRuling.objects.create(title="Old flails", text="Gone.", withdrawn_at=timezone.now())

    assert found(liaison, "CALENDAR")["pages"][0] == "Calendar"
    assert found(liaison, "cymr")["countries"] == ["Cymru"]
    assert found(liaison, "obrien")["players"] == found(liaison, "thora")["players"]
    assert found(liaison, "0501")["places"] == ["Old Wood (E1)"]
    assert found(liaison, "st zoes")["places"] == ["St Zoë’s Well (A2)"]
    assert found(liaison, "raven")["places"] == ["Raven <b>Wood (A2)"]
    assert "<b>" not in liaison.get("/search/", {"q": "<b>"}).text
    assert found(liaison, "flail")["rulings"] == ["Flails"]
    assert found(liaison, "w6")["rulings"][0].startswith("W6 ")
    assert found(liaison, "surcoat")["words"][0] == "Surcoat"
    assert found(liaison, "counterattack")["guides"][0] == "War: The counterattack"
    assert found(liaison, "’") == found(liaison, "\0") == found(liaison, "z" * 5000) == {}


def test_a_search_finds_nothing_that_the_viewer_may_not_see(scene, marshall, client_for):
    visitor, member, officer = client_for(None), client_for(UserFactory()), client_for(marshall)
    CharacterFactory(player__name="Wren", player__real_name="Jennifer Quill")
    Club.objects.update(tabletop=False)

    assert found(officer, "quill") == found(member, "wren") == {"players": ["Wren"]}
    assert found(member, "quill") == found(visitor, "wren") == found(visitor, "cymru") == {}
    assert found(member, "cymru")["countries"] == ["Cymru"]
    assert "3 hexes" not in member.get("/search/", {"q": "cymru"}).text
    assert found(member, "raven") == found(member, "e1", kind="places") == {}
    assert found(client_for(scene.liaisons["Avalon"]), "wyverns") == {}
    assert "guides" in found(officer, "worldographer") and found(member, "worldographer") == {}
    assert "pages" in found(officer, "backups") and "pages" not in found(member, "backups")
    assert found(member, "pendragon") == {}

    Club.objects.update(map_audience=MapAudience.EVERYONE)
    assert set(found(visitor, "raven")) == {"places"}


def test_results_are_bounded_and_cost_no_query_each(
    marshall, client_for, django_assert_max_num_queries
):
    for number in range(7):
        CharacterFactory(player__name=f"Adam Ash{number}")
    CharacterFactory(player__name="Ash")
    officer = client_for(marshall)
    assert len(found(officer, "ash")["players"]) == 5
    with django_assert_max_num_queries(10):
        players = found(officer, "ash", kind="players")["players"]
    assert len(players) == 8 and players[0] == "Ash"


def test_the_maps_find_takes_names_and_offers_a_choice(scene, client_for):
    liaison = client_for(scene.liaisons["Avalon"])

    def find(typed):
        return liaison.get("/realm/map/hex/", {"at": typed}, headers={"HX-Request": "true"}).text

    opens = {"old wood": "E1", "ford": "D2", "RAVEN": "A2", "zoes well": "A2", "Keep 2": "C2"}
    for typed, at in (opens | {"cymru": "G1", "harchaon hill": "F2", "e1": "E1"}).items():
        assert f'data-hex="{at}"' in find(typed), typed
    offered = re.findall(r'href="/realm/map/\?at=\w+">(.*?)</a>', find("wood"))
    assert list(map(unescape, offered)) == [
        "Old Wood (E1)",
        "Old Wood Ford (D2)",
        "Raven <b>Wood (A2)",
    ]
    assert "“Atlantis” is not on the map" in find("Atlantis")
    assert "Which do you mean?" in liaison.get("/realm/map/", {"at": "wood"}).text
