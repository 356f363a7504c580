import pytest

from realm.models import LedgerEntry
from realm.rules.state import Account
from realm.selectors.replay import history
from tests.realm.country.pages import words

STRAIT = """
map: |
  h h h ~ h h
  ~ ~ ~ ~ ~ ~
countries: {Avalon: {land: [A1]}, Borea: {land: [F1, E1, C1, B1]}}
ships: {A2: Avalon caravel}
steps: [declare_war: {by: Avalon, at: B1}]
"""


@pytest.fixture
def scene(realm_case):
    return realm_case(STRAIT)


@pytest.fixture
def war(scene):
    return scene.realm.live_wars()[0].id


def test_an_order_for_a_hex_overseas_asks_for_a_ship(scene, war, avalon):
    page = avalon.file("standing_order", war=war, targets="E1 C1")
    assert "There is no open way to E1. Name a ship" in page
    (ship,) = scene.realm.ships
    page = avalon.file("standing_order", war=war, targets="E1 C1", ship=ship)
    assert "press on to E1 then C1, going overseas in the Caravel at A2" in page
    assert scene.then("[event: {results: {B1: Avalon}}]").realm.parties[war].ship == ship


def test_an_order_that_is_filed_at_once_quotes_its_cost(scene, war, avalon):
    scene.then("[event: {results: {B1: Avalon}}]")
    quote = words(avalon.quote("standing_order", war=war, targets="C1"))
    assert "It is carried out at once" in quote
    assert "Cost now 7,500 Balance after 57,500" in quote


def test_a_recall_says_that_it_drops_the_rest_of_the_order(scene, war, avalon):
    scene.then("""
        - standing_order: {by: Avalon, targets: [C1, E1], ship: A2}
        - event: {results: {B1: Avalon}}
    """)
    assert "The rest of your standing order is cancelled too" in avalon.get().text
    assert "The rest of your standing order is cancelled." in avalon.press("Call it home")


def test_a_beaten_attacker_s_order_is_gone(scene, war, avalon):
    scene.then("""
        - standing_order: {by: Avalon, targets: [C1, E1], ship: A2}
        - event: {results: {B1: Avalon}}
    """)
    assert "If we win, press on" in avalon.read(f"/realm/wars/{war}/")
    scene.then("[event: {results: {C1: Borea}}]")
    assert "If we win, press on" not in avalon.read(f"/realm/wars/{war}/")


def test_a_statement_names_each_kind_of_attack_even_in_a_release_s_rows(scene, avalon, borea):
    scene.then("""
        - standing_order: {by: Avalon, targets: [C1]}
        - standing_order: {by: Borea}
        - event: {results: {B1: Avalon}}
        - event: {results: {C1: Borea}}
    """)
    entry = history.entries().get(kind="realm.declare_war")
    LedgerEntry.objects.create(
        entry=entry,
        at=entry.at,
        source="coffers",
        source_country_id=avalon.country,
        sink=Account.REALM,
        stones=1,
        why="War with Cymru, for H9",
    )
    page = avalon.read("coffers")
    assert "Declaration of war on Borea, for B1" in page
    assert "Declaration of war on Cymru, for H9" in page
    assert "Pressing on against Borea, for C1" in page
    assert "Counterattack against Avalon, for B1" in borea.read("coffers")
