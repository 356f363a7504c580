"""What is done to every request before the site sees it, and to every answer after."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from ipaddress import ip_address, ip_network
from typing import Any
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
        request.META["REMOTE_ADDR"] = visitor_address(request.META)
        return get_response(request)

    return middleware


def visitor_address(environ: Mapping[str, Any]) -> str:
    """An IPv6 network counts as one address, since a visitor can choose any address within it."""
    peer: str = environ.get("REMOTE_ADDR", "")
    with suppress(ValueError):
        if settings.SECURE_PROXY_SSL_HEADER and not ip_address(peer).is_global:
            # The proxy wrote the last address. Any before it are the visitor's own claims.
            visitor = ip_address(environ.get("HTTP_X_FORWARDED_FOR", "").rpartition(",")[2].strip())
            if visitor.version == 6:
                visitor = visitor.ipv4_mapped or ip_network((visitor, 64), strict=False)[0]
            return str(visitor)
    return peer


def limit_size(get_response: Handler) -> Handler:
    """Rejects a request that is too large, without reading it."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        query = request.META.get("QUERY_STRING", "")
        if len(request.path) + len(query) > settings.MAX_ADDRESS_BYTES:
            return errors.address_too_long(request)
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
