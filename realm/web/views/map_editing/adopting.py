"""The last step of generating, importing and painting alike."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django_htmx.http import HttpResponseClientRedirect

from club import journal
from club.refusals import Refusal
from club.submissions import Submission, Terms, TermsChanged
from club.web import Request, refuse_form, terms_to_carry
from realm.rules.grid import Grid
from realm.selectors import sight, terms
from realm.services.map_changes import adopt
from realm.web.views.map_editing.forms import AdoptForm


def go_to(request: Request, url: str) -> HttpResponse:
    return HttpResponseClientRedirect(url) if request.htmx else redirect(url)


def replaced_map(request: Request, form: AdoptForm) -> Terms:
    """The terms of a form that replaces the whole map."""
    return terms_to_carry(request, form, terms.of_map(sight.of(request)))


def adopted(
    request: Request, form: AdoptForm, grid: Callable[[], Grid], *, whole: bool = True
) -> HttpResponse | None:
    """Makes it the Realm Map and leads on, or leaves the reason why not on the form.

    A `whole` new map replaces only the map that was in use when its page was drawn.
    """
    if not form.is_valid():
        return None
    sent, approval = Submission.of(request), form.cleaned_data.get("approval", "")
    try:
        shown = sent.shown if whole else None
        adopt(grid(), request.viewer, approval=approval, key=sent.key, shown=shown)
    except TermsChanged as stale:
        if not journal.made_with(request.viewer, sent.key):
            form.told = stale.terms
            refuse_form(form, stale)
            return None
    except Refusal as refusal:
        refuse_form(form, refusal)
        return None
    messages.success(request, "The Realm Map is saved.")
    return go_to(request, reverse("realm:map_source"))
