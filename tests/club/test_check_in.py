from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, date, datetime, timedelta

import pytest
import time_machine
from django.db import connection
from django.urls import reverse

from club import attendance
from club.models import Arrival, CharacterClass, CheckIn, Credit, JournalEntry, Player
from club.services import arrivals
from club.viewer import Viewer
from tests.club.helpers import refused
from tests.factories import CharacterFactory, EventFactory, UserFactory

SATURDAY = datetime(2027, 5, 8, 16, tzinfo=UTC)
SUNDAY = SATURDAY + timedelta(days=1)


@pytest.fixture
def weekend(club):
    with time_machine.travel(SATURDAY):
        yield EventFactory(starts_at=SATURDAY, days=2)


@pytest.fixture
def gate(weekend, client_for):
    return client_for(UserFactory(is_referee=True))


def mage():
    return CharacterClass.objects.get(key="mage")


def test_a_player_is_in_once_a_day_as_the_first_character_tapped(gate, weekend):
    first = CharacterFactory()
    second = CharacterFactory(player=first.player)
    url = reverse("club:check_in", args=[weekend.pk])
    for character in (first, first, second):
        page = gate.post(url, {"character": character.pk}, follow=True)
    assert CheckIn.objects.get().character == Credit.objects.get().character == first
    assert f"already in as {first}" in page.text


def test_a_late_tap_counts_for_the_clubs_date_when_it_was_made(gate, weekend):
    url = reverse("club:check_in", args=[weekend.pk])
    with time_machine.travel(SUNDAY):
        gate.post(url, {"character": CharacterFactory().pk, "at": "2027-05-09T02:30:00Z"})
    assert CheckIn.objects.get().day == date(2027, 5, 8)


def test_a_weekend_earns_one_credit_which_goes_with_its_last_check_in(officer, weekend):
    character = CharacterFactory()
    for at in (SATURDAY, SUNDAY):
        attendance.check_in(officer, weekend, character, at=at)
    credits = [Credit.objects.count()]
    for at in (SATURDAY, SUNDAY):
        attendance.undo_check_in(officer, weekend, character.player, at=at)
        credits.append(Credit.objects.count())
    weekend.refresh_from_db()
    assert (credits, weekend.attendance_taken) == ([1, 1, 0], False)


def test_a_retry_neither_brings_back_an_undone_check_in_nor_undoes_a_new_one(officer, weekend):
    character = CharacterFactory()
    attendance.check_in(officer, weekend, character, key="in")
    attendance.undo_check_in(officer, weekend, character.player, key="out")
    with refused("undone"):
        attendance.check_in(officer, weekend, character, key="in")
    attendance.check_in(officer, weekend, character, key="in again")
    attendance.undo_check_in(officer, weekend, character.player, key="out")
    assert CheckIn.objects.count() == 1


@pytest.mark.django_db(transaction=True)
def test_racing_copies_of_one_walk_up_make_one_player(officer):
    event, calling = EventFactory(), mage()

    def tap(_):
        try:
            return attendance.walk_up(officer, event, name="Ann", character_class=calling, key="k")
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as phones:
        assert len(set(phones.map(tap, range(8)))) == 1
    assert Player.objects.count() == JournalEntry.objects.count() == 1


def test_a_walk_up_that_lacks_a_class_keeps_the_name(gate, weekend):
    page = gate.post(reverse("club:walk_up", args=[weekend.pk]), {"name": "Zoë"})
    assert 'value="Zoë"' in page.text
    assert not Player.objects.exists()


@pytest.mark.parametrize(
    "fault",
    [
        {"character": "9" * 30},
        {"character": "\0"},
        {"at": "0001-01-01T00:00Z"},
        {"day": "2027-01-01"},
    ],
)
def test_a_faulty_tap_says_so_and_checks_nobody_in(gate, weekend, fault):
    tap = {"character": CharacterFactory().pk} | fault
    page = gate.post(reverse("club:check_in", args=[weekend.pk]), tap, follow=True)
    assert "note error" in page.text
    assert not CheckIn.objects.exists()


def test_nobody_checks_in_at_a_rain_out_or_checks_themself_in(officer, weekend):
    character = CharacterFactory(player__user=UserFactory())
    with refused("event_cancelled"):
        attendance.check_in(officer, EventFactory(cancelled=True), character)
    with refused("not_allowed"):
        attendance.check_in(Viewer(character.player.user), weekend, character)


def test_attendance_can_be_marked_as_taken_with_nobody_there(gate, weekend):
    gate.post(reverse("club:mark_attendance", args=[weekend.pk]))
    weekend.refresh_from_db()
    assert weekend.attendance_taken


def test_the_roster_gives_a_referee_no_real_name_and_no_whole_card(gate, weekend):
    player = CharacterFactory(player__name="Fox", player__real_name="Ann Smith").player
    page = gate.get(reverse("club:check_in", args=[weekend.pk])).text
    assert "Fox" in page
    assert "smith" not in page.lower()
    assert player.card not in page


def test_a_card_offers_check_in_only_to_the_gate(gate, client, weekend):
    character = CharacterFactory()
    url = reverse("player_card", args=[character.player.card])
    assert f"Check in {character}" in gate.get(url).text
    assert 'method="post"' not in client.get(url).text


def test_scanning_the_events_code_earns_nothing_until_the_gate_confirms(gate, client, weekend):
    known = CharacterFactory(name="Ælfric", player__name="Zoë O’Brien", calling="mage")
    for name in ("zoe obrien", "Zoe OBrien", "A Stranger"):
        client.post(arrivals.gate_path(weekend), {"name": name, "character_class": mage().pk})
    assert not CheckIn.objects.exists()
    assert "Confirm Ælfric" in gate.get(reverse("club:check_in", args=[weekend.pk])).text
    for arrival, answer in zip(Arrival.objects.all(), [{"character": known.pk}, {}], strict=True):
        gate.post(reverse("club:answer_arrival", args=[weekend.pk, arrival.pk]), answer)
    assert {str(entry.player) for entry in CheckIn.objects.all()} == {"Zoë O’Brien", "A Stranger"}
    assert not Arrival.objects.exists()


def test_a_signed_in_player_arrives_only_as_their_own_character(client_for, weekend):
    own, other = CharacterFactory(player__user=UserFactory()), CharacterFactory()
    for character in (own, other):
        client_for(own.player.user).post(arrivals.gate_path(weekend), {"character": character.pk})
    assert Arrival.objects.get().character == own


def test_the_code_must_be_the_events_own_and_works_only_while_it_is_on(client, weekend):
    assert client.get(reverse("club:arrive", args=[weekend.pk, "guess"])).status_code == 404
    with time_machine.travel(SUNDAY + timedelta(days=1)), refused("gate_closed"):
        arrivals.arrive(Viewer(None), weekend, name="Late", character_class=mage())
