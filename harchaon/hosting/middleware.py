"""What is done to every request before the site sees it, and to every answer after."""

from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import unquote

from django.conf import settings
from django.core.exceptions import BadRequest, MiddlewareNotUsed
from django.http import HttpRequest
from django.http.response import HttpResponseBase

from harchaon.hosting import errors

Handler = Callable[[HttpRequest], HttpResponseBase]


def behind_proxy(get_response: Handler) -> Handler:
    """Takes the visitor's address from the HTTPS proxy, so that one lock-out is not everyone's."""
    if not settings.SECURE_PROXY_SSL_HEADER:
        raise MiddlewareNotUsed

    def middleware(request: HttpRequest) -> HttpResponseBase:
        # The proxy wrote the last address. Any before it are the visitor's own claims.
        visitor = request.META.get("HTTP_X_FORWARDED_FOR", "").rpartition(",")[2].strip()
        with suppress(ValueError):
            if not ip_address(request.META.get("REMOTE_ADDR", "")).is_global:
                request.META["REMOTE_ADDR"] = str(ip_address(visitor))
        return get_response(request)

    return middleware


def limit_size(get_response: Handler) -> Handler:
    """Rejects a request that is too large, without reading it."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        with suppress(ValueError):
            if int(request.META.get("CONTENT_LENGTH", "")) > settings.MAX_REQUEST_BYTES:
                return errors.too_large(request, settings.MAX_REQUEST_BYTES)
        return get_response(request)

    return middleware


def refuse_nul(get_response: Handler) -> Handler:
    """The admin passes its address straight to the database, and PostgreSQL cannot take a NUL."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if request.path.startswith("/admin/") and "\0" in unquote(request.get_full_path()):
            raise BadRequest("A NUL in the address.")
        return get_response(request)

    return middleware


def keep_private(get_response: Handler) -> Handler:
    """Keeps pages out of shared caches, unless their view has said how they may be cached."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        response.headers.setdefault("Cache-Control", "private, no-cache")
        return response

    return middleware
