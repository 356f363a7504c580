from datetime import timedelta

import pytest
import time_machine
from django.urls import reverse
from django.utils import timezone

from club import attendance
from club.models import CheckIn, JournalEntry
from club.selectors import people
from club.services.players import award_credits
from club.viewer import SYSTEM
from harchaon.hub.merging import merge_players
from harchaon.hub.player_summary import summary_of
from magic.models import Entry, Incantation, Spell
from magic.selectors import ledger
from magic.services import tally
from realm.casebook.scene import hide
from realm.rules.overrides import OverrideRest
from realm.selectors import fighters
from realm.services.commands import execute
from tests.club.helpers import refused
from tests.factories import CharacterFactory, CountryFactory, EventFactory, UserFactory


def test_a_merge_keeps_every_credit_character_day_account_and_card(client_for, marshall):
    stays = CharacterFactory(name="Wren", credits=3)
    twin = CharacterFactory(
        name="wren", credits=4, country=CountryFactory(), player__user=UserFactory()
    )
    other = CharacterFactory(player=twin.player, calling="monk", credits=2)
    kept, duplicate = stays.player, twin.player
    both, one = (EventFactory(starts_at=timezone.now() - timedelta(days=n)) for n in (14, 7))
    for event, character in ((both, stays), (both, twin), (one, twin)):
        attendance.check_in(SYSTEM, event, character)
    client = client_for(marshall)
    url = f"{reverse('merge_players', args=[kept.pk])}?duplicate={duplicate.pk}"
    assert f'value="{stays.pk}" selected' in client.get(url).text
    for _ in "12":
        assert client.post(url, {f"twin_{twin.pk}": stays.pk, "once": "tap"}).status_code == 302

    now = {c: (c.player, c.credits, c.country) for c in people.characters()}
    assert now == {stays: (kept, 9, twin.country), other: (kept, 2, None)}
    assert [(entry.player, entry.character) for entry in CheckIn.objects.all()] == [
        (kept, stays)
    ] * 2
    assert people.players().get().user == duplicate.user
    assert people.player_with_card(duplicate.card) == kept
    assert JournalEntry.objects.filter(kind="club.merge").count() == 1


def test_a_rest_period_follows_the_person(club, realm_case):
    avalon = realm_case("{map: h h, countries: {Avalon: {land: [A1]}}}").id("Avalon")
    ranger, duplicate = CharacterFactory(calling="ranger", credits=10), CharacterFactory().player
    rest = OverrideRest(country=avalon, player=duplicate.pk, name="Wren", until=3, reason="Led one")
    execute(rest, SYSTEM)

    def may_lead():
        return any(sheet.leading.may_lead for sheet in summary_of(club, ranger.player).characters)

    assert may_lead()
    merge_players(SYSTEM, ranger.player, duplicate)
    assert not may_lead()


def test_spellbooks_move_and_the_ledger_stays_as_written(club):
    stays, gone = CharacterFactory.create_batch(2, calling="mage")
    first, second = (
        Spell.objects.create(name=name, character_class=stays.character_class, words=5)
        for name in ("Spark", "Glow")
    )
    for caster, spell, text in (
        (stays, first, "kept"),
        (gone, first, "old"),
        (gone, second, "new"),
    ):
        Incantation.objects.create(character=caster, spell=spell, text=text)
    tally.cast(SYSTEM, gone, first)
    with refused("cast_today"):
        merge_players(SYSTEM, stays.player, gone.player, {gone: stays})
    with time_machine.travel(timezone.now() + timedelta(days=2)):
        with refused("merge_clash"):
            merge_players(SYSTEM, stays.player, gone.player, {gone: stays})
        choices = {f"words_{stays.pk}_{first.pk}": gone}
        merge_players(SYSTEM, stays.player, gone.player, {gone: stays}, choices=choices)
    assert {page.text for page in stays.incantations.all()} == {"old", "new"}
    assert list(ledger(stays)) == [Entry.objects.get()]
    assert Entry.objects.get().character == gone


def test_a_tap_queued_before_a_merge_checks_in_the_record_that_stays(club):
    stays, gone = CharacterFactory.create_batch(2)
    merge_players(SYSTEM, stays.player, gone.player, {gone: stays})
    assert attendance.check_in(SYSTEM, EventFactory(), gone).character == stays


@pytest.mark.parametrize("code", ["same_player", "bad_twin", "merged"])
def test_what_cannot_be_one_is_refused(club, code):
    fighter, monk = CharacterFactory(), CharacterFactory(calling="monk")
    if code == "merged":
        merge_players(SYSTEM, monk.player, fighter.player)
    other = fighter if code == "same_player" else monk
    with refused(code):
        merge_players(SYSTEM, fighter.player, other.player, {monk: fighter})


def test_the_page_asks_which_country_to_keep_before_it_merges(client_for, marshall):
    stays, gone = (CharacterFactory(name="Wren", country=CountryFactory()) for _ in "12")
    client = client_for(marshall)
    url = f"{reverse('merge_players', args=[stays.player_id])}?duplicate={gone.player_id}"
    assert "Choose Wren’s country" in client.get(url).text
    twins = {f"twin_{gone.pk}": stays.pk}
    assert "Choose which to keep" in client.post(url, twins).text
    client.post(url, twins | {f"country_{stays.pk}": gone.pk})
    assert people.characters().get().country == gone.country


def test_a_credit_taken_after_a_merge_is_not_taken_again_by_an_undo(club):
    event, (stays, gone) = EventFactory(), CharacterFactory.create_batch(2)
    for character in (stays, gone):
        attendance.check_in(SYSTEM, event, character)
    merge_players(SYSTEM, stays.player, gone.player, {gone: stays})
    award_credits(SYSTEM, stays, amount=-1, reason="Counted twice")
    attendance.undo_check_in(SYSTEM, event, stays.player)
    assert people.characters().get().credits == 0


def test_the_referee_is_not_warned_about_a_leader_who_was_merged(club, realm_case):
    scene = realm_case(
        """
        map: h h h
        countries: {Avalon: {land: [A1], coffers: 90000}}
        people: {Wren: Avalon ranger 3}
        """
    )
    hide(scene, "B1", monsters="Trolls")
    scene.then("[{search: {by: Avalon, at: B1, leader: Wren}}, {lock: {}}]")
    gone, stays, event = scene.people["Wren"], CharacterFactory(calling="ranger"), EventFactory()
    merge_players(SYSTEM, stays.player, gone.player, {gone: stays})
    attendance.check_in(SYSTEM, event, CharacterFactory())
    assert fighters.flags(scene.realm, fighters.turnout(event)) == {
        "B1": ["Wren has not checked in."]
    }
    attendance.check_in(SYSTEM, event, stays)
    assert fighters.flags(scene.realm, fighters.turnout(event)) == {}
