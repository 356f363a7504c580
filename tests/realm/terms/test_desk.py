"""Locking, closing and refereeing from a page, the admin or the API that is out of date."""

import pytest
from rest_framework.test import APIClient

from club.models import Office
from club.services.credentials import make_token
from club.submissions import unseal
from realm.rules.docket import AssignReferee, ReportResult
from realm.rules.muster import RecordMuster
from realm.rules.records import Muster, Outcome
from tests.factories import CharacterFactory, UserFactory
from tests.realm.desk.helpers import url
from tests.realm.terms.pages import CHANGED, Open


def report(scene, winner):
    scene.run(ReportResult(at="C1", outcome=Outcome(bouts=(scene.id(winner),) * 2)))


@pytest.fixture
def fought(scene):
    scene.then("[{declare_war: {by: Avalon, at: C1}}, {lock: {}}]")
    report(scene, "Borea")
    return scene


def closing_page(office, way):
    page = office("closing" if way == "on its own page" else "desk")
    return page.swap_in(url("closing")) if way == "on the desk" else page


every_way = pytest.mark.parametrize("way", ["on the desk", "on its own page", "with no script"])


@every_way
def test_a_close_stops_for_a_result_that_was_changed(fought, office, way):
    page = closing_page(office, way)
    report(fought, "Avalon")
    told = page.press("Close the event")
    assert "was “Borea won 2–0”, and is now “Avalon won 2–0”" in told.words
    assert "Avalon took C1" in told.words and fought.realm.clock.closed == 0
    for _ in "12":
        assert CHANGED not in told.press("Confirm").words
    assert (fought.realm.clock.closed, fought.realm.owner("C1")) == (1, fought.id("Avalon"))


@every_way
def test_a_close_ignores_filings_for_the_next_event(fought, office, way):
    page = closing_page(office, way)
    fought.then("[{build: {by: Avalon, asset: tower, at: B1}}]")
    assert "was closed" in page.press("Close the event").words


def test_a_playing_officers_close_says_nothing_of_a_hidden_search(scene, client_for):
    deputy = UserFactory(office=Office.DEPUTY)
    CharacterFactory(player__user=deputy, country_id=scene.id("Avalon"))
    scene.then("[{search: {by: Borea, at: F1}}, {lock: {}}]")
    scene.run(ReportResult(at="F1", outcome=Outcome(winner=scene.id("Borea"))))
    page = Open(client_for(deputy), url("closing"))
    assert "F1" not in str(unseal(page.value("Close the event", "terms_token")))
    scene.run(ReportResult(at="F1", outcome=Outcome()))
    assert "was closed" in page.press("Close the event").words


def test_a_lock_stops_only_for_a_war_choice_that_would_run_out(scene, office):
    page = office("desk")
    scene.then("[{declare_war: {by: Avalon, at: C1}}]")
    assert "were locked" in page.press("Lock now").words

    scene.then("[{event: {results: {C1: Avalon}}}, {press_on: {by: Avalon, at: D1}}]")
    scene.next_event()
    page = office("desk")
    scene.then("[{withdraw: {by: Avalon, what: war}}]")
    assert "runs out: was nothing, and is now “Avalon”" in page.press("Lock now").words
    assert not scene.realm.clock.locked


def test_a_lapse_stops_if_the_count_has_changed(scene, office):
    scene.then("[{override_absences: {country: Borea, absences: 9}}]")
    page = office("desk")
    scene.then("[{override_absences: {country: Borea, absences: 6}}]")
    told = page.press("Confirm the lapse")
    assert CHANGED in told.words
    assert "Borea has lapsed" in told.press("Confirm").words


def test_a_muster_and_a_referee_are_not_replaced_unseen(fought, office, marshall):
    page, avalon = office("battle", "C1"), fought.id("Avalon")
    fought.run(RecordMuster(at="C1", musters=(Muster(country=avalon, surcoats=4),)))
    told = page.press("Record the muster", **{f"surcoats_{avalon}": 6})
    assert "is now “4 in surcoats and 0 allies”" in told.words
    told.press("Record the muster")
    assert fought.realm.battles["C1"].musters[0].surcoats == 6

    rhian = UserFactory(username="rhian", is_referee=True)
    fought.run(AssignReferee(at="C1", referee=rhian.pk, name="rhian"))
    assert "is now “rhian”" in page.press("Assign the referee", referee=marshall.pk).words
    assert fought.realm.battles["C1"].referee == rhian.pk


def test_an_admin_action_is_asked_again_when_its_refund_is_gone(scene, client_for, marshall):
    scene.then("[{build: {by: Avalon, asset: tower, at: B1}}]")
    client, address = client_for(marshall), "/admin/realm/work/"
    chosen = {"action": "withdraw", "_selected_action": list(scene.realm.works)}
    page = Open(client, address, client.post(address, chosen))
    scene.then("[{lock: {}}]")
    told = page.press("Withdraw the work")
    assert CHANGED in told.words and scene.realm.works
    for _ in "12":
        done = told.press("Withdraw the work")
        assert "is withdrawn" in done.words and CHANGED not in done.words
    assert not scene.realm.works


@pytest.mark.parametrize(
    ("kind", "fields", "meanwhile"),
    [
        ("build", {"asset": "tower", "at": "B1"}, "lock: {}"),
        (
            "override_coffers",
            {"stones": 63_500, "reason": "A prize"},
            "send_money: {by: Avalon, to: Borea, stones: 15000}",
        ),
    ],
)
def test_the_api_holds_a_command_to_its_previews_token(scene, marshall, kind, fields, meanwhile):
    api = APIClient(headers={"Authorization": f"Token {make_token(marshall, days=1)}"})
    address, body = f"/api/v1/realm/commands/{kind}/", {"country": scene.id("Avalon"), **fields}

    def give(answer):
        return api.post(address, body, headers={"Terms-Token": answer["Terms-Token"]})

    preview = api.post(f"{address}preview/", body)
    before = scene.then(f"[{{{meanwhile}}}]").realm
    refused = give(preview)
    assert (refused.status_code, refused.json()["code"]) == (409, "terms_changed")
    assert scene.realm == before
    assert give(refused).status_code == 200 and scene.realm != before


def test_a_stand_in_does_not_replace_one_who_was_named_meanwhile(realm_case, office):
    scene = realm_case("""
        map: h h
        countries: {Avalon: {land: [A1]}}
        people: {Robin: Avalon ranger 3, Wren: Avalon ranger 4}
        steps: [{search: {by: Avalon, at: B1, leader: Robin}}, {lock: {}}]
    """)
    page = office("stand_in", 1, "B1")
    scene.then("[{stand_in: {at: B1, country: Avalon, leader: Wren}}]")
    told = page.press("Change the leader", leader="nobody")
    assert "was “Robin”, and is now “Wren”" in told.words and scene.realm.parties
    for _ in "12":
        assert "had no leader" in told.press("Change the leader").words
    assert not scene.realm.parties
