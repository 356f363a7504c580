import pytest

from realm.rules.war import machine
from tests.plain_words import OFFICERS_WORDS
from tests.realm.country.pages import Pages


@pytest.fixture
def war(scene, avalon):
    """The page of a war in which Avalon has just taken F1."""
    assert "10,000 stones paid" in avalon.file("declare_war", at="F1", swift="on")
    scene.then("[{event: {results: {F1: Avalon}}}]").next_event()
    (war,) = scene.realm.wars
    return f"/realm/wars/{war}/"


def test_a_war_s_page_tells_its_story_and_whose_move_it_is(war, avalon, borea, office):
    page = borea.read(war)
    assert page.index("Avalon declared war on Borea") < page.index("Avalon took F1 from Borea")
    assert "Avalon can now press on to another hex for 7,500 stones, or stop" in page
    assert "If they do nothing by " in page
    assert "For Avalon" not in page
    assert ("Override" in page, "Override" in office.read(war)) == (False, True)
    assert 'aria-current="step">Attacker’s choice' in borea.get(war).text
    assert "Your move against Borea" in avalon.read()
    assert "Avalon against Borea" in borea.read("/realm/wars/")
    assert borea.get("/realm/wars/none/").status_code == 404


def test_the_attacker_presses_on(war, avalon, borea):
    assert "only after the attacker has lost" in borea.read("counterattack")
    assert "Choose a hex of Borea" in avalon.file("press_on", at="C1")
    assert "7,500 stones paid" in avalon.file("press_on", at="F2")
    assert "Avalon is marching on F2" in borea.read()


def test_after_a_cease_the_defender_counterattacks(war, avalon, borea):
    assert "Borea may counterattack" in avalon.press("Stop attacking", on=war)
    assert 'data-offered="F1"' in borea.get("counterattack").text
    assert "2,500 stones paid" in borea.file("counterattack", at="F1")


def test_a_standing_order_is_secret(war, avalon, borea):
    war_id = war.split("/")[-2]
    borea.file("standing_order", war=war_id)
    assert "Always counterattack" in borea.read(war)
    assert "Always counterattack" not in avalon.read(war)
    assert "No standing order" in borea.press("Drop", on=war)
    assert "Name hexes of Borea" in avalon.file("standing_order", war=war_id)


def test_peace_takes_both_sides(war, avalon, borea):
    assert "You have offered Avalon peace" in borea.press("Offer peace", on=war)
    avalon.press("Turn it down")
    borea.press("Offer peace", on=war)
    avalon.press("Make peace")
    assert "The war is over: they made peace" in borea.read(war)


def test_the_page_follows_a_war_to_its_reverse_siege(realm_case, client_for):
    scene = realm_case("""
        map: h h
        countries: {Avalon: {land: [A1]}, Borea: {land: [B1]}}
        steps: [{declare_war: {by: Avalon, at: B1}}]
    """)
    war = f"/realm/wars/{next(iter(scene.realm.wars))}/"
    sides = [Pages(client_for(user), scene.id(name)) for name, user in scene.liaisons.items()]
    for step, position in (
        ("[{lock: }]", "Avalon attacks Borea in the field battle for B1"),
        ("[{event: {results: {B1: Avalon}}}]", "in the siege of B1"),
        ("[{event: {results: {B1: Avalon}}}]", "Borea is trapped in its Capitol"),
    ):
        scene.then(step)
        for side in sides:
            assert position in side.read(war)
            assert position in side.read()
    scene.then("[{event: {results: {B1: Borea}}}]")
    assert "over: Borea broke out of its Capitol" in sides[0].read(war)


def test_a_war_s_ending_is_stored_in_its_released_words_and_shown_in_plain_ones(
    realm_case, client_for
):
    scene = realm_case("""
        map: h h h h
        countries: {Avalon: {land: [A1]}, Borea: {land: [B1]}, Cymru: {land: [D1, C1]}}
        steps:
          - grant_passage: {by: Borea, to: Avalon}
          - declare_war: {by: Avalon, at: C1}
          - revoke_passage: {by: Borea, to: Avalon}
          - event: {times: 2}
    """)
    (war,) = scene.realm.wars.values()
    page = Pages(client_for(scene.liaisons["Cymru"]), war.defender).read(f"/realm/wars/{war.id}/")

    assert war.ending == "Avalon ceased its attack, its way being closed"
    assert page.count("Avalon stopped attacking because its party was blocked") == 2
    assert not OFFICERS_WORDS.search(page)


@pytest.mark.parametrize(
    ("stored", "shown"),
    [
        (", being trapped in its own Capitol", " because it was trapped in its own Capitol"),
        (", C12 having changed hands", " because C12 changed hands"),
        (", its party being lost", " because its party was lost"),
    ],
)
def test_each_reason_for_giving_up_reads_as_a_sentence(stored, shown):
    gave_up = "Borea gave up its counterattack"
    assert machine.plainly(gave_up + stored) == gave_up + shown
