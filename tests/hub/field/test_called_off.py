"""A battle that is called off after the lock, and a result that arrives for it all the same."""

import re

from django.urls import reverse
from rest_framework.test import APIClient

from club.models import JournalEntry, Notice, Tap
from club.services.credentials import make_token
from realm.rules.docket import AssignReferee
from tests.factories import UserFactory
from tests.hub.field.test_taps import conflicts, keep, result

CEASE = "[{cease: {by: Avalon}}]"
RECALL = "[{withdraw: {by: Cymru, what: search}}]"


def told(at):
    notices = Notice.objects.filter(topic="battle", text__contains=f"at {at} has been called off")
    return {notice.user for notice in notices}


def test_its_referee_and_the_officers_who_may_know_of_it_are_told(
    docket, referee, marshall, playing_deputy
):
    UserFactory(is_referee=True)
    docket.then(CEASE).then(RECALL)
    assert told("B1") == {referee, marshall, playing_deputy}
    assert told("F1") == {referee, marshall}


def test_a_close_calls_nothing_off(docket):
    docket.then("[{event: {results: {B1: Borea, F1: Cymru}}}]")
    assert told("B1") == told("F1") == set()


def test_a_result_from_an_outbox_is_a_conflict_and_keeping_it_brings_the_battle_back(
    docket, referee, phone_of, officer
):
    docket.then(CEASE)
    assert result(phone_of(referee), docket, "Avalon") == "conflict"
    page = conflicts(officer)
    assert "Field battle at B1: called off." in page and "Avalon won 2–0" in page
    keep(officer, "tap")
    docket.then("[{event: {results: {F1: Cymru}}}, {expect: {owner: {B1: Avalon}}}]")


def test_keeping_the_record_leaves_the_battle_called_off(docket, referee, phone_of, officer):
    docket.then(CEASE)
    result(phone_of(referee), docket, "Avalon")
    keep(officer, "record")
    assert Tap.objects.get().verdict == "record"
    assert docket.realm.live_wars() == []


def test_after_the_close_the_declaration_is_struck_first(docket, referee, phone_of, officer):
    docket.then(CEASE).then("[{event: {results: {F1: Cymru}}}]")
    assert result(phone_of(referee), docket, "Avalon") == "conflict"
    page = conflicts(officer)
    assert "takes two steps" in page and "Keep this version" not in page
    assert f"“{JournalEntry.objects.get(kind='realm.cease').summary}”" in page
    assert "takes two steps" in keep(officer, "tap")
    docket.then("[{strike: {country: Avalon, what: cease}}]")
    keep(officer, "tap")
    assert docket.realm.owner("B1") == docket.id("Avalon")


def test_a_battle_that_a_correction_called_off_is_announced_and_disputed(
    docket, referee, phone_of, officer
):
    docket.then("[{strike: {country: Avalon, what: declare_war}}]")
    assert referee in told("B1")
    assert result(phone_of(referee), docket, "Avalon") == "conflict"
    assert "cannot be struck out" in conflicts(officer)


def test_a_result_from_an_open_page_is_one_conflict_however_often_it_is_sent(
    docket, referee, client_for, officer, playing_deputy
):
    docket.then(RECALL)
    page, sent = (
        reverse("realm:battle", args=["F1"]),
        {"do": "result", "turn": 1, "winner": "nobody"},
    )
    for _ in range(2):
        response = client_for(referee).post(page, sent)
        assert response.status_code == 409 and "the officers will decide" in response.text
    assert "Land Search at F1: the monsters won" in conflicts(officer)
    deputy = client_for(playing_deputy)
    assert deputy.post(page, sent).status_code == 404
    assert not re.search(r"\bF1\b", conflicts(deputy))
    assert Tap.objects.count() == 1


def test_a_stranger_cannot_tell_a_called_off_search_from_none(docket, phone_of):
    docket.then(RECALL)
    stranger = phone_of(UserFactory(is_referee=True))
    for at in ("F1", "E1"):
        assert stranger.tap("battle", at, do="result", turn=1, winner="nobody") == "refused"
        assert stranger.answer["message"] == f"There is no battle at {at} at this event."


def test_a_postponed_battle_keeps_its_referee_and_a_later_battle_does_not(docket, referee):
    docket.then("[{event: {results: {B1: {postponed: true}, F1: {postponed: true}}}}, {lock: {}}]")
    assert {battle.referee for battle in docket.realm.battles.values()} == {referee.pk}
    docket.run(AssignReferee(at="F1", referee=None))
    docket.then("""
        - override_hex: {at: B1, owner: Borea, structure: tower}
        - event: {results: {B1: Avalon, F1: {postponed: true}}}
        - lock: {}
        - expect: {battles: {B1: siege, F1: search}}
    """)
    assert {battle.referee for battle in docket.realm.battles.values()} == {None}


def report(account, at, **outcome):
    api = APIClient(headers={"Authorization": f"Token {make_token(account, days=1)}"})
    return api.post("/api/v1/realm/commands/report_result/", {"at": at, "outcome": outcome}).json()


def test_a_result_from_the_api_is_one_conflict_that_can_be_kept(docket, referee, officer):
    docket.then(CEASE)
    bouts = docket.ids(["Avalon", "Borea", "Avalon"])
    for _ in range(2):
        assert report(referee, "B1", bouts=bouts)["code"] == "battle_called_off"
    keep(officer, "tap")
    assert docket.realm.battles["B1"].outcome.bouts == tuple(bouts)


def test_the_api_tells_only_its_referee_of_a_called_off_search(docket, referee, officer):
    docket.then(RECALL)
    stranger, killed = UserFactory(is_referee=True), docket.ids(["Cymru"])
    hidden, empty = (report(stranger, at, killed=killed) for at in ("F1", "E1"))
    assert str(hidden).replace("F1", "E1") == str(empty)

    assert "the officers will decide" in report(referee, "F1", killed=killed)["message"]
    assert "killed" in Tap.objects.get().words
    keep(officer, "record")
    assert "already decided" in report(referee, "F1", killed=killed)["message"]
