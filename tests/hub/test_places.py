import pytest
from django.urls import reverse
from django.utils import timezone

from club.models import Club, Event, MapAudience, Office, User
from club.viewer import Viewer
from harchaon.hub import bar
from tests.factories import CharacterFactory, UserFactory


@pytest.mark.parametrize(
    ("roles", "labels"),
    [
        (None, "Home, Rules, Sign in"),
        ({}, "Home, My card, Next event, Country, Map"),
        ({"liaison_for_id": 1}, "Home, My card, Next event, Country, Map"),
        ({"is_referee": True}, "Home, Battles, Check-in, Next event, Map"),
        ({"office": Office.MARSHALL}, "Home, Desk, Check-in, Map, Tools"),
        ({"office": Office.DEPUTY, "liaison_for_id": 1}, "Home, Desk, Country, Map, Tools"),
    ],
)
def test_each_role_has_its_places_without_a_query(rf, roles, labels):
    request = rf.get("/")
    request.club = Club(map_audience=MapAudience.MEMBERS)
    request.viewer = Viewer(None if roles is None else User(**roles))
    assert ", ".join(place.label for place in bar.places(request)) == labels


def test_the_places_lead_somewhere_in_an_empty_club(marshall, client_for):
    client = client_for(marshall)
    assert client.get(reverse("my_card")).url == reverse("player_page")
    assert client.get(reverse("next_event")).url == reverse("club:calendar")
    assert "Create your character" in client.get(reverse("my_country")).text
    assert "Data and backups" in client.get(reverse("tools")).text
    assert "Sign out" in client.get(reverse("more")).text


def test_a_player_who_may_not_see_the_map_gets_their_own_lands_and_is_told_why(
    realm_case, client_for
):
    scene = realm_case("{map: h h, countries: {Avalon: {land: [A1]}, Borea: {land: [B1]}}}")
    client, path = client_for(user := UserFactory()), reverse("my_lands")
    assert f'href="{path}"' in client.get("/").text
    assert "join a country" in client.get(path).text

    CharacterFactory(player__user=user, country_id=scene.id("Avalon"))
    page = client.get(path).text
    assert reverse("realm:lands", args=[scene.id("Avalon")]) in page
    assert "can see the whole map" in page and "Borea" not in page

    Club.objects.update(map_audience=MapAudience.MEMBERS)
    assert client.get(path).url == reverse("realm:map")


def test_getting_started_ticks_off_what_is_done_until_it_is_put_away(marshall, client_for):
    client = client_for(marshall)
    assert "Choose who sees the map" in client.get("/").text
    before = client.get("/").text.count("✓ Done")
    Event.objects.create(starts_at=timezone.now())
    assert client.get("/").text.count("✓ Done") == before + 1
    page = client.post(reverse("put_away_getting_started"), follow=True)
    assert "Getting started" not in page.text


def test_a_new_player_is_told_what_a_credit_is(club, client_for):
    CharacterFactory(player__user=(user := UserFactory()))
    assert "You earn one credit for each event" in client_for(user).get("/").text
