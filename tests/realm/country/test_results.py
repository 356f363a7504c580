"""A country's pages between a battle's result and the close."""

import pytest
from django.urls import reverse

from tests.realm.country.pages import Pages, words

API = "/api/v1/realm/"
WON = "Result recorded: Avalon won 2–0."


@pytest.fixture
def scene(realm_case):
    return realm_case("""
        map: h h h h h h
        countries: {Avalon: {land: [A1]}, Borea: {land: [C1, B1]}, Cymru: {land: [F1]}}
        contents: {E1: {monsters: true}}
        club_coinage: 50000
        steps:
          - declare_war: {by: Avalon, at: B1}
          - search: {by: Cymru, at: E1}
          - lock: {}
    """)


@pytest.fixture
def cymru(scene, client_for):
    return Pages(client_for(scene.liaisons["Cymru"]), scene.id("Cymru"))


@pytest.fixture
def war(scene):
    return reverse("realm:war", args=list(scene.realm.wars))


def test_both_sides_see_the_result_and_a_third_country_does_not(scene, war, avalon, borea, cymru):
    scene.then("[{report: {results: {B1: Avalon}}}]")
    for page in (war, "country", "/", reverse("realm:hex", query={"at": "B1"})):
        for side in (avalon, borea):
            assert WON in words(side.client.get(side.url(page), follow=True)), page
        assert "Result recorded" not in words(cymru.client.get(cymru.url(page), follow=True))


def test_buttons_that_would_be_refused_are_not_offered(scene, war, avalon, borea, cymru):
    borea.press("Offer peace", on=war)
    stale = avalon.button("Stop attacking", on=war)
    assert avalon.button("Make peace") and cymru.button("Call it home")
    scene.then("[{report: {results: {B1: Avalon, E1: {winner: null, killed: [Cymru]}}}}]")
    for pages, label, page in (
        (avalon, "Stop attacking", war),
        (avalon, "Make peace", war),
        (avalon, "Make peace", "country"),
        (borea, "Stop after this", war),
        (cymru, "Call it home", "country"),
    ):
        with pytest.raises(AssertionError, match="no button"):
            pages.button(label, on=page)
    assert "The battle at B1 already has a result" in avalon.file(stale[0], **stale[1])
    assert avalon.button("Turn it down", on=war)


def test_the_winner_stops_after_this_battle(scene, war, avalon, borea):
    scene.then("[{report: {results: {B1: Avalon, E1: Cymru}}}]")
    assert avalon.button("Stop after this", on="/")
    assert "Stop after this battle. Its result counts" in avalon.press("Stop after this", on=war)
    assert "Stop after this" not in borea.read(war)
    scene.then("[{event: {}}, {expect: {owner: {B1: Avalon}}}]")
    assert "Borea can now counterattack" in borea.read(war)


def test_the_api_takes_and_shows_an_order_to_stop(scene, avalon):
    (war,) = scene.realm.wars
    order = {"country": avalon.country, "war": war, "stop": True}
    sent = avalon.client.post(
        API + "commands/leave_standing_order/", order, content_type="application/json"
    )
    assert sent.status_code < 300, sent.text
    (shown,) = avalon.client.get(API + "standing-orders/").json()["results"]
    assert shown["stop"] is True


def test_a_country_whose_treasury_is_lost_is_offered_no_way_to_pay(scene, borea, office):
    scene.then("""
        - override_hex: {at: B1, owner: Borea, structure: castle}
        - override_seats: {country: Borea, capitol: C1, treasury: B1}
        - event: {results: {B1: Avalon, E1: Cymru}}
        - ask_for_coin: {by: Borea, stones: 1000}
    """)
    office.country = borea.country
    assert office.button("Hand over", on="coffers")
    scene.then("[{report: {results: {B1: Avalon}}}]")
    assert "You lost the siege of your Treasury" in borea.read()
    assert borea.url("build") not in borea.get().text
    assert "cannot spend anything" in borea.quote("send_money", to=scene.id("Cymru"), stones=5).text
    for page in ("coffers", "country"):
        with pytest.raises(AssertionError, match="no button"):
            office.button("Hand over", on=page)
