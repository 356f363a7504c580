import pytest
from django.db import transaction

from harchaon.demo.benchmark.realms import Campaign, Size
from harchaon.demo.benchmark.timings import Bench
from realm.rules.docket import AssignReferee
from tests.factories import CharacterFactory, UserFactory


@pytest.fixture
def war(realm_case):
    return realm_case("""
        map: h h h
        countries: {Avalon: {land: [A1]}, Borea: {land: [C1, B1]}}
        steps: [{declare_war: {by: Avalon, at: B1}}, {lock: {}}]
    """)


def test_a_site_with_no_club_points_to_its_set_up_link(client, db):
    assert "set-up link" in client.get("/").text


def test_a_new_marshall_is_told_how_to_begin(client_for, marshall):
    assert "Getting started" in client_for(marshall).get("/").text


def test_each_role_is_told_what_needs_it(war, client_for):
    assert "Field battle at B1 has no referee" in client_for(war.marshall).get("/").text
    assert "65,000" in client_for(war.liaisons["Avalon"]).get("/").text
    referee = UserFactory(is_referee=True)
    war.run(AssignReferee(at="B1", referee=referee.pk, name=referee.username))
    assert "Field battle at B1" in client_for(referee).get("/").text
    mage = CharacterFactory(calling="mage", credits=15, player__user=UserFactory())
    assert "<dt>Magic points</dt><dd>12</dd>" in client_for(mage.player.user).get("/").text


def test_the_benchmarked_pages_make_twelve_queries_at_most_however_many_countries(db, settings):
    settings.TAKE_BACKUP = ""

    def queries(countries):
        with transaction.atomic():
            campaign = Campaign.played(
                Size(30, 24, countries, past_events=3, hexes_each=15, players_each=5)
            )
            timings = Bench(campaign, repeats=1).measure()
            transaction.set_rollback(True)
        return [timings[page].queries for page in ("dashboard", "player_page", "event_desk")]

    few = queries(2)
    assert max(few) <= 12
    assert queries(6) == few
