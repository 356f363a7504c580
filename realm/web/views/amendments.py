"""The public list of amendments, and withdrawing one that is still to come (A2)."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from club.views.base import get_or_post
from club.web import Request, officers_only
from realm.forms.amendments import AmendmentForm, WithdrawalForm
from realm.rules.amendments import wording
from realm.selectors import amendments, sight
from realm.web.views.filing import command_page, missing_record


def amendment_page(request: Request, form_class: type[AmendmentForm], **page: Any) -> HttpResponse:
    """A `command_page` that shows a review before it passes the amendment.

    The view must be `under_realm_lock`.
    """
    template = "realm/amendments/form.html"
    return command_page(request, form_class, button="", template=template, **page)


@require_safe
def index(request: Request) -> HttpResponse:
    listed = amendments.listed(sight.of(request))
    coming = [entry for entry in listed if entry.amendment.is_coming]
    sections = [
        ("Still to come", sorted(coming, key=lambda entry: entry.amendment.place_in_line)),
        ("Earlier amendments", [entry for entry in listed if not entry.amendment.is_coming]),
    ]
    context = {"sections": sections, "any_listed": bool(listed)}
    return render(request, "realm/amendments/list.html", context)


@get_or_post
@officers_only
def withdraw(request: Request, amendment_id: str) -> HttpResponse:
    realm, done = sight.of(request), reverse("realm:amendments")
    amendment = realm.amendments.get(amendment_id)
    if amendment is None:
        return missing_record(request, "that amendment", done=done)
    return command_page(
        request,
        WithdrawalForm,
        title=f"Withdraw amendment {amendment.number}",
        intro=f"{wording.summary(realm, amendment)} If you withdraw it, everyone is told.",
        button="Withdraw it",
        done=done,
        subject={"amendment": amendment.id},
    )
