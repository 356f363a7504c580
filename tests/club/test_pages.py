"""Each of the club's pages, as each role."""

import re

import pytest
from django.urls import reverse
from django.utils import timezone

from club import attendance
from club.services import links, membership
from club.viewer import Viewer
from tests.factories import CharacterFactory, EventFactory, UserFactory

MARKUP = "<i>x</i>"
ROLES = ["visitor", "member", "owner", "referee", "deputy", "marshall"]
OFFICERS = {"deputy", "marshall"}
GATE, CARERS, MEMBERS = OFFICERS | {"referee"}, OFFICERS | {"owner"}, set(ROLES[1:])
PAGES = [
    (MEMBERS, "", "calendar players tokens change_password new_own_character"),
    (MEMBERS, "event", "event"),
    (MEMBERS, "player", "player"),
    (MEMBERS, "character", "character"),
    (MEMBERS, "country", "members"),
    (CARERS, "player", "card change_player new_character"),
    (CARERS, "character", "change_character"),
    (GATE, "event", "check_in event_code arrivals"),
    (OFFICERS, "", "roles invite settings new_class new_country schedule new_player"),
    (OFFICERS, "event", "change_event"),
    (OFFICERS, "player", "link_account"),
    (OFFICERS, "character", "award"),
    (OFFICERS, "account", "account"),
    (OFFICERS, "class", "change_class"),
    ({"marshall"}, "", "hand_over"),
]


@pytest.mark.parametrize("role", ROLES)
def test_each_page_opens_for_its_roles_only_and_keeps_text_as_text(
    role, client_for, marshall, deputy, borea
):
    owner, officer = UserFactory(), Viewer(marshall)
    character = CharacterFactory(name=MARKUP, player__name=MARKUP, player__user=owner, credits=3)
    event = EventFactory(name=MARKUP, place=MARKUP, starts_at=timezone.now(), days=2)
    attendance.check_in(officer, event, character)
    membership.ask_to_join(officer, character, borea)
    links.invite(officer, MARKUP)
    records = {"event": event, "player": character.player, "character": character}
    records |= {"country": borea, "account": owner, "class": character.character_class}
    accounts = [None, UserFactory(), owner, UserFactory(is_referee=True), deputy, marshall]
    client = client_for(accounts[ROLES.index(role)])
    for allowed, takes, names in PAGES:
        for name in names.split():
            page = client.get(reverse(f"club:{name}", args=[records[takes].pk] if takes else []))
            expected = 200 if role in allowed else 302 if role == "visitor" else 403
            assert (name, page.status_code) == (name, expected)
            assert MARKUP not in page.text


@pytest.mark.parametrize(
    "junk", ["a\0b", "9" * 5000, "-1", "9999-12-31"], ids=lambda junk: ascii(junk[:10])
)
def test_junk_in_every_field_of_every_form_is_answered_without_an_error(
    junk, client_for, marshall, borea
):
    character = CharacterFactory()
    records = {"event": EventFactory(), "player": character.player, "character": character}
    records |= {"country": borea, "account": UserFactory(), "class": character.character_class}
    client = client_for(marshall)
    for _, takes, names in PAGES:
        for name in names.split():
            url = reverse(f"club:{name}", args=[records[takes].pk] if takes else [])
            page = client.get(url, dict.fromkeys(["q", "page", "day", "player"], junk))
            fields = dict.fromkeys(re.findall(r' name="(\w+)"', page.text), junk)
            assert page.status_code == 200
            for target in {url, *re.findall(r'action="([^"]+)"', page.text)} - {"/sign-out/"}:
                if not target.endswith("/remove/"):
                    assert client.post(target, fields).status_code in (200, 302, 405)
