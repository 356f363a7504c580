"""Telling visitors' requests from members', before either is given a thread.

Visitors wait in a `Line` with threads of its own, so nothing that they ask for can delay a member.
"""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from django.conf import settings
from django.http import HttpResponse, parse_cookie

from club.web import Request
from harchaon.hosting.middleware import visitor_address

TURNED_AWAY = "The site is busy with other visitors, and nothing was changed. Try again shortly."
COSTLY_FOR_ANYONE = ("/api/schema/", "/api/v1/tabletop/odds/", "/tabletop/look-ups/dice/")
MOST_REMEMBERED = 50_000

_members: set[int] = set()
"""Hashes of the sessions and tokens that this process has seen work. They give no access."""


class Sender(NamedTuple):
    """A park shares one address, so its sign-ins do not wait behind its visitors' pages."""

    address: str
    is_light: bool
    is_reading: bool
    claims_an_account: bool


def sender_in_line(environ: Mapping[str, Any]) -> Sender | None:
    """Whose turn the request waits for, or None if it need not wait."""
    path, credential = environ["PATH_INFO"], _credential(environ)
    if hash(credential) in _members and not path.startswith(COSTLY_FOR_ANYONE):
        return None
    is_light = path.startswith(("/healthz", str(settings.STATIC_URL)))
    is_reading = environ["REQUEST_METHOD"] in ("GET", "HEAD")
    return Sender(visitor_address(environ), is_light, is_reading, bool(credential))


def recognise_members(
    get_response: Callable[[Request], HttpResponse],
) -> Callable[[Request], HttpResponse]:
    """Middleware. Anybody can send a cookie, so one skips the line only after it has worked."""

    def middleware(request: Request) -> HttpResponse:
        response = get_response(request)
        if not (request.viewer.user or request.user.is_authenticated):
            _members.discard(hash(_credential(request.META)))
        elif credential := request.session.session_key or _credential(request.META):
            if len(_members) >= MOST_REMEMBERED:
                _members.clear()
            _members.add(hash(credential))
        return response

    return middleware


def _credential(environ: Mapping[str, Any]) -> str:
    session = parse_cookie(environ.get("HTTP_COOKIE", "")).get(settings.SESSION_COOKIE_NAME)
    return str(session or environ.get("HTTP_AUTHORIZATION", ""))
