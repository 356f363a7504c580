"""The two shapes of view that the club's pages take: a form page, and a button."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Page, Paginator
from django.forms import BaseForm
from django.http import HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from club.models import User
from club.refusals import Refusal
from club.web import Request, refuse_button, refuse_form

get_or_post = require_http_methods(["GET", "HEAD", "POST"])


def posted(request: Request) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def form_page(
    request: Request,
    form: BaseForm,
    act: Callable[..., HttpResponse],
    template: str = "form_page.html",
    **context: Any,
) -> HttpResponse:
    """Calls `act` with a valid form's fields. Otherwise, or if refused, shows the form again."""
    if form.is_valid():
        try:
            return act(**form.cleaned_data)
        except Refusal as refusal:
            refuse_form(form, refusal)
    return render(request, template, {"form": form, **context})


@contextmanager
def reporting(request: Request, success: str = "") -> Iterator[None]:
    """Tells the next page how a button's service went."""
    try:
        yield
    except Refusal as refusal:
        refuse_button(request, refusal)
    else:
        if success:
            messages.success(request, success)


def fields_of(form: BaseForm) -> dict[str, Any]:
    """The values of a form that has no page of its own to show its faults on."""
    if form.is_valid():
        return form.cleaned_data
    faults = (f"{field.label}: {error}" for field in form for error in field.errors)
    raise Refusal("bad_input", " ".join([*map(str, form.non_field_errors()), *faults]))


def account_of(request: Request) -> User:
    """For a view that only those who are signed in can reach."""
    if request.viewer.user is None:
        raise PermissionDenied
    return request.viewer.user


def page_of(request: Request, rows: Any, size: int = 50) -> Page:
    return Paginator(rows, size).get_page(request.GET.get("page"))
