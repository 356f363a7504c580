"""What visitors may read, and the records that an officer can match a sign-up with."""

from collections.abc import Iterable
from typing import Literal

from django.http import HttpRequest

from club.models import Club, Event, FrontPage, JoinLink, Player, SignUp, User
from club.selectors import calendar, people
from club.text import fold
from club.viewer import Viewer

EVENTS_SHOWN = 4
SESSION_KEY = "sign_up"
"""Holds the username of the sign-up that this browser sent."""


def sees_calendar(viewer: Viewer) -> bool:
    return viewer.user is not None or FrontPage.current().shows_events


def public_events(club: Club, page: FrontPage) -> list[Event]:
    """The next few events, with rain-outs so that nobody travels to one."""
    return calendar.coming(club)[:EVENTS_SHOWN] if page.shows_events else []


def public_join_link(page: FrontPage) -> JoinLink | None:
    return JoinLink.objects.first() if page.shows_join_link else None


def own_sign_up(request: HttpRequest) -> Literal["waiting", "approved", "declined", ""]:
    """What has become of the sign-up that this browser sent, until somebody signs in on it."""
    username = request.session.get(SESSION_KEY)
    if not username or request.user.is_authenticated:
        return ""
    if SignUp.objects.filter(username=username).exists():
        return "waiting"
    return "approved" if User.objects.filter(username=username).exists() else "declined"


def unclaimed_records() -> list[Player]:
    return list(people.with_characters(people.players().filter(user=None)))


def records_named(name: str, records: Iterable[Player]) -> list[Player]:
    """Those whose player, or one of whose characters, has this name."""
    return [
        record
        for record in records
        if fold(name) in (fold(record.name), *(fold(c.name) for c in record.characters.all()))
    ]
