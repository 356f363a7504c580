"""Editing a record through the API without writing over a change that the caller has not seen."""

from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any, ClassVar

from django.db import transaction
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from club import journal
from club.api.base import TERMS, Endpoint, M, PictureField
from club.changes import lock_club
from club.submissions import TERMS_HEADER, Submission, Terms, TermsChanged, seal

Handler = Callable[..., Response]


class EditableEndpoint(Endpoint[M]):
    """An answer that holds one record has a token of its fields, for the caller's next edit."""

    shown_as: ClassVar[Mapping[str, str]] = {}
    """The answer's name for each field that an edit sends under another name."""

    def finalize_response(self, request: Request, response: Any, *args: Any, **kwargs: Any) -> Any:
        if self.action in ("retrieve", "partial_update") and response.status_code == 200:
            response[TERMS_HEADER] = seal(_as_terms(response.data))
        return super().finalize_response(request, response, *args, **kwargs)

    def confirm_terms(self) -> None:
        """An edit compares only the fields that it sends. A deletion compares them all."""
        submission = Submission.of(self.request)
        if submission.shown is None or journal.made_with(self.viewer, submission.key):
            return
        present = _as_terms(self.get_serializer(self.get_object()).data)
        sent = self.request.data if isinstance(self.request.data, Mapping) else {}
        edited = {self.shown_as.get(name, name): words for name, words in _as_terms(sent).items()}
        try:
            submission.confirm(present)
        except TermsChanged as stale:
            clashes = [
                change
                for change in stale.changes
                if self.request.method == "DELETE"
                or edited.get(change.label, change.now) != change.now
            ]
            if clashes:
                raise TermsChanged(clashes, present) from None


def on_shown_terms(handler: Handler) -> Handler:
    """Runs an edit under the club's lock, once its terms token has been checked."""

    @wraps(handler)
    def checked(view: EditableEndpoint[Any], request: Request, **kwargs: Any) -> Response:
        body = request.data  # Neither a slow upload nor a large picture may hold the lock.
        for name, field in getattr(view.get_serializer(), "fields", {}).items():
            if isinstance(field, PictureField) and isinstance(body, dict) and name in body:
                field.encode_ahead(body, name)
        with transaction.atomic():
            lock_club()
            view.confirm_terms()
            return handler(view, request, **kwargs)

    return extend_schema(parameters=[TERMS])(checked)


def _as_terms(fields: Mapping[str, Any]) -> Terms:
    return {name: _in_words(value) for name, value in fields.items()}


def _in_words(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return ", ".join(map(str, value))
    return "" if value is None else str(value)
