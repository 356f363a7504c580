import pytest
from django.urls import reverse

from club.models import Character, CharacterClass, JoinRequest, JournalEntry
from club.selectors import people
from club.services import membership, players, settings
from club.viewer import Viewer
from tests.club.helpers import refused
from tests.factories import CharacterFactory, UserFactory


@pytest.fixture
def own(club):
    return CharacterFactory(player__user=UserFactory(), credits=4)


@pytest.mark.parametrize(
    ("name", "query"),
    [
        ("Zoë O’Brien", "zoe o'brien"),
        ("Łukasz Søren", "SOREN lukasz"),
        ("Straße", "strasse"),
        ("Ἀλέξης", "αλεξης"),
        ("Ann", "ÁNN"),
        ("100% Orc", "%"),
    ],
)
def test_search_ignores_accents_and_case(officer, name, query):
    CharacterFactory(name="Other", player__name="Else")
    found = {CharacterFactory(name=name).player, CharacterFactory(player__name=name).player}
    assert set(people.search_players(officer, query)) == found


def test_only_officers_see_or_search_real_names_and_contacts(client_for, officer, liaison):
    private = {"real_name": "Ann Smithers", "contact": "555-0100"}
    player = players.add_player(officer, name="Fox", **private)
    urls = [reverse("club:player", args=[player.pk]), f"/api/v1/players/{player.pk}/"]
    for account, sees in ((officer.user, True), (liaison, False)):
        for url in urls:
            page = client_for(account).get(url).text
            assert [text in page for text in private.values()] == [sees, sees]
        assert people.search_players(Viewer(account), "smithers").exists() is sees
    assert "Smithers" not in str(list(JournalEntry.objects.values()))


def test_a_first_character_starts_a_players_record_once(client_for, club):
    account = UserFactory()
    typed = {"name": "Wren", "character_class": CharacterClass.objects.first().pk, "once": "tap"}
    for _ in "12":
        client_for(account).post(reverse("club:new_own_character"), typed)
    assert Character.objects.get().player.user == account


def test_a_bonus_credit_raises_the_rank_and_is_read_in_the_history(client_for, officer, own):
    for _ in "12":
        players.award_credits(officer, own, amount=2, reason="Cooked the feast", key="tap")
    url = reverse("club:character", args=[own.pk])
    page = client_for(own.player.user).get(url).text
    assert "Rank 2 Fighter" in page
    assert "6 credits, and 4 more to rank 3" in page
    assert "Cooked the feast" in page
    assert "Cooked the feast" not in client_for(UserFactory()).get(url).text


def test_credits_never_go_below_nothing_or_come_from_the_player(officer, own):
    with refused("bad_amount"):
        players.award_credits(officer, own, amount=-5, reason="Too many")
    with refused("not_allowed"):
        players.award_credits(Viewer(own.player.user), own, amount=1, reason="For me")


def test_a_player_cannot_carry_credits_into_another_class(own):
    ranger = CharacterClass.objects.get(key="ranger")
    with refused("class_has_credits"):
        players.change_character(
            Viewer(own.player.user), own, name="Wren", character_class=ranger, retired=False
        )


def test_only_that_countrys_liaison_accepts_a_request_to_join(own, aria, borea, liaison):
    player = Viewer(own.player.user)
    with refused("not_allowed"):
        membership.set_country(player, own, borea)
    asked = membership.ask_to_join(player, own, borea).pk
    with refused("not_allowed"):
        membership.answer(player, asked, accept=True)
    with refused("not_found"):
        membership.answer(Viewer(UserFactory(liaison_for=aria)), asked, accept=True)
    for _ in "12":
        membership.answer(Viewer(liaison), asked, accept=True, key="tap")
    assert (borea.members.get(), JoinRequest.objects.count()) == (own, 0)


def test_a_liaison_removes_only_their_own_members(borea, aria, liaison):
    with refused("not_allowed"):
        membership.set_country(Viewer(liaison), CharacterFactory(country=aria), None)
    membership.set_country(Viewer(liaison), CharacterFactory(country=borea), None)
    assert not borea.members.exists()


def test_a_renamed_class_keeps_its_key_and_one_in_use_stays(officer, own):
    ranger = CharacterClass.objects.get(key="ranger")
    settings.save_class(officer, ranger, name="Warden", casts=True)
    settings.save_class(officer, None, name="Ranger", casts=False)
    keys = dict(CharacterClass.objects.values_list("name", "key"))
    assert (keys["Warden"], keys["Ranger"]) == ("ranger", "ranger-2")
    with refused("class_in_use"):
        settings.remove_class(officer, own.character_class)


def test_a_player_changes_nothing_of_anothers(own, borea):
    stranger, calling = Viewer(UserFactory()), own.character_class
    for attempt in (
        lambda: players.change_player(stranger, own.player, name="Fool"),
        lambda: players.renew_card(stranger, own.player),
        lambda: players.add_character(stranger, own.player, name="Fool", character_class=calling),
        lambda: players.change_character(
            stranger, own, name="Fool", character_class=calling, retired=True
        ),
        lambda: membership.ask_to_join(stranger, own, borea),
    ):
        with refused("not_allowed"):
            attempt()
