"""An officer who plays: what they still see, and the quiet ways round a reveal."""

import re
from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse

from club.models import Audience, Club, Notice, Office
from club.refusals import Refusal
from club.selectors import journal
from club.services import links, reveals
from club.viewer import Viewer
from realm.rules.corrections import Correct
from realm.rules.docket import AssignReferee, ReportResult
from realm.rules.overrides import OverrideCoffers
from realm.rules.records import Outcome
from realm.selectors import calendar, corrections
from realm.services import commands, land_events, schedule
from tests.factories import CharacterFactory, UserFactory
from tests.realm.test_corrections import entry_of, won_by

CLOSE = "- event: {results: {C1: Borea, E2: {}}}"


def read_by(account):
    return "\n".join(f"{e.actor}: {e.summary}" for e in journal.entries(Viewer(account)))


def told_to_officers():
    found = Notice.objects.filter(audience=Audience.OFFICERS, topic="access")
    return "\n".join(notice.text for notice in found)


def test_the_journal_shows_who_closed_and_corrected_but_no_search(busy_realm, avalons_deputy):
    scene = busy_realm
    scene.run(ReportResult(at="C1", outcome=Outcome(bouts=scene.ids(["Borea", "Borea"]))))
    scene.run(ReportResult(at="E2", outcome=Outcome()))
    scene.then(CLOSE).then("- correct: {event: 1, results: {C1: Avalon, E2: {killed: [Cymru]}}}")
    reveals.reveal(Viewer(avalons_deputy), None, reason="Checking the charts")

    seen = read_by(avalons_deputy)
    assert "marshall: Field battle at C1: Borea won 2–0." in seen
    assert "marshall: Campaign event 1, of" in seen
    assert (
        "marshall: Campaign event 1 was corrected. Field battle at C1: now Avalon won 2–0." in seen
    )
    assert "Land Search" not in seen
    assert "Land Search at E2" in read_by(scene.marshall)


def test_they_cannot_strike_their_way_out_of_a_lost_battle(busy_realm, avalons_deputy):
    busy_realm.then(CLOSE)
    strike = Correct(entry=entry_of("declare_war"), strike=True, reason="Never meant it")
    for attempt in (corrections.preview, commands.execute):
        with pytest.raises(Refusal, match="Ask another officer"):
            attempt(strike, Viewer(avalons_deputy))


def test_a_preview_does_not_show_them_what_a_lost_search_would_have_found(realm_case):
    scene = realm_case("""
        map: h h
        countries: {Avalon: {land: [A1]}}
        contents: {B1: {monsters: true, mine: 2500}}
        steps: [{search: {by: Avalon, at: B1}}, {event: {results: {B1: {}}}}]
    """)
    CharacterFactory(player__user=scene.marshall, country=scene.countries["Avalon"])
    won = {"B1": Outcome(winner=scene.id("Avalon"))}
    what_if = Correct(entry=won_by(scene, "Avalon").entry, results=won, reason="Wondering")
    with pytest.raises(Refusal, match="Reveal that first"):
        corrections.preview(what_if, scene.actor())
    reveals.reveal(scene.actor(), None, reason="To correct our search")
    assert (
        corrections.preview(what_if, scene.actor()).hexes[0].after
        == "Avalon (mine worth 2,500 a season)"
    )


def test_closing_neither_finds_nor_decides_a_rivals_search(busy_realm, avalons_deputy):
    for at in ("E2", "E1"):
        with pytest.raises(Refusal, match=f"no battle at {at}"):
            land_events.close(Viewer(avalons_deputy), 1, {at: Outcome()})


def test_they_referee_a_rivals_search_only_if_another_says_so_and_it_is_told(
    busy_realm, avalons_deputy
):
    assign = AssignReferee(at="E2", referee=avalons_deputy.pk, name="The deputy")
    reveals.reveal(Viewer(avalons_deputy), busy_realm.countries["Cymru"], reason="They asked")
    with pytest.raises(Refusal, match="another referee"):
        commands.execute(assign, Viewer(avalons_deputy))
    busy_realm.run(assign)
    told = Notice.objects.get(topic="access", country=busy_realm.id("Cymru"))
    assert "an officer who plays, is the referee at E2" in told.text

    boreas_deputy = UserFactory(office=Office.DEPUTY, liaison_for=busy_realm.countries["Borea"])
    listed = [
        any("battle at E2" in reveal.reason for reveal in journal.reveals(Viewer(account)))
        for account in (busy_realm.liaisons["Cymru"], busy_realm.marshall, boreas_deputy)
    ]
    assert listed == [True, True, False]


def test_the_officers_hear_of_a_link_to_a_referees_account(busy_realm, avalons_deputy):
    links.make_reset(Viewer(avalons_deputy), UserFactory(username="reeve", is_referee=True))
    links.invite(Viewer(avalons_deputy), "A friend", is_referee=True)
    assert "the referee reeve" in told_to_officers()
    assert "invitation for A friend" in told_to_officers()


def test_the_officers_hear_of_an_override_for_ones_own_country(busy_realm, avalons_deputy):
    override = OverrideCoffers(country=busy_realm.id("Avalon"), stones=777_000, reason="Recount")
    commands.execute(override, Viewer(avalons_deputy))
    assert "for their own country, Avalon" in told_to_officers()
    assert "777" not in told_to_officers()


def test_each_kind_of_news_reaches_the_liaisons_inbox(realm_case, client_for):
    scene = realm_case("""
        map: h h h h ~ h ~
        countries: {Avalon: {land: [A1]}, Borea: {land: [D1, C1, B1]}, Cymru: {land: [F1]}}
        ships: {G1: Cymru caravel}
        steps:
          - build: {by: Borea, asset: tower, at: C1}
          - event: {times: 4, present: {Borea: 1}}
          - give_ship: {by: Cymru, to: Borea, at: G1}
          - settle: {}
          - declare_war: {by: Avalon, at: B1}
          - event: {results: {B1: Avalon}}
          - cease: {by: Avalon}
          - event: {}
    """)
    deadline = calendar.lock_time(scene.realm, scene.next_event().starts_at, Club.current())
    schedule.sweep(deadline - timedelta(hours=1))
    inbox = client_for(scene.liaisons["Borea"]).get(reverse("club:inbox")).text
    for news in (
        "Avalon declared war",
        "It is your move against Avalon. If you do nothing by",
        "Liaisons have until",
        "Cymru offers the Caravel",
        "Tower at C1",
        "It is payday",
        "Borea has brought fewer than 2 members",
    ):
        assert news in inbox


def test_their_desk_says_that_a_hidden_battle_has_no_result(busy_realm, avalons_deputy, client_for):
    busy_realm.run(ReportResult(at="C1", outcome=Outcome(postponed=True)))
    client = client_for(avalons_deputy)
    page = client.get(reverse("realm:desk")).text
    assert "At least one battle that is hidden from you has no result" in page
    assert "disabled>Close the event" in page
    assert not re.search(r"\bE2\b", page)

    busy_realm.run(ReportResult(at="E2", outcome=Outcome()))
    page = client.get(reverse("realm:desk")).text
    assert "hidden from you has no result" not in page
    assert "disabled>Close the event" not in page


def test_a_card_shows_a_rest_only_to_those_who_may_know(busy_realm, avalons_deputy, client_for):
    scene = busy_realm.then(CLOSE)
    leader = scene.people["Cymru Ranger"].player
    leader.user = UserFactory()
    leader.save()
    card = reverse("player_card", args=[leader.card])
    for account in (leader.user, scene.liaisons["Cymru"], scene.marshall):
        assert "Resting" in client_for(account).get(card).text
    for outsider in (Client(), client_for(avalons_deputy), client_for(scene.liaisons["Avalon"])):
        assert "Has the rank to lead" in outsider.get(card).text
