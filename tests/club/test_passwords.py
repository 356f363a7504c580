"""Hashing passwords, and the lock-out in a park where everyone shares an address."""

import pytest
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.db import connection
from django.urls import reverse

from club import passwords
from club.models import User
from club.services import credentials, links
from club.viewer import Viewer
from harchaon.settings import PASSWORD_HASHERS
from tests.club.test_accounts import PASSWORD, is_signed_in, sign_in


def test_an_old_password_is_upgraded_and_only_a_new_one_signs_devices_out(
    settings, client, client_for, marshall
):
    settings.PASSWORD_HASHERS = PASSWORD_HASHERS
    marshall.password = PBKDF2PasswordHasher().encode(PASSWORD, "salt", iterations=1)
    marshall.save()
    laptop = client_for(marshall)
    sign_in(client, "marshall", PASSWORD)
    marshall.refresh_from_db()
    assert marshall.password.startswith("argon2$argon2id$v=19$m=19456,t=2,p=1$")
    marshall.clean_fields()  # SQLite would store a password that is too long for its column.
    assert marshall.check_password(PASSWORD)
    assert [each.get("/tools/").status_code for each in (client, laptop)] == [200, 200]
    credentials.change_password(marshall, PASSWORD)
    assert [each.get("/tools/").status_code for each in (client, laptop)] == [302, 302]


def test_no_lock_is_held_while_a_password_is_hashed(settings, monkeypatch, client, marshall):
    settings.PASSWORD_HASHERS = PASSWORD_HASHERS
    depths, outside = [], len(connection.atomic_blocks)

    class Watched:
        def __enter__(self):
            depths.append(len(connection.atomic_blocks))

        def __exit__(self, *error):
            pass

    monkeypatch.setattr(passwords, "_hashing", Watched())
    typed = dict.fromkeys(["password1", "password2", "new_password1", "new_password2"], PASSWORD)
    invitation = links.invite(Viewer(marshall), invitee="Ann")
    client.post(invitation.path, typed | {"username": "ann"})
    ann = User.objects.get(username="ann")
    client.post(links.make_reset(Viewer(marshall), ann).path, typed)
    credentials.change_password(ann, PASSWORD)
    assert depths == [outside] * 3


def test_a_stranger_at_the_same_address_cannot_lock_out_a_known_device(client_for, marshall):
    phone, stranger = client_for(None), client_for(None)
    sign_in(phone, "marshall", PASSWORD)
    phone.post(reverse("club:sign_out"))
    stranger.cookies["known_device"] = "a guess"
    for name in ["marshall", "marshall (known device)"] * 5:
        sign_in(stranger, name, "wrong")
    assert sign_in(stranger, "marshall", PASSWORD).status_code == 429
    sign_in(phone, "marshall", PASSWORD)
    assert is_signed_in(phone)
    assert [sign_in(phone, "marshall", "wrong").status_code for _ in range(5)][-2:] == [200, 429]


@pytest.mark.parametrize("page", ["club:sign_in", "admin:login"])
def test_a_huge_username_is_refused_and_not_sent_back(client, marshall, page):
    answer = client.post(reverse(page), {"username": "x" * 60_000, "password": "x"})
    assert "A username has at most 150 characters" in answer.text
    assert len(answer.text) < 60_000


def test_a_huge_search_is_refused_before_the_database_sees_it(client_for, marshall):
    answer = client_for(marshall).get("/admin/club/player/", {"q": "x" * 60_000})
    assert (answer.status_code, "That address is too long" in answer.text) == (414, True)
