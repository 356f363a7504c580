"""Helpers for the project's function views: `form_page` for a form, `reporting` for a button."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any, TypeVar

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Page, Paginator
from django.db import transaction
from django.forms import BaseForm
from django.http import HttpResponse, HttpResponseBase, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from club import journal
from club.changes import lock_club
from club.forms.editing import EditForm
from club.models import User
from club.refusals import Refusal
from club.submissions import Submission, Terms
from club.web import P, Request, View, refuse_button, refuse_form, terms_to_carry

T = TypeVar("T")
R = TypeVar("R", bound=HttpResponseBase)

get_or_post = require_http_methods(["GET", "HEAD", "POST"])


def under_lock(view: View[P]) -> View[P]:
    """Holds the club's lock through a POST, for a view that checks a record before it writes."""

    @wraps(view)
    def locked(request: Request, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponseBase:
        if request.method != "POST":
            return view(request, *args, **kwargs)
        with transaction.atomic():
            request.club = lock_club()
            return view(request, *args, **kwargs)

    return locked


def confirm_terms(request: Request, terms: Terms) -> None:
    """For a view `under_lock`. A repeated POST passes: the first may have changed the terms."""
    submission = Submission.of(request)
    if not journal.made_with(request.viewer, submission.key):
        submission.confirm(terms)


def posted(request: Request) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def submit(form: BaseForm, save: Callable[[], T]) -> T | None:
    """Returns `save()` if the form is valid. A refusal becomes an error on the form, and None."""
    try:
        return save() if form.is_valid() else None
    except Refusal as refusal:
        refuse_form(form, refusal)
        return None


def form_page(
    request: Request,
    form: BaseForm,
    save: Callable[..., R],
    template: str = "form_page.html",
    terms: Terms | None = None,
    **context: Any,
) -> R | HttpResponse:
    """Calls `save` with a valid form's fields. Otherwise, or if refused, shows the form again.

    With `terms` or an `EditForm`, the view must be `under_lock`, unless `save` compares them again.
    """

    def confirm_and_save() -> R:
        if terms is not None:
            confirm_terms(request, terms)
        return save(**values_of(form))

    if response := submit(form, confirm_and_save):
        return response
    if terms is not None:
        context["terms"] = terms_to_carry(request, form, terms)
    return render(request, template, {"form": form, **context})


@contextmanager
def reporting(request: Request, success: str = "") -> Iterator[None]:
    """Wraps a button's action. The next page shows `success`, or the refusal that it raised."""
    try:
        yield
    except Refusal as refusal:
        refuse_button(request, refusal)
    else:
        if success:
            messages.success(request, success)


def values_of(form: BaseForm) -> dict[str, Any]:
    return form.merged() if isinstance(form, EditForm) else form.cleaned_data


def fields_of(form: BaseForm) -> dict[str, Any]:
    """The cleaned data of a form that has no page of its own. Its errors become one refusal."""
    if form.is_valid():
        return form.cleaned_data
    faults = (f"{field.label}: {error}" for field in form for error in field.errors)
    raise Refusal("bad_input", " ".join([*map(str, form.non_field_errors()), *faults]))


def account_of(request: Request) -> User:
    """The signed-in user, for a view that requires one."""
    if request.viewer.user is None:
        raise PermissionDenied
    return request.viewer.user


def page_of(request: Request, rows: Any, size: int = 50) -> Page:
    return Paginator(rows, size).get_page(request.GET.get("page"))
