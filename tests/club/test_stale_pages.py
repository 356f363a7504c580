"""Pages that were left open while somebody else changed the record, and double taps."""

import pytest
from django.test import Client

from club.models import Character, Club, Event, JournalEntry, Player, User
from club.notices.services import connect_discord
from club.services import links
from harchaon.new_club import setup_path
from tests.club.helpers import form_in, refused, send
from tests.factories import CharacterFactory, EventFactory, PlayerFactory

PASSWORD = "a long enough secret"
CHOSEN = {"username": "wren", "password1": PASSWORD, "password2": PASSWORD}


@pytest.fixture
def desk(client_for, marshall):
    return client_for(marshall)


def edit_twice(desk, path, theirs, mine):
    """Opens the form on two devices, and saves each in turn."""
    first, second = (form_in(desk.get(path), "Save") for _ in range(2))
    send(desk, first, **theirs)
    return send(desk, second, **mine)


def test_two_edits_of_different_settings_both_stand(desk):
    edit_twice(desk, "/settings/", {"rank_ladder": "4, 9"}, {"name": "New Shire"})

    club = Club.objects.get()
    assert (club.rank_ladder, club.name) == ([4, 9], "New Shire")


def test_naming_an_event_does_not_move_it_back(desk):
    event = EventFactory()
    edit_twice(desk, f"/events/{event.pk}/change/", {"day": "2099-05-03"}, {"name": "The Siege"})

    event.refresh_from_db()
    assert (event.starts_at.year, event.name) == (2099, "The Siege")


def test_a_player_keeps_the_contact_details_that_another_officer_added(desk):
    player = PlayerFactory()
    edit_twice(desk, f"/players/{player.pk}/change/", {"contact": "by raven"}, {"name": "Wren"})

    assert Player.objects.values_list("name", "contact").get() == ("Wren", "by raven")


def test_renaming_a_character_does_not_bring_it_out_of_retirement(desk):
    character = CharacterFactory()
    edit_twice(desk, f"/characters/{character.pk}/change/", {"retired": "on"}, {"name": "Wren"})

    assert Character.objects.values_list("name", "retired").get() == ("Wren", True)


def test_a_new_role_does_not_bring_back_an_old_one(desk, liaison, aria):
    edit_twice(desk, f"/roles/{liaison.pk}/", {"liaison_for": aria.pk}, {"is_referee": "on"})

    liaison.refresh_from_db()
    assert (liaison.liaison_for, liaison.is_referee) == (aria, True)


def test_two_edits_of_one_field_are_told_of_and_can_then_be_sent(desk):
    player = PlayerFactory(name="Wren")
    theirs = {"name": "Finch", "contact": "by raven"}
    told = edit_twice(desk, f"/players/{player.pk}/change/", theirs, {"name": "Lark"})

    assert "Known as: was “Wren”, and is now “Finch”." in told.text
    assert Player.objects.get().name == "Finch"
    send(desk, form_in(told, "Save"))
    assert Player.objects.values_list("name", "contact").get() == ("Lark", "by raven")


def test_a_new_date_for_an_event_that_has_since_closed_is_refused_aloud(desk):
    event = EventFactory()
    form = form_in(desk.get(f"/events/{event.pk}/change/"), "Save")
    Event.objects.update(closed=True)

    assert "has been closed, so its dates" in send(desk, form, day="2099-05-03").text
    assert Event.objects.get().starts_at == event.starts_at


def test_remove_takes_nobody_out_of_a_country_that_the_page_did_not_name(desk, aria, borea):
    CharacterFactory(country=aria)
    button = form_in(desk.get(f"/countries/{aria.pk}/members/"), "Remove")
    Character.objects.update(country=borea)

    told = send(desk, button)

    assert "Country: was “Aria”, and is now “Borea”." in told.text
    assert Character.objects.get().country == borea
    send(desk, form_in(told, "Confirm"))
    assert Character.objects.get().country is None


def test_a_double_tap_is_not_interrupted_by_its_own_first_tap(desk, liaison):
    button = form_in(desk.get("/roles/"), "Remove")

    for _ in range(2):
        assert "is no longer a liaison" in send(desk, button).text
    assert JournalEntry.objects.filter(kind="club.set_roles").count() == 1


def test_a_key_that_connected_one_discord_channel_does_not_swallow_another(officer):
    first, other = (f"https://discord.com/api/webhooks/{n * 18}/{'a' * 68}" for n in "12")
    for _ in range(2):
        connect_discord(officer, address=first, key="tap")

    with refused("key_reused"):
        connect_discord(officer, address=other, key="tap")


def test_a_merge_stops_for_a_character_that_was_not_shown(desk):
    kept, duplicate = PlayerFactory(), PlayerFactory()
    form = form_in(desk.get(f"/players/{kept.pk}/merge/?duplicate={duplicate.pk}"), "Merge them")
    CharacterFactory(player=duplicate, name="Lark")

    told = send(desk, form)

    assert "Nothing was done" in told.text
    assert not kept.characters.exists()
    send(desk, form_in(told, "Merge them"))
    assert kept.characters.get().name == "Lark"


@pytest.fixture(params=["the first answer was dropped", "the first answer was kept"])
def tap_twice(request):
    """A browser drops the first answer, with its cookies, if the second tap is quick enough."""

    def tap(path, button, **typed):
        browser = Client(enforce_csrf_checks=True, headers={"Origin": "http://testserver"})
        form = form_in(browser.get(path), button)
        token = browser.cookies["csrftoken"].value
        send(browser, form, **typed)
        if "dropped" in request.param:
            del browser.cookies["sessionid"]
            browser.cookies["csrftoken"] = token
        answer = send(browser, form, **typed)
        assert answer.status_code == 200
        return answer.wsgi_request.user

    return tap


def test_make_my_account_twice_ends_signed_in(officer, tap_twice):
    path = links.invite(officer, "Wren").path

    assert tap_twice(path, "Make my account", **CHOSEN) == User.objects.get(username="wren")


def test_setting_a_password_twice_ends_signed_in(officer, liaison, tap_twice):
    path = links.make_reset(officer, liaison).path

    assert tap_twice(path, "Set it", new_password1=PASSWORD, new_password2=PASSWORD) == liaison


def test_opening_the_club_twice_ends_signed_in(db, tap_twice):
    user = tap_twice(setup_path(), "Open the club", name="Shire", time_zone="UTC", **CHOSEN)

    assert user == User.objects.get()


def test_a_spent_link_signs_nobody_in_without_the_password(officer, client_for):
    path = links.invite(officer, "Wren").path
    client_for(None).post(path, CHOSEN)

    answer = client_for(None).post(path, CHOSEN | {"password1": "some other words"})

    assert answer.status_code == 404
    assert not answer.wsgi_request.user.is_authenticated
