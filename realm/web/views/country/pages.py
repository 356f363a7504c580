"""The list of countries, a country's own page, and what it has learned."""

from django.contrib import messages
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_GET

from club.models import Country
from club.views.base import form_page, get_or_post, posted, under_lock
from club.web import Request, signed_in, submission_key
from realm.declarations import affairs
from realm.declarations.base import filing_list
from realm.forms.country_profile import ArmsForm
from realm.selectors import sight
from realm.selectors.country import profiles
from realm.selectors.country.filer import Filer
from realm.services import arms
from realm.web.views.country.access import members_and_map_viewers, own_country, state_on_map
from realm.web.views.country.profile import profile


@require_GET
@members_and_map_viewers
def countries(request: Request) -> HttpResponse:
    seen = sight.of(request) if request.viewer.sees_map(request.club) else None
    return render(request, "realm/country/list.html", {"rows": profiles.list_countries(seen)})


@require_GET
@members_and_map_viewers
def country_page(request: Request, country_id: int) -> HttpResponseBase:
    """Its Affairs for those who run it. Everybody else gets the page that it shows the club."""
    if not request.viewer.sees(country_id):
        return profile(request, country_id)
    country, realm = get_object_or_404(Country, pk=country_id), sight.of(request)
    state, own_affairs = state_on_map(request, country), affairs.of(request, country_id)
    context: dict[str, object] = {"country": country, "state": state, "affairs": own_affairs}
    if state:
        context["profile"] = profiles.public_profile(realm, state)
        context["filing_list"] = filing_list(Filer.of(request, country_id))
    else:
        context["lapsed"] = country_id in realm.countries
    return render(request, "realm/country/page.html", context | {"tabs": True})


@require_GET
@signed_in
def reports(request: Request, country_id: int) -> HttpResponse:
    country = own_country(request, country_id)
    found = profiles.search_reports(sight.of(request), country_id)
    context = {"country": country, "reports": found, "tabs": True}
    return render(request, "realm/country/reports.html", context)


@get_or_post
@signed_in
@under_lock
def name_and_arms(request: Request, country_id: int) -> HttpResponse:
    country = own_country(request, country_id, any_officer=True)
    back = reverse("realm:country", args=[country_id])
    initial = {"name": country.name, "colour": country.colour, "emblem": country.emblem}
    form = ArmsForm(posted(request), initial=initial)
    if not request.viewer.is_officer:
        form.fields["name"].disabled = True
        form.fields["name"].help_text = "Ask the Marshall to change the name."

    def save(**chosen: str) -> HttpResponse:
        arms.redraw(request.viewer, country, key=submission_key(request), **chosen)
        messages.success(request, "The name and arms are saved.")
        return redirect(back)

    page = {"title": "Name and arms", "button": "Save", "back": back, "arms": country}
    return form_page(request, form, save, "club/new_country.html", terms=None, **page)
