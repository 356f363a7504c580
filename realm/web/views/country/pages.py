"""The list of countries, a country's own page, and what it has learned."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_GET

from club.models import Country
from club.views.base import form_page, get_or_post, posted, under_lock
from club.web import Request, map_viewers_only, signed_in, submission_key
from realm.forms.country.founding import ArmsForm
from realm.selectors import sight
from realm.selectors.country import affairs, faces, openings
from realm.services import arms
from realm.web.views.country.access import on_the_map, own_company


@require_GET
@map_viewers_only
def countries(request: Request) -> HttpResponse:
    return render(request, "realm/country/list.html", {"rows": faces.roll(sight.of(request))})


@require_GET
@map_viewers_only
def country(request: Request, country_id: int) -> HttpResponse:
    company, realm = get_object_or_404(Country, pk=country_id), sight.of(request)
    founded, business = on_the_map(request, company), affairs.of(request, country_id)
    context: dict[str, object] = {"company": company, "country": founded, "affairs": business}
    if founded:
        context["face"] = faces.face(realm, founded)
        context["openings"] = business and openings.of(realm, founded)
    else:
        context["lapsed"] = country_id in realm.countries
    return render(request, "realm/country/page.html", context | {"tabs": bool(business)})


@require_GET
@signed_in
def reports(request: Request, country_id: int) -> HttpResponse:
    company = own_company(request, country_id)
    found = faces.reports(sight.of(request), country_id)
    context = {"company": company, "reports": found, "tabs": True}
    return render(request, "realm/country/reports.html", context)


@get_or_post
@signed_in
@under_lock
def name_and_arms(request: Request, country_id: int) -> HttpResponse:
    company = own_company(request, country_id, any_officer=True)
    back = reverse("realm:country", args=[country_id])
    initial = {"name": company.name, "colour": company.colour, "emblem": company.emblem}
    form = ArmsForm(posted(request), initial=initial)
    if not request.viewer.is_officer:
        form.fields["name"].disabled = True
        form.fields["name"].help_text = "Ask the Marshall to change the name."

    def save(**chosen: str) -> HttpResponse:
        arms.redraw(request.viewer, company, key=submission_key(request), **chosen)
        messages.success(request, "The name and arms are saved.")
        return redirect(back)

    page = {"title": "Name and arms", "button": "Save", "back": back, "arms": company}
    return form_page(request, form, save, "club/new_country.html", terms=None, **page)
