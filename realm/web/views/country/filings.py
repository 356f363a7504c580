"""Filing for a country: by a form, or by a button."""

from functools import partial
from typing import Any

import msgspec
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_POST

from club.models import Country
from club.views.base import get_or_post
from club.web import Request, signed_in
from realm.declarations.base import button_commands
from realm.declarations.forms import FilingForm
from realm.declarations.kinds import founding
from realm.rules.command import from_json
from realm.selectors import sight
from realm.selectors.map import drawn
from realm.web.views.country.access import own_country, state_on_map
from realm.web.views.filing import command_button, command_page

LONGEST_PAYLOAD = 10_000


def _page(
    request: Request, country: Country, form: type[FilingForm], **context: Any
) -> HttpResponse:
    context = {
        "template": "realm/country/filing.html",
        "quote_template": "realm/country/quote.html",
        **form.page_options,
        **context,
    }
    war = sight.of(request).wars.get((request.POST or request.GET).get("war", ""))
    return command_page(
        request,
        form,
        title=form.heading(sight.of(request).settings),
        button=form.button,
        done=reverse("realm:war", args=[war.id]) if war else reverse(form.done, args=[country.pk]),
        initial=request.GET.dict(),
        subject={"country": country.pk},
        country=country,
        draw_map=partial(drawn, sight.of(request)),
        **context,
    )


@get_or_post
@signed_in
def filing(request: Request, country_id: int, form: type[FilingForm]) -> HttpResponse:
    country = own_country(request, country_id)
    if form.for_officers and not request.viewer.is_officer:
        raise PermissionDenied
    if state_on_map(request, country) is None:
        return redirect("realm:country", country_id)
    return _page(request, country, form)


@get_or_post
@signed_in
def found(request: Request, country_id: int) -> HttpResponse:
    """The liaison proposes. An officer approves what was proposed, or founds directly."""
    country, officer = own_country(request, country_id, any_officer=True), request.viewer.is_officer
    return _page(
        request,
        country,
        founding.FoundForm if officer else founding.ProposalForm,
        quote_template="realm/country/faults.html",
        returnable=officer and country_id in sight.of(request).proposals,
        most=sight.of(request).settings.founding_hexes,
    )


@get_or_post
@signed_in
def return_proposal(request: Request, country_id: int) -> HttpResponse:
    country = own_country(request, country_id, any_officer=True)
    if not request.viewer.is_officer:
        raise PermissionDenied
    return _page(request, country, founding.ReturnProposalForm)


@require_POST
@signed_in
def button_press(request: Request, country_id: int, kind: str) -> HttpResponse:
    """Gives the command of an `items.button`, whose fields are in the posted JSON."""
    own_country(request, country_id)
    if kind not in button_commands():
        raise Http404
    done = request.POST.get("next", "")
    if not (done.startswith("/") and url_has_allowed_host_and_scheme(done, allowed_hosts=None)):
        done = reverse("realm:country", args=[country_id])
    try:
        details = msgspec.json.decode(request.POST.get("command", "")[:LONGEST_PAYLOAD], type=dict)
        command = from_json(kind, {**details, "country": country_id})
    except (msgspec.DecodeError, RecursionError):
        messages.error(request, "That button’s details could not be read. Please try it again.")
        return redirect(done)
    return command_button(request, command, done=done)
