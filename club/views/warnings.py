"""Asking before a change whose effects are known only once it has been tried."""

from collections.abc import Sequence
from functools import wraps

from django.http import HttpResponseBase

from club.submissions import Submission, details_digest
from club.views.base import under_lock
from club.web import P, Request, View, send_again, typed_fields

AGREED = "agreed"


class NotAgreed(Exception):
    def __init__(self, warnings: Sequence[str]) -> None:
        self.warnings = warnings


def require_agreement(request: Request, warnings: Sequence[str]) -> None:
    """Call after the change. Unless the person has agreed to these warnings, it is rolled back."""
    if warnings and request.POST.get(AGREED) != details_digest(warnings):
        raise NotAgreed(warnings)


def warns_first(view: View[P]) -> View[P]:
    """Runs a view `under_lock`, and shows its warnings with a button that sends the form again."""
    locked = under_lock(view)

    @wraps(view)
    def warning(request: Request, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponseBase:
        try:
            return locked(request, *args, **kwargs)
        except NotAgreed as asked:
            fields = [(name, value) for name, value in typed_fields(request) if name != AGREED]
            return send_again(
                request,
                title="Check this first",
                warnings=asked.warnings,
                intro="Nothing has been changed yet.",
                terms=Submission.of(request).shown,
                fields=[*fields, (AGREED, details_digest(asked.warnings))],
                button="Go ahead",
            )

    return warning
