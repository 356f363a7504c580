from datetime import timedelta

import pytest
from django.urls import reverse

from club.models import Audience, Event, Notice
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


def test_the_header_counts_unread_notices_where_the_news_is_listed(client_for, marshall):
    Notice.objects.create(audience=Audience.MEMBERS, text="Bring water.")
    for path in ("/", "/inbox/"):
        assert 'Inbox <span class="badge">1<' in client_for(marshall).get(path).text


def test_each_role_is_told_what_needs_it(war, client_for):
    assert "Field battle at B1 has no referee" in client_for(war.marshall).get("/").text
    assert "65,000" in client_for(war.liaisons["Avalon"]).get("/").text
    referee = UserFactory(is_referee=True)
    war.run(AssignReferee(at="B1", referee=referee.pk, name=referee.username))
    assert "Field battle at B1" in client_for(referee).get("/").text
    mage = CharacterFactory(calling="mage", credits=15, player__user=UserFactory())
    assert "<dt>Magic points</dt><dd>12</dd>" in client_for(mage.player.user).get("/").text


def test_a_player_without_the_map_gets_their_battle_and_their_own_lands_alone(
    war, client_for, django_assert_max_num_queries
):
    avalon, borea = (war.liaisons[name].liaison_for for name in ("Avalon", "Borea"))
    player = client_for(CharacterFactory(country=avalon, player__user=UserFactory()).player.user)
    page, own = player.get("/").text, reverse("realm:lands", args=[avalon.pk])
    assert "You are wanted for a battle" in page
    with django_assert_max_num_queries(12):
        player.get("/")
    assert own in page
    picture = player.get(own)
    assert "Avalon" in picture.text
    assert "Borea" not in picture.text
    assert 'href="#draw-' not in picture.text
    assert "private" in picture["Cache-Control"]
    assert player.get(own, headers={"If-None-Match": picture["ETag"]}).status_code == 304
    assert player.get(reverse("realm:lands", args=[borea.pk])).status_code == 403
    assert "Avalon" not in player.get(reverse("realm:overview")).text
    assert "Borea" in client_for(war.liaisons["Avalon"]).get(own).text


def test_the_news_is_one_story_for_each_event(realm_case, client_for):
    game = realm_case("""
        map: h h h
        countries: {Avalon: {land: [A1]}, Borea: {land: [C1, B1]}}
        steps:
          - declare_war: {by: Avalon, at: B1}
          - lock: {}
          - event: {results: {B1: {bouts: [Avalon, Avalon]}}}
    """)
    Notice.objects.create(audience=Audience.MEMBERS, text="Later", at=game.now + timedelta(hours=1))
    page = client_for(game.liaisons["Borea"]).get(reverse("club:inbox"))
    latest, past = page.context["stories"]
    assert (latest.turn, latest.own[0].text) == (None, "Later")
    assert past.title == str(Event.objects.get(closed=True))
    assert any("B1" in notice.text for notice in past.own)
    assert reverse("realm:chronicle", args=[1]) in page.text
