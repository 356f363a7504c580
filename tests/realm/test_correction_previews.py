"""What a correction's preview and notices say, and that only what was previewed is confirmed."""

import re
from html import unescape

import pytest
from django.urls import reverse

from club.models import Notice, Office
from club.refusals import Refusal
from club.submissions import unseal
from club.viewer import Viewer
from realm.rules.corrections import Correct
from realm.rules.records import Outcome
from realm.selectors import corrections
from realm.selectors.replay import history
from tests.factories import CharacterFactory, UserFactory
from tests.realm.test_corrections import entry_of
from tests.realm.test_hard_corrections import result

CAMPAIGN = """
map: h h h h h h h h
countries: {Avalon: {land: [A1]}, Borea: {land: [D1, C1, B1]}, Cymru: {land: [F1, E1]}}
contents: {G1: {monsters: Wyverns, ruins: 5000}}
steps:
  - declare_war: {by: Avalon, at: B1}
  - search: {by: Cymru, at: G1}
  - event: {results: {B1: Borea, G1: Cymru}}
"""
FORT = "- build: {by: Borea, asset: fort, at: B1}"
UNRELATED = "- build: {by: Cymru, asset: tower, at: E1}"


@pytest.fixture
def scene(realm_case):
    return realm_case(CAMPAIGN)


def hidden_fields(page):
    """What a browser would send with the form's confirming button."""
    found = re.findall(r'name="(once|terms_token|confirm)" value="([^"]*)"', page.text)
    return {name: unescape(value) for name, value in found}


def notice(scene, country):
    return Notice.objects.get(topic="correction", country=scene.id(country)).text


def deputy_of(scene, country):
    deputy = UserFactory(office=Office.DEPUTY)
    CharacterFactory(player__user=deputy, country=scene.countries[country])
    return deputy


def test_a_lost_prize_and_a_longer_rest_are_previewed_and_told_to_their_country_alone(scene):
    killed = result(scene, "G1", killed=scene.ids(["Cymru"]))
    changed = corrections.preview(killed, scene.actor())
    assert [(d.what, d.before, d.after) for d in changed.details] == [
        ("Cymru’s prize", "5,000 stones, from ruins at G1", "none"),
        (
            "Cymru Ranger’s rest",
            "may lead again at campaign event 3",
            "may lead again at campaign event 4",
        ),
        ("G1", "cleared by a party", "not cleared"),
        (
            "What Cymru knows of G1",
            "monsters (Wyverns), and ruins with a prize of 5,000 stones",
            "nothing",
        ),
    ]
    scene.run(killed)
    assert "Cymru’s prize: removed (5,000 stones, from ruins at G1)." in notice(scene, "Cymru")
    assert "now may lead again at campaign event 4" in notice(scene, "Cymru")
    others = Notice.objects.filter(topic="correction").exclude(country=scene.id("Cymru"))
    assert [told.text for told in others if "G1" in told.text or "prize" in told.text] == []


def test_an_officer_who_plays_is_shown_no_rivals_build_and_is_not_stopped_by_one(scene, client_for):
    client = client_for(deputy_of(scene, "Cymru"))
    page, avalon = reverse("realm:change_result", args=[1, "B1"]), scene.id("Avalon")
    sent = {"bout_1": avalon, "bout_2": avalon, "reason": "Misheard"}
    before = hidden_fields(client.post(page, sent))
    scene.then(FORT)
    after = client.post(page, sent)
    assert "Fort" not in after.text
    assert unseal(hidden_fields(after)["terms_token"]) == unseal(before["terms_token"])
    assert client.post(page, sent | before).status_code == 302


def test_an_officer_who_plays_cannot_preview_an_escape_to_learn_what_a_hex_holds(realm_case):
    scene = realm_case(CAMPAIGN.replace("G1: Cymru}", "G1: {}}"))
    CharacterFactory(player__user=scene.marshall, country=scene.countries["Cymru"])
    escaped = result(scene, "G1", escaped=scene.ids(["Cymru"]))
    with pytest.raises(Refusal, match="what unclaimed hexes hold"):
        corrections.preview(escaped, Viewer(scene.marshall))


def test_a_fort_filed_after_the_preview_is_not_struck_unseen(scene, client_for):
    client, avalon = client_for(scene.marshall), scene.id("Avalon")
    page = reverse("realm:change_result", args=[1, "B1"])
    sent = {"bout_1": avalon, "bout_2": avalon, "reason": "The sheets were swapped"}
    previewed = hidden_fields(client.post(page, sent))
    scene.then(FORT)

    again = client.post(page, sent | previewed)
    assert not history.corrections().exists()
    assert re.search(r"Nothing was done.*Fort at B1.*no longer stands", again.text)
    assert "<strong>Removed:</strong> Borea’s Fort at B1" in again.text
    assert "The sheets were swapped" in again.text

    for _ in "12":
        assert client.post(page, sent | hidden_fields(again)).status_code == 302
    assert (history.corrections().count(), scene.realm.works) == (1, {})


def test_unrelated_filings_do_not_interrupt_a_correction(scene, client_for):
    scene.then(FORT)
    client, page = client_for(scene.marshall), reverse("realm:strike", args=[entry_of("build")])
    previewed = hidden_fields(client.post(page, {"reason": "Never filed"}))
    scene.then(UNRELATED).then("- lock: {}")
    assert client.post(page, {"reason": "Never filed"} | previewed).status_code == 302
    assert [work.asset for work in scene.realm.works.values()] == ["tower"]


def test_a_result_that_differs_only_in_its_first_bout_is_previewed(realm_case):
    scene = realm_case(CAMPAIGN)
    avalon, borea = scene.ids(["Avalon", "Borea"])
    scene.run(result(scene, "B1", bouts=(avalon, borea, borea)))
    swapped = {"B1": Outcome(bouts=(borea, avalon, borea))}
    correction = Correct(entry=history.close_of(1).uid, results=swapped, reason="Order")
    (fight,) = corrections.preview(correction, scene.actor()).battles
    assert fight.after == "Borea won 2–1; the first bout went to Borea"
