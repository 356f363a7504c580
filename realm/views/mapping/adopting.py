"""The last step of generating, importing and painting alike."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django_htmx.http import HttpResponseClientRedirect

from club.refusals import Refusal
from club.web import Request, refuse_form, submission_key
from realm.mapping.versions import adopt
from realm.rules.grid import Grid
from realm.views.mapping.forms import AdoptForm


def go_to(request: Request, url: str) -> HttpResponse:
    return HttpResponseClientRedirect(url) if request.htmx else redirect(url)


def adopted(request: Request, form: AdoptForm, grid: Callable[[], Grid]) -> HttpResponse | None:
    """Makes it the Realm Map and leads on, or leaves the reason why not on the form."""
    if not form.is_valid():
        return None
    approval = form.cleaned_data.get("approval", "")
    try:
        adopt(grid(), request.viewer, approval=approval, key=submission_key(request))
    except Refusal as refusal:
        refuse_form(form, refusal)
        return None
    messages.success(request, "The Realm Map is saved.")
    return go_to(request, reverse("realm:map_source"))
