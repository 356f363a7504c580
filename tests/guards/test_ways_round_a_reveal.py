"""However a Marshall who plays comes by a rival's secrets, that rival is told, on the record."""

import re
from io import StringIO
from types import SimpleNamespace

import pytest
from django.core.management import call_command
from django.urls import reverse

from club.models import Club, Office, Reveal
from club.notices.selectors import addressed_to
from club.services import links, membership, players, reveals, roles
from club.viewer import Viewer
from harchaon.hub.merging import merge_players
from tests.factories import CharacterFactory, CountryFactory, PlayerFactory, UserFactory

NOTHING_LISTED = "No officer has asked to see"


@pytest.fixture
def game(marshall):
    """The Marshall plays for Avalon. Borea is the rival."""
    avalon, borea = CountryFactory(name="Avalon"), CountryFactory(name="Borea")
    return SimpleNamespace(
        avalon=avalon,
        borea=borea,
        marshall=marshall,
        own=CharacterFactory(player__user=marshall, country=avalon),
        liaison=UserFactory(liaison_for=borea),
        fighter=CharacterFactory(country=borea, calling="fighter"),
        ranger=CharacterFactory(country=borea, calling="ranger"),
    )


def retire(actor, character):
    calling = character.character_class
    players.change_character(actor, character, name="Old", character_class=calling, retired=True)


def appoint(actor, account, *, deputy=False, liaison_for=None):
    roles.set_roles(actor, account, deputy=deputy, is_referee=False, liaison_for=liaison_for)


def drop_the_liaison_role(actor, game):
    appoint(actor, game.marshall, liaison_for=game.avalon)
    retire(actor, game.own)
    assert not Reveal.objects.exists()
    appoint(actor, game.marshall)


def reset_a_rangers_password(actor, game):
    game.ranger.player.user = UserFactory()
    game.ranger.player.save()
    links.make_reset(actor, game.ranger.player.user)


WAYS = {
    "leaving": lambda a, g: membership.set_country(a, g.own, None),
    "changing sides": lambda a, g: membership.set_country(a, g.own, g.borea),
    "retiring": lambda a, g: retire(a, g.own),
    "a second character": lambda a, g: membership.set_country(
        a, CharacterFactory(player=g.own.player), g.borea
    ),
    "unlinking the account": lambda a, g: players.set_account(a, g.own.player, None),
    "merging with a rival": lambda a, g: merge_players(a, g.own.player, g.fighter.player),
    "merging into another account": lambda a, g: merge_players(
        a, PlayerFactory(user=UserFactory()), g.own.player
    ),
    "dropping the liaison role": drop_the_liaison_role,
    "a reset link": lambda a, g: links.make_reset(a, g.liaison),
    "an invitation": lambda a, g: links.invite(a, "A friend", deputy=True),
    "promoting a spare account": lambda a, g: appoint(a, UserFactory(), deputy=True),
    "a spare account as liaison": lambda a, g: appoint(a, UserFactory(), liaison_for=g.borea),
    "handing over to a spare account": lambda a, g: roles.hand_over(a, UserFactory()),
    "moving a ranger": lambda a, g: membership.set_country(a, g.ranger, g.avalon),
    "linking a ranger": lambda a, g: players.set_account(a, g.ranger.player, UserFactory()),
    "inviting a ranger": lambda a, g: links.invite(a, "A friend", player=g.ranger.player),
    "resetting a ranger's password": reset_a_rangers_password,
}


@pytest.mark.parametrize("way", WAYS)
def test_the_rival_is_told_and_finds_it_among_the_reveals(game, client_for, way):
    WAYS[way](Viewer(game.marshall), game)

    page = client_for(game.liaison).get(reverse("club:reveals")).text
    assert re.search(r"marshall\)? had a way to see the secrets of Borea", page)
    assert NOTHING_LISTED not in page
    told = addressed_to(Viewer(game.liaison), Club.current()).filter(topic="access")
    assert "marshall" in told.get(text__contains="Borea").text


def test_an_imported_character_in_a_rival_country_is_listed(game, tmp_path):
    roster = tmp_path / "roster.csv"
    roster.write_text(f"Player,Character,Class,Credits,Country\n{game.own.player},Spy,Mage,0,Borea")
    call_command("import_roster", roster, stdout=StringIO(), stderr=StringIO())
    assert Reveal.objects.get(country=game.borea).officer == game.marshall


def test_leaving_and_coming_back_lists_both_and_leaves_nothing_open(game, client_for):
    for country in (None, game.avalon):
        membership.set_country(Viewer(game.marshall), game.own, country)

    assert not Viewer(game.marshall).sees(game.borea.pk)
    assert not Viewer(game.marshall).sees_hidden
    listed = client_for(game.liaison).get("/api/v1/reveals/").json()["results"]
    assert [(row["way"], row["reason"]) for row in listed if row["country"]] == [
        ("indirect", "They could see every secret until they joined Avalon."),
        (
            "indirect",
            f"They belonged to Avalon, and after a change by {game.own.player} "
            "could see this without asking.",
        ),
    ]


def test_a_link_is_listed_although_a_reveal_is_open(game):
    reveals.reveal(Viewer(game.marshall), game.borea, reason="A dispute")
    links.make_reset(Viewer(game.marshall), game.liaison)
    assert Reveal.objects.filter(country=game.borea, way=Reveal.Way.INDIRECT).exists()


def test_ordinary_work_lists_nothing_and_the_page_names_who_needs_no_reveal(game, client_for):
    UserFactory(username="dai", office=Office.DEPUTY)
    actor = Viewer(game.marshall)
    membership.set_country(actor, CharacterFactory(calling="ranger"), game.borea)
    membership.set_country(actor, game.fighter, None)
    links.invite(actor, "A newcomer", liaison_for=game.avalon)

    page = client_for(game.liaison).get(reverse("club:reveals")).text
    assert NOTHING_LISTED in page
    assert "without asking: <strong>dai</strong>" in page
