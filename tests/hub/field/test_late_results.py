"""A result that arrives after its event's close is previewed before it is kept."""

import re

import pytest
from django.db import connection
from django.urls import reverse

from club import backups
from club.models import Tap
from realm.rules.docket import ReportResult
from realm.rules.records import Outcome
from realm.selectors.replay import history, rewriting
from tests.hub.field.test_taps import conflicts, keep, result

CLOSE = "[{event: {results: {B1: Borea, F1: Cymru}}}]"


@pytest.fixture
def late(docket, phone_of, referee):
    """The event was closed with Borea as the winner, and then a phone says that Avalon won."""
    assert result(phone_of(referee), docket.then(CLOSE), "Avalon") == "conflict"
    return docket


def press(officer, page, version):
    """Presses a button of a conflicts page that was opened earlier."""
    tokens = re.findall(r'name="terms_token" value="([^"]*)"', page)
    sent = {"keep": version, "terms_token": tokens[version == "tap"]}
    address = reverse("settle_conflict", args=[Tap.objects.get(verdict="open").uid])
    return officer.post(address, sent, follow=True).text


def test_a_late_result_is_kept_only_as_it_was_previewed(late, officer):
    page = conflicts(officer)
    assert re.search(r"What would change.*B1: <s[^>]*>Borea</s> → Avalon", page, re.S)
    late.then("[{build: {by: Borea, asset: fort, at: B1}}]")

    page = press(officer, page, "tap")
    assert re.search(r"Nothing was done.*Fort at B1", page)
    assert "<strong>Removed:</strong> Borea’s Fort at B1" in page
    assert not history.corrections().exists()

    late.then("[{build: {by: Cymru, asset: tower, at: F1}}]")
    assert "No two devices disagree" in press(officer, page, "tap")
    assert late.realm.owner("B1") == late.id("Avalon")


def test_a_late_result_is_replayed_and_backed_up_before_the_lock(late, officer, monkeypatch):
    def begin(*arguments, begin=rewriting.Rewriting, **named):
        depths.append(len(connection.atomic_blocks))
        return begin(*arguments, **named)

    def copying_ahead(copying_ahead=backups.copying_ahead):
        copies.append(len(connection.atomic_blocks))
        return copying_ahead()

    page, depths, copies = conflicts(officer), [], []
    monkeypatch.setattr(backups, "copying_ahead", copying_ahead)
    monkeypatch.setattr(rewriting, "_spare", {})  # As if another process had shown the page.
    monkeypatch.setattr(rewriting, "Rewriting", begin)
    assert "No two devices disagree" in press(officer, page, "tap")
    assert depths == copies[:1] == [len(connection.atomic_blocks)]


def test_a_close_while_the_page_is_open_does_not_become_an_unseen_correction(
    docket, phone_of, referee, officer
):
    docket.run(ReportResult(at="B1", outcome=Outcome(bouts=docket.ids(["Borea", "Borea"]))))
    assert result(phone_of(referee), docket, "Avalon") == "conflict"
    page = conflicts(officer)
    docket.then(CLOSE)
    assert "Nothing was done" in press(officer, page, "tap")
    assert "Set aside" in press(officer, page, "record")
    assert docket.realm.owner("B1") == docket.id("Borea")


def test_an_officer_is_told_why_they_cannot_keep_their_own_countrys_late_result(
    late, playing_deputy, client_for, officer
):
    deputy = client_for(playing_deputy)
    page = conflicts(deputy)
    assert "Ask another officer" in page and "What would change" not in page
    assert "Ask another officer" in keep(deputy, "tap")
    assert not history.corrections().exists()
