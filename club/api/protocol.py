"""How every endpoint knows its caller, reads a body and pages a list. The settings name these."""

from typing import IO, Any

import msgspec
from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from knox.auth import TokenAuthentication
from rest_framework import exceptions, pagination, parsers
from rest_framework.request import Request

from club.viewer import Viewer


class TokenViewer(TokenAuthentication):
    """Also replaces `request.viewer`, which the middleware made before the token was read."""

    def authenticate(self, request: Request) -> Any:
        found = super().authenticate(request)
        if found:
            vars(request._request)["viewer"] = Viewer(found[0])
        return found

    def authenticate_credentials(self, token: bytes) -> Any:
        if not token.isalnum():  # knox would fail to decode it, or PostgreSQL to look it up.
            raise exceptions.AuthenticationFailed("Invalid token.")
        return super().authenticate_credentials(token)


class StrictJSON(parsers.BaseParser):
    """Unlike the standard library's reader, refuses 1e999 and text that is not Unicode."""

    media_type = "application/json"

    def parse(self, stream: IO[Any], media_type: Any = None, parser_context: Any = None) -> Any:
        sent = stream.read(settings.DATA_UPLOAD_MAX_MEMORY_SIZE + 1)
        if len(sent) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            raise RequestDataTooBig
        try:
            return msgspec.json.decode(sent)
        except (msgspec.DecodeError, UnicodeError) as fault:
            raise exceptions.ParseError(f"The body could not be read as JSON: {fault}.") from fault
        except RecursionError as fault:
            raise exceptions.ParseError("The body is nested too deeply.") from fault


class Pages(pagination.PageNumberPagination):
    """Numbered, because a cursor would carry a sequential id."""

    page_size = 100
    page_size_query_param = "page_size"
    page_size_query_description = "100 unless given, and at most 1,000."
    max_page_size = 1000
    invalid_page_message = "There is no such page. They are numbered from 1."
