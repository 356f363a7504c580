from datetime import timedelta

import pytest
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from club.models import CalendarLink, Club, Notice, Office, Reveal
from club.notices.selectors import addressed_to
from club.services import credentials, links, membership, players, roles
from club.viewer import Viewer
from harchaon.hub.merging import merge_players
from tests.club.helpers import refused
from tests.factories import CharacterFactory, UserFactory

NO_ROLES = {"deputy": False, "is_referee": False, "liaison_for": None}


def told(country):
    read_by_it = Q(country=country) | Q(user__liaison_for=country, text__contains="secrets")
    return [notice.text for notice in Notice.objects.filter(read_by_it, topic="access")]


def test_a_new_liaison_is_welcomed_and_only_their_fellow_is_warned(officer, borea, liaison):
    link = links.invite(officer, "Wren", liaison_for=borea).link
    wren = links.accept_invitation(link, username="w123", password="a long password")

    (welcome,) = addressed_to(Viewer(wren), Club.current())
    assert welcome.text.startswith("Welcome, Wren! You are now a liaison for Borea. You run")
    (warning,) = addressed_to(Viewer(liaison), Club.current())
    assert warning.text.startswith(
        "Wren can now see the secrets of Borea. That is because Wren has become a liaison."
    )


def test_a_country_has_at_most_two_liaisons(officer, borea, liaison):
    roles.set_roles(officer, UserFactory(), **NO_ROLES | {"liaison_for": borea})
    with refused("too_many_liaisons"):
        roles.set_roles(officer, UserFactory(), **NO_ROLES | {"liaison_for": borea})


def test_a_deputy_has_no_hold_over_officers(deputy, marshall):
    actor = Viewer(deputy)
    for attempt in (
        lambda: links.make_reset(actor, marshall),
        lambda: links.make_reset(actor, UserFactory(office=Office.DEPUTY)),
        lambda: links.invite(actor, "A friend", deputy=True),
        lambda: roles.set_roles(actor, marshall, **NO_ROLES),
        lambda: roles.set_roles(actor, UserFactory(), **NO_ROLES | {"deputy": True}),
        lambda: roles.hand_over(actor, deputy),
    ):
        with refused("not_allowed"):
            attempt()


def test_the_marshall_cannot_close_their_own_account(officer, marshall):
    with refused("marshall_needed"):
        roles.set_roles(officer, marshall, **NO_ROLES, is_active=False)


def test_a_reset_link_dies_when_its_account_takes_office(officer, deputy):
    heir = UserFactory()
    kept_by_deputy = links.make_reset(Viewer(deputy), heir)
    roles.hand_over(officer, heir)
    assert links.find(kept_by_deputy.token) is None


def test_handing_over_ends_the_old_access_at_once(client_for, marshall, borea):
    heir, session = UserFactory(), client_for(marshall)
    invitation = links.invite(Viewer(marshall), "A friend", deputy=True)
    header = {"Authorization": f"Token {credentials.make_token(marshall, days=30)}"}
    until = timezone.now() + timedelta(hours=1)
    Reveal.objects.create(officer=marshall, country=borea, reason="A dispute", until=until)
    for _ in "12":
        assert session.post(reverse("club:hand_over"), {"successor": heir.pk}).status_code == 302
    assert session.get(reverse("club:roles")).status_code == 403
    assert session.get("/admin/").status_code == 302
    assert client_for(None).get("/api/v1/me/", headers=header).status_code == 401
    assert links.find(invitation.token) is None
    assert Reveal.objects.get().until <= timezone.now()
    heir.refresh_from_db()
    assert client_for(heir).get("/admin/club/player/").status_code == 200


def test_removing_a_liaison_ends_their_tokens_and_links(client_for, officer, liaison, borea):
    credentials.make_token(liaison, days=30)
    reset = links.make_reset(officer, liaison)
    CalendarLink.objects.create(user=liaison)
    client_for(officer.user).post(reverse("club:remove_liaison", args=[liaison.pk]))
    liaison.refresh_from_db()
    assert not Viewer(liaison).sees(borea.pk)
    assert not liaison.auth_token_set.exists()
    assert not CalendarLink.objects.exists()
    assert links.find(reset.token) is None


def test_gaining_a_role_keeps_tokens(officer, liaison, borea):
    credentials.make_token(liaison, days=30)
    roles.set_roles(officer, liaison, deputy=False, is_referee=True, liaison_for=borea)
    assert liaison.auth_token_set.exists()


def test_an_officer_who_plays_cannot_be_a_rivals_liaison(playing_deputy, aria, borea):
    actor, own = Viewer(playing_deputy), NO_ROLES | {"deputy": True}
    with refused("rival_liaison"):
        roles.set_roles(actor, playing_deputy, **own | {"liaison_for": borea})
    roles.set_roles(actor, playing_deputy, **own | {"liaison_for": aria})
    assert aria.liaisons.get() == playing_deputy


WAYS_IN = {
    "a reset link": lambda actor, own, rival: links.make_reset(actor, rival.liaisons.get()),
    "an invitation": lambda actor, own, rival: links.invite(actor, "Ann", liaison_for=rival),
    "a second account": lambda actor, own, rival: roles.set_roles(
        actor, UserFactory(), **NO_ROLES | {"liaison_for": rival}
    ),
    "changing sides": lambda actor, own, rival: membership.set_country(actor, own, rival),
    "leaving": lambda actor, own, rival: membership.set_country(actor, own, None),
    "retiring": lambda actor, own, rival: players.change_character(
        actor, own, name=own.name, character_class=own.character_class, retired=True
    ),
    "unlinking": lambda actor, own, rival: players.set_account(actor, own.player, None),
    "merging": lambda actor, own, rival: merge_players(
        actor, own.player, CharacterFactory(country=rival).player
    ),
}


@pytest.mark.parametrize("way", WAYS_IN)
def test_a_country_is_told_when_a_rival_officer_could_see_its_secrets(
    way, playing_deputy, liaison, aria, borea
):
    WAYS_IN[way](Viewer(playing_deputy), playing_deputy.player.characters.get(), borea)
    (notice,) = told(borea)
    assert "deputy" in notice
    assert "secrets of Borea" in notice
    assert told(aria) == []


def test_rivals_are_told_when_a_playing_marshall_resets_an_impartial_deputy(
    marshall, deputy, aria, borea
):
    CharacterFactory(player__user=marshall, country=aria)
    links.make_reset(Viewer(marshall), deputy)
    assert (len(told(borea)), len(told(aria))) == (1, 0)


def test_an_impartial_officers_reset_alarms_no_country(officer, liaison, borea):
    links.make_reset(officer, liaison)
    assert told(borea) == []
    assert Notice.objects.filter(user=liaison).count() == 1
