"""Error pages in the site's look. The API gets the same words as JSON."""

import sys

from django.conf import settings
from django.core.exceptions import (
    DisallowedHost,
    RequestDataTooBig,
    TooManyFieldsSent,
    TooManyFilesSent,
)
from django.db import DatabaseError, InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string

from club import unsent
from club.api import errors
from club.web import Request
from harchaon.hosting import damage

PAGES = {
    "bad_request": (400, "That could not be read", "Go back, reload the page and try again."),
    "unknown_host": (
        400,
        "This is not the site’s address",
        "Use the address that the club gave you. If you host the site, start it with --host, or "
        "set HARCHAON_URL to this address.",
    ),
    "not_allowed": (
        403,
        "You do not have access to this page",
        "If you need it, ask the Land Marshall.",
    ),
    "stale_form": (
        403,
        "That form was out of date",
        "Nothing was changed. This happens when you have signed in or out since opening it, or "
        "when cookies are blocked. Go back, reload the page and send it again.",
    ),
    "not_found": (404, "There is no such page", "The link may be mistyped, or no longer in use."),
    "too_large": (413, "That was too large", "Nothing was changed. The limit is {limit}."),
    "address_too_long": (414, "That address is too long", "The limit is {limit}."),
    "server_error": (
        500,
        "Something went wrong",
        "This is the site’s fault, not yours. If you were sending something, check whether it "
        "arrived before you send it again.",
    ),
    "unavailable": (
        503,
        "The club’s records cannot be reached",
        "Try again in a minute. If this lasts, tell whoever hosts the site.",
    ),
}


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    match exception:
        case DisallowedHost():
            return _page(request, "unknown_host")
        case RequestDataTooBig():
            return too_large(request, settings.DATA_UPLOAD_MAX_MEMORY_SIZE)
        case TooManyFieldsSent():
            limit = f"{settings.DATA_UPLOAD_MAX_NUMBER_FIELDS:,} fields"
            return _page(request, "too_large", limit=limit)
        case TooManyFilesSent():
            limit = f"{settings.DATA_UPLOAD_MAX_NUMBER_FILES} files"
            return _page(request, "too_large", limit=limit)
    return _page(request, "bad_request")


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _page(request, "not_allowed", with_menu=True)


def stale_form(request: Request, reason: str = "") -> HttpResponse:
    """Only a form from one of our own pages is offered again, so that no other site can use it."""
    ours = (f"{request.scheme}://{request.get_host()}", *settings.CSRF_TRUSTED_ORIGINS)
    if request.headers.get("Origin") in ours and not request.path.startswith("/api/"):
        return unsent.answer_stale_token(request)
    return _page(request, "stale_form", with_menu=True)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Never tells why, so that a secret record and a missing one answer alike."""
    return _page(request, "not_found", with_menu=True)


def too_large(request: HttpRequest, limit: int) -> HttpResponse:
    return _page(request, "too_large", limit=f"{limit / 2**20:g} MB")


def address_too_long(request: HttpRequest) -> HttpResponse:
    return _page(request, "address_too_long", limit=f"{settings.MAX_ADDRESS_BYTES:,} characters")


def server_error(request: HttpRequest) -> HttpResponse:
    error = sys.exception()
    if isinstance(error, DatabaseError) and str(error).startswith(damage.DAMAGE_ERRORS):
        damage.report(str(error))
        return _page(request, "unavailable")
    database_down = isinstance(error, OperationalError | InterfaceError)
    return _page(request, "unavailable" if database_down else "server_error")


def _page(
    request: HttpRequest, code: str, *, with_menu: bool = False, limit: str = ""
) -> HttpResponse:
    """Without the menu a page needs no database, session or request body."""
    status, title, advice = PAGES[code]
    advice = advice.format(limit=limit)
    if request.path.startswith("/api/"):
        return JsonResponse(errors.body(code, f"{title}. {advice}"), status=status)
    context = {"title": title, "advice": advice}
    page = render_to_string("error.html", context, request if with_menu else None)
    return HttpResponse(page, status=status)
