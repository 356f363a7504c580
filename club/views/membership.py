"""A country's members, and those who ask to be."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from club.forms.people import JoinForm, PlacementForm
from club.models import Country
from club.selectors import people
from club.services import membership
from club.services.players import may_act_for
from club.terms import terms_of
from club.views.base import confirm_terms, fields_of, reporting, under_lock
from club.web import Request, signed_in, submission_key


@require_safe
@signed_in
def members(request: Request, pk: int) -> HttpResponse:
    country = get_object_or_404(Country, pk=pk)
    playing = people.characters().filter(country=country, retired=False)
    context = {
        "country": country,
        "ranks": [people.rank_progress(request.club, character) for character in playing],
        "admits": membership.admits_to(request.viewer, pk),
        "requests": people.join_requests(request.viewer).filter(country=country),
    }
    return render(request, "club/people/members.html", context)


@require_POST
@signed_in
def ask_to_join(request: Request, pk: int) -> HttpResponse:
    character = get_object_or_404(people.characters(), pk=pk)
    with reporting(request, "You have asked to join. The people who run the country will answer."):
        country = fields_of(JoinForm(request.POST))["country"]
        membership.ask_to_join(request.viewer, character, country, key=submission_key(request))
    return redirect("club:character", pk)


@require_POST
@signed_in
@under_lock
def set_country(request: Request, pk: int) -> HttpResponse:
    character = get_object_or_404(people.characters(), pk=pk)
    old = character.country_id
    with reporting(request):
        country = fields_of(PlacementForm(request.POST))["country"]
        confirm_terms(request, terms_of(character))
        membership.set_country(request.viewer, character, country, key=submission_key(request))
        messages.success(request, f"{character} now belongs to {country or 'no country'}.")
    if old and not may_act_for(request.viewer, character.player):
        return redirect("club:members", old)
    return redirect("club:character", pk)


@require_POST
@signed_in
def answer(request: Request, country: int, pk: int) -> HttpResponse:
    accept = "accept" in request.POST
    with reporting(
        request, "The character has joined." if accept else "The request has been removed."
    ):
        membership.answer(request.viewer, pk, accept=accept, key=submission_key(request))
    if membership.admits_to(request.viewer, country):
        return redirect("club:members", country)
    return redirect("player_page")
