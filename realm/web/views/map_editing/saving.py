"""Saving a generated, imported or painted map as the Realm Map."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import reverse
from django_htmx.http import HttpResponseClientRedirect

from club import journal
from club.submissions import Submission, Terms, TermsChanged, details_digest
from club.views.base import submit
from club.views.warnings import AGREED, NotAgreed, require_agreement
from club.web import Request, terms_to_carry
from realm.forms.map_editing import SaveMapForm
from realm.rules.grid import Grid
from realm.selectors import map_effects, sight, terms
from realm.services.map_changes import adopt
from realm.storage import store


def htmx_redirect(request: Request, url: str) -> HttpResponse:
    return HttpResponseClientRedirect(url) if request.htmx else redirect(url)


def whole_map_terms(request: Request, form: SaveMapForm) -> Terms:
    """The terms of a form that replaces the whole map."""
    return terms_to_carry(request, form, terms.of_map(sight.of(request)))


def submit_map(
    request: Request, form: SaveMapForm, grid: Callable[[], Grid], *, whole: bool = True
) -> HttpResponse | None:
    """Saves the grid as the Realm Map and redirects. A refusal becomes an error on the form.

    A `whole` new map may replace only the map that was in use when its page was loaded.
    A map that affects a journey is saved only once the officer has agreed to the warnings.
    """

    def save() -> HttpResponse:
        submission, approval = Submission.of(request), form.cleaned_data.get("approval", "")
        shown = submission.shown if whole else None
        try:
            new = grid()
            with store.locked() as before:
                seen = sight.visible(request.viewer, before)
                adopt(new, request.viewer, approval=approval, key=submission.key, shown=shown)
                require_agreement(request, map_effects.warnings(seen, new))
        except TermsChanged as stale:
            if not journal.made_with(request.viewer, submission.key):
                form.reported_terms = stale.terms
                raise
        messages.success(request, "The Realm Map is saved.")
        return htmx_redirect(request, reverse("realm:map_source"))

    try:
        return submit(form, save)
    except NotAgreed as asked:
        question = {
            "warnings": asked.warnings,
            "name": AGREED,
            "digest": details_digest(asked.warnings),
        }
        form.add_error(None, render_to_string("realm/mapping/warnings.html", question))
        return None
