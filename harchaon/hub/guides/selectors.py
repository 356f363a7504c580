"""The guides that one viewer is offered, with the figures of their club."""

from django.conf import settings

from club.models import Club
from club.text import count
from club.web import Request
from harchaon.hub.guides import manual
from harchaon.hub.guides.manual import Guide
from realm.casebook.figure_words import figure_words
from realm.rules.figures import classes
from realm.rules.state import Realm
from realm.selectors import sight

READ_FIRST = (
    "members/playing",
    "members/events",
    "members/glossary",
    "members/reading-the-map",
    "members/countries-and-honours",
    "members/gazette",
    "members/magic",
    "members/notices",
    "members/liaison",
    "members/war",
    "members/plans",
    "members/referee",
    "marshall/club",
    "marshall/events",
    "marshall/land-game",
)
"""These are listed in this order, and the other guides after them."""


def switched_off(club: Club) -> frozenset[str]:
    """The parts of the members' guides that are about something that this club does not use."""
    in_use = {
        "members/tabletop": club.tabletop,
        "members/events#saying-whether-you-are-coming": club.takes_replies,
        "members/playing#signing-the-waiver": club.member_records,
        "members/notices#notices-by-e-mail": bool(settings.EMAIL_URL),
    }
    return frozenset(part for part, is_used in in_use.items() if not is_used)


def offered(request: Request) -> list[str]:
    off = switched_off(request.club)
    return [
        name
        for name in dict.fromkeys((*READ_FIRST, *manual.names()))
        if name not in off and (name.startswith("members/") or request.viewer.is_officer)
    ]


def guides(request: Request, names: list[str]) -> list[Guide]:
    words, off = guide_words(sight.of(request), request.club), switched_off(request.club)
    return [manual.read(name, words, off) for name in names]


def guide_words(realm: Realm, club: Club) -> dict[str, str]:
    """The figures that a guide may name: those of the rulings, and a few more."""
    figures = realm.settings
    return figure_words(realm, club) | {
        "other_founding_hexes": count(figures.founding_hexes - 1, "more hex", "more hexes"),
        "leader_classes": classes(figures.leader_ranks),
        "lapse_events_in_a_row": count(figures.lapse_events, "event"),
        "events_of_rest": count(figures.leader_rest, "event"),
        "events_of_rest_if_killed": count(figures.killed_leader_rest, "event"),
    }
