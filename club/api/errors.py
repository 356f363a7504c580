"""One shape for every error under /api/."""

from collections.abc import Iterator
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404
from django.urls import reverse
from rest_framework import exceptions, serializers, status
from rest_framework.response import Response
from rest_framework.settings import api_settings

from club.refusals import Refusal
from club.submissions import TERMS_HEADER, TermsChanged, seal

_REFUSAL_STATUS = {
    "invalid": status.HTTP_400_BAD_REQUEST,
    "not_allowed": status.HTTP_403_FORBIDDEN,
    "not_found": status.HTTP_404_NOT_FOUND,
}
_OUR_CODES = {"permission_denied": "not_allowed", "authentication_failed": "bad_token"}
_FAULTS_IN_MESSAGE = 3


class ErrorSerializer(serializers.Serializer[Any]):
    code = serializers.CharField(help_text="Stable, for programs: `insufficient_funds`.")
    message = serializers.CharField(help_text="For people: what is wrong, and what to do.")
    ruling = serializers.CharField(allow_blank=True, help_text="The ruling behind it: `T5`.")
    ruling_url = serializers.CharField(allow_blank=True, help_text="Where to read that ruling.")
    faults = serializers.DictField(
        child=serializers.ListField(child=serializers.CharField()),
        help_text="For `invalid`: what is wrong with each field, by its path: `route.2`.",
    )


def body(code: str, message: str, **more: Any) -> dict[str, Any]:
    return {"code": code, "message": message, "ruling": "", "ruling_url": "", "faults": {}} | more


def handle(error: Exception, context: dict[str, Any]) -> Response | None:
    """REST framework's exception handler. What it does not know is a server error."""
    match error:
        case Refusal(code=code, message=message, ruling=ruling):
            link = context["request"].build_absolute_uri(_ruling_path(ruling)) if ruling else ""
            answer = body(code, message, ruling=ruling, ruling_url=link)
            headers = {TERMS_HEADER: seal(error.terms)} if isinstance(error, TermsChanged) else {}
            refused = _REFUSAL_STATUS.get(code, status.HTTP_409_CONFLICT)
            return Response(answer, refused, headers=headers)
        case exceptions.ValidationError():
            return Response(_invalid(error.detail), error.status_code)
        case Http404():
            # Django's own message names a model.
            return handle(exceptions.NotFound("There is no such record."), context)
        case PermissionDenied():
            return handle(exceptions.PermissionDenied(), context)
        case exceptions.APIException():
            code = _OUR_CODES.get(error.default_code, error.default_code)
            return Response(
                body(code, str(error.detail)), error.status_code, headers=_headers(error)
            )
    return None


def _ruling_path(ruling: str) -> str:
    return f"{reverse('realm:rules')}#{ruling}"


def _headers(error: exceptions.APIException) -> dict[str, str]:
    headers = {}
    if scheme := getattr(error, "auth_header", None):
        headers["WWW-Authenticate"] = scheme
    if wait := getattr(error, "wait", None):
        headers["Retry-After"] = str(wait)
    return headers


def _invalid(detail: Any) -> dict[str, Any]:
    faults: dict[str, list[str]] = {}
    for path, fault in _flatten(detail, ()):
        faults.setdefault(".".join(path), []).append(fault)
    first = list(faults.items())[:_FAULTS_IN_MESSAGE]
    message = " ".join(f"{path}: {found[0]}" if path else found[0] for path, found in first)
    return body("invalid", message, faults=faults)


def _flatten(detail: Any, path: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], str]]:
    if isinstance(detail, str):
        yield path, str(detail)
        return
    for key, inner in detail.items() if isinstance(detail, dict) else enumerate(detail):
        in_a_list_of_faults = isinstance(detail, list) and isinstance(inner, str)
        unnamed = in_a_list_of_faults or key == api_settings.NON_FIELD_ERRORS_KEY
        yield from _flatten(inner, path if unnamed else (*path, str(key)))
