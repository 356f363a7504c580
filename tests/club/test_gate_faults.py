from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from django.urls import reverse

from club import attendance
from club.models import Character, CharacterClass, Event, Player
from club.services import arrivals, membership, players
from club.viewer import SYSTEM
from harchaon.hub.player_summary import summary_of
from realm.selectors import facts
from tests.club.helpers import form_in, refused, send
from tests.factories import CharacterFactory, EventFactory

MIDNIGHT = datetime(2027, 5, 8, tzinfo=UTC)


@pytest.fixture(autouse=True)
def clock(club):
    club.time_zone = "UTC"
    club.save()
    with time_machine.travel(hour(12)) as traveller:
        yield traveller


def hour(number):
    return MIDNIGHT + timedelta(hours=number)


def credits(*characters):
    return [Character.objects.with_credits().get(pk=each.pk).credits for each in characters]


def walk_up(event, name, **options):
    mage = CharacterClass.objects.get(key="mage")
    return attendance.walk_up(SYSTEM, event, name=name, character_class=mage, **options)


def test_a_country_at_a_morning_practice_is_present_at_that_days_land_event(aria):
    practice = EventFactory(starts_at=hour(9), land_play=False)
    land_event = EventFactory(starts_at=hour(13))
    members = CharacterFactory.create_batch(2, country=aria)
    for event in (practice, land_event):
        for member in members:
            attendance.check_in(SYSTEM, event, member)
    attendance.undo_check_in(SYSTEM, practice, members[0].player)
    land_event.refresh_from_db()
    assert facts.attendance(land_event) == {aria.pk: 2}
    assert credits(*members) == [1, 2]


@pytest.mark.parametrize(
    ("now", "opens"), [(7, 9), (10.9, 9), (11.1, 13), (18, 13), (20, 21), (24.33, 21), (29.1, 36)]
)
def test_check_in_opens_the_event_that_people_are_arriving_at(
    client_for, marshall, clock, now, opens
):
    events = {start: EventFactory(starts_at=hour(start)) for start in (9, 13, 21, 36)}
    clock.move_to(hour(now))
    opened = client_for(marshall).get(reverse("club:gate")).url
    assert opened == reverse("club:check_in", args=[events[opens].pk])


def test_an_evening_event_is_still_on_after_midnight(club, client_for, marshall, clock):
    event, character = EventFactory(starts_at=hour(21)), CharacterFactory()
    clock.move_to(hour(24.33))
    entry = attendance.check_in(SYSTEM, event, character)
    assert arrivals.gate_is_open(club, event)
    assert summary_of(club, character.player).entry == entry
    assert client_for(marshall).get(reverse("club:gate"), follow=True).context["is_today"]


def test_a_walk_up_counts_for_their_first_country_until_the_event_is_closed(aria, borea):
    closed, event = EventFactory(starts_at=hour(-200)), EventFactory(starts_at=hour(11))
    character = walk_up(closed, "Wren").character
    Event.objects.filter(pk=closed.pk).update(closed=True)
    attendance.check_in(SYSTEM, event, character)
    for country in (aria, borea):
        membership.set_country(SYSTEM, character, country)
    assert (closed.check_ins.get().country, event.check_ins.get().country) == (None, aria)


def test_a_walk_up_whose_name_is_checked_in_needs_a_confirmation(client_for, marshall):
    event, client = EventFactory(starts_at=hour(11)), client_for(marshall)
    mage = walk_up(event, "Zoë O’Brien").character.character_class_id
    form = form_in(client.get(reverse("club:check_in", args=[event.pk])), "Add and check in")
    asked = send(client, form, name="zoe o´brien", character_class=mage)
    assert "Is this another person?" in asked.text
    assert Player.objects.count() == 1
    send(client, form_in(asked, "Add and check in"), namesake="1")
    assert Player.objects.count() == 2


def test_a_weekend_earns_one_credit_however_many_characters_are_played():
    weekend, first = EventFactory(starts_at=hour(11), days=2), CharacterFactory()
    second = CharacterFactory(player=first.player)
    attendance.check_in(SYSTEM, weekend, first)
    attendance.check_in(SYSTEM, weekend, second, at=hour(36))
    assert credits(first, second) == [1, 0]
    attendance.undo_check_in(SYSTEM, weekend, first.player)
    assert credits(first, second) == [0, 1]


def test_an_undo_never_leaves_fewer_than_no_credits():
    event, character = EventFactory(starts_at=hour(11)), CharacterFactory()
    attendance.check_in(SYSTEM, event, character)
    players.award_credits(SYSTEM, character, amount=-1, reason="Left early")
    attendance.undo_check_in(SYSTEM, event, character.player)
    assert credits(character) == [0]


def test_a_retired_character_is_not_checked_in():
    with refused("character_retired"):
        attendance.check_in(SYSTEM, EventFactory(), CharacterFactory(retired=True))
