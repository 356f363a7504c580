"""The page that shows a country to the club, and the form that edits it."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_GET

from club import pictures
from club.models import Country
from club.views.base import form_page, get_or_post, posted, under_lock
from club.web import Request, signed_in, submission_key
from realm.forms.country_profile import BANNER_SIDE, CountryProfileForm
from realm.selectors import sight
from realm.selectors.country import showcase
from realm.services import country_profiles
from realm.web.views.country.access import members_and_map_viewers, own_country, state_on_map


@require_GET
@members_and_map_viewers
def profile(request: Request, country_id: int) -> HttpResponse:
    country = get_object_or_404(Country.objects.select_related("leader"), pk=country_id)
    viewer, club = request.viewer, request.club
    context: dict[str, object] = {
        "country": country,
        "leader": showcase.leader_of(country),
        "members": showcase.members_of(club, country),
        "may_edit": country_profiles.may_edit(viewer, country),
        "sees_affairs": viewer.sees(country_id),
    }
    if viewer.sees_map(club):
        campaign = showcase.campaign_of(viewer, club, sight.of(request), country)
        context |= {"campaign": campaign, "shows_lands": campaign.state is not None}
    elif country_id in viewer.countries:
        context["shows_lands"] = state_on_map(request, country) is not None
    return render(request, "realm/country/profile.html", context)


@get_or_post
@signed_in
def edit_profile(request: Request, country_id: int) -> HttpResponseBase:
    if banner := request.FILES.get("banner"):
        own_country(request, country_id, any_officer=True)
        pictures.encode_ahead(banner, BANNER_SIDE)
    return _edit_profile(request, country_id)


@under_lock
def _edit_profile(request: Request, country_id: int) -> HttpResponse:
    country = own_country(request, country_id, any_officer=True)
    back = reverse("realm:country_profile", args=[country_id])
    is_own = request.viewer.liaison_for == country_id
    form = CountryProfileForm(posted(request), request.FILES or None, country, is_own=is_own)

    def save(**fields: Any) -> HttpResponse:
        country_profiles.edit(request.viewer, country, key=submission_key(request), **fields)
        messages.success(request, "The page is saved.")
        return redirect(back)

    page = {"title": f"The page of {country}", "button": "Save", "back": back, "country": country}
    return form_page(request, form, save, "realm/country/edit_profile.html", terms=None, **page)
