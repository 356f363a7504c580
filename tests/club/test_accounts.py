from datetime import timedelta

import pytest
import time_machine
from django.core import serializers
from django.urls import reverse
from django.utils import timezone
from knox.models import AuthToken

from club.models import AccessLink, Country, JournalEntry, User
from club.services import links
from club.services.settings import change_settings
from tests.club.helpers import refused, shown_to_copy
from tests.factories import PASSWORD, PlayerFactory, UserFactory

NEW = "a quite new password"


def sign_in(client, username, password):
    return client.post(reverse("club:sign_in"), {"username": username, "password": password})


def join(client, path, username):
    return client.post(path, {"username": username, "password1": NEW, "password2": NEW})


def is_signed_in(client):
    return client.get(reverse("club:calendar")).status_code == 200


def test_signing_in_ignores_the_case_of_a_username_and_signing_out_needs_a_post(client, marshall):
    sign_in(client, "Marshall", PASSWORD)
    assert client.get("/sign-out/").status_code == 405
    assert is_signed_in(client)
    client.post("/sign-out/")
    assert not is_signed_in(client)


def test_five_wrong_passwords_lock_out_even_the_right_one_for_a_while(client, marshall):
    for spelling in ("marshall", "Marshall", "MARSHALL", "marshall", "marshall"):
        sign_in(client, spelling, "wrong")
    locked = sign_in(client, "marshall", PASSWORD)
    assert (locked.status_code, is_signed_in(client)) == (429, False)
    assert "Wait 15 minutes" in locked.text
    with time_machine.travel(timezone.now() + timedelta(minutes=16)):
        sign_in(client, "marshall", PASSWORD)
        assert is_signed_in(client)


def test_an_invitation_makes_one_account_with_its_roles_and_record(client_for, marshall, aria):
    player = PlayerFactory()
    terms = {"invitee": "Zoë", "liaison_for": aria.pk, "player": player.pk}
    path = shown_to_copy(client_for(marshall).post(reverse("club:invite"), terms))
    guest = client_for(None)
    assert "liaison for Aria" in guest.get(path).text
    join(guest, path, "zoe")
    account = User.objects.get(username="zoe")
    assert (account.liaison_for, account.player, is_signed_in(guest)) == (aria, player, True)
    assert join(client_for(None), path, "second").status_code == 404
    assert not User.objects.filter(username="second").exists()


def test_a_double_tap_shows_the_same_link_and_the_database_holds_no_token(client_for, marshall):
    client, terms = client_for(marshall), {"invitee": "Zoë", "once": "tap"}
    first, second = (shown_to_copy(client.post(reverse("club:invite"), terms)) for _ in "12")
    assert (first, AccessLink.objects.count()) == (second, 1)
    stored = serializers.serialize("json", [*AccessLink.objects.all(), *JournalEntry.objects.all()])
    assert first.split("/")[2] not in stored


def test_a_link_stops_working_when_it_runs_out_or_is_revoked(client, officer):
    old, revoked = links.invite(officer, "One"), links.invite(officer, "Two")
    links.revoke(officer, revoked.link)
    assert [client.get(each.path).status_code for each in (old, revoked)] == [200, 404]
    with time_machine.travel(timezone.now() + timedelta(days=15)):
        assert client.get(old.path).status_code == 404


def test_a_refused_invitation_is_not_spent(officer, borea, liaison):
    late = links.invite(officer, "Third", liaison_for=borea)
    UserFactory(liaison_for=borea)
    with refused("too_many_liaisons"):
        links.accept_invitation(links.find(late.token), username="third", password=NEW)
    assert links.find(late.token)


def test_a_reset_lifts_a_lock_out_and_ends_old_sessions_and_tokens(client_for, marshall):
    account = UserFactory(username="Forgetful")
    old_phone, new_phone = client_for(account), client_for(None)
    AuthToken.objects.create(account)
    for _ in range(5):
        sign_in(new_phone, "forgetful", "wrong")
    path = shown_to_copy(client_for(marshall).post(reverse("club:make_reset", args=[account.pk])))
    new_phone.post(path, {"new_password1": NEW, "new_password2": NEW})
    assert (is_signed_in(old_phone), is_signed_in(new_phone)) == (False, True)
    assert not AuthToken.objects.exists()
    assert sign_in(client_for(None), "forgetful", NEW).status_code == 302


def test_changing_a_password_keeps_this_session_only(client_for, marshall):
    here, there = client_for(marshall), client_for(marshall)
    typed = {"old_password": PASSWORD, "new_password1": NEW, "new_password2": NEW}
    here.post(reverse("club:change_password"), typed)
    assert (is_signed_in(here), is_signed_in(there)) == (True, False)


def test_a_token_is_made_once_and_works_until_it_is_revoked(client_for, liaison):
    page, program = client_for(liaison), client_for(None)
    made = [page.post(reverse("club:tokens"), {"days": 30, "once": "tap"}) for _ in "12"]
    (token,) = set(map(shown_to_copy, made))
    header = {"Authorization": f"Token {token}"}
    assert program.get("/api/v1/me/", headers=header).json()["username"] == "liaison"
    page.post(reverse("club:revoke_token", args=[AuthToken.objects.get().token_key]))
    assert program.get("/api/v1/me/", headers=header).status_code == 401


def test_a_new_country_comes_once_with_an_invitation_for_its_liaison(client_for, marshall):
    client = client_for(marshall)
    typed = {"name": "Éire", "colour": "green", "emblem": "star", "once": "tap"}
    (path,) = {shown_to_copy(client.post(reverse("club:new_country"), typed)) for _ in "12"}
    join(client_for(None), path, "niamh")
    assert Country.objects.get().liaisons.get().username == "niamh"
    again = client.post(reverse("club:new_country"), typed | {"name": "éire", "once": "other"})
    assert "Another country has that name" in again.text


def test_a_new_country_can_take_an_account_but_not_anothers_liaison(client_for, marshall, liaison):
    client, free = client_for(marshall), UserFactory()
    typed = {"name": "Aria", "colour": "green", "emblem": "star", "once": "tap"}
    taken = client.post(reverse("club:new_country"), typed | {"liaison": liaison.pk})
    assert "is the liaison for Borea" in taken.text
    for _ in "12":
        answer = client.post(reverse("club:new_country"), typed | {"liaison": free.pk})
        assert answer.status_code == 302
    assert Country.objects.get(name="Aria").liaisons.get() == free


@pytest.mark.parametrize(
    ("ladder", "saved"), [("3, 8 20", [3, 8, 20]), ("8, 3", []), ("0", []), ("1e9", [])]
)
def test_the_rank_ladder_must_rise(client_for, marshall, club, ladder, saved):
    typed = {"name": "Shire", "time_zone": "Europe/Oslo", "map_audience": "members"}
    answer = client_for(marshall).post(
        reverse("club:settings"), typed | {"rank_ladder": ladder, "credits_per_rank": 5}
    )
    club.refresh_from_db()
    assert (club.rank_ladder, answer.status_code) == (saved, 302 if saved else 200)


def test_the_journal_gives_changed_settings_in_words(officer):
    change_settings(officer, tabletop=False, rank_ladder=[5, 12], map_audience="members")
    assert JournalEntry.objects.latest("pk").summary == (
        "Changed the club’s settings: “who sees the map, wars and gazette” from “Liaisons” "
        "to “Every member who is signed in”; “show the game master’s table” from yes to no; "
        "“rank ladder” from none to 5, 12."
    )
