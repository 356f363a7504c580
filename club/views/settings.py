"""The club's settings and classes, and new countries."""

from typing import Any

from django.contrib import messages
from django.forms import model_to_dict
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from club.forms.accounts import NewCountryForm
from club.forms.settings import ClassForm, ClubSettingsForm, NewClassForm
from club.models import CharacterClass, Country
from club.services import settings as services
from club.terms import terms_of
from club.views.base import confirm_terms, form_page, get_or_post, posted, reporting, under_lock
from club.views.roles import show_link
from club.web import Request, officers_only, submission_key


@get_or_post
@officers_only
@under_lock
def settings(request: Request) -> HttpResponse:
    club = request.club

    def save(**values: Any) -> HttpResponse:
        services.change_settings(request.viewer, key=submission_key(request), **values)
        messages.success(request, "The settings are saved.")
        return redirect("club:settings")

    return form_page(
        request,
        ClubSettingsForm(posted(request), initial=model_to_dict(club)),
        save,
        "club/settings.html",
        title="Club settings",
        button="Save",
        ranks=[(rank, club.credits_for(rank)) for rank in range(2, 9)],
        classes=CharacterClass.objects.all(),
    )


@get_or_post
@officers_only
@under_lock
def character_class(request: Request, pk: int | None = None) -> HttpResponse:
    calling = None if pk is None else get_object_or_404(CharacterClass, pk=pk)
    data = posted(request)
    form = ClassForm(data, initial=model_to_dict(calling)) if calling else NewClassForm(data)

    def save(name: str, casts: bool) -> HttpResponse:
        key = submission_key(request)
        services.save_class(request.viewer, calling, name=name, casts=casts, key=key)
        messages.success(request, f"The class {name} is saved.")
        return redirect("club:settings")

    return form_page(
        request,
        form,
        save,
        "club/class.html",
        title=f"The class {calling}" if calling else "Add a class",
        button="Save",
        back=reverse("club:settings"),
        calling=calling,
    )


@require_POST
@officers_only
@under_lock
def remove_class(request: Request, pk: int) -> HttpResponse:
    with reporting(request, "The class is removed."):
        if calling := CharacterClass.objects.filter(pk=pk).first():
            confirm_terms(request, terms_of(calling))
            services.remove_class(request.viewer, calling, key=submission_key(request))
    return redirect("club:settings")


@get_or_post
@never_cache
@officers_only
def new_country(request: Request) -> HttpResponse:
    def save(**values: Any) -> HttpResponse:
        key = submission_key(request)
        country, issued = services.create_country(request.viewer, key=key, **values)
        if issued:
            return show_link(request, issued, country=country)
        messages.success(request, f"{country} is created. Its liaison can now choose its land.")
        return redirect("club:members", country.pk)

    arms = Country.with_fresh_arms("")
    return form_page(
        request,
        NewCountryForm(posted(request), initial={"colour": arms.colour, "emblem": arms.emblem}),
        save,
        "club/new_country.html",
        title="Create a country",
        intro="Its liaison then picks its hexes on the map, for the Marshall to approve.",
        button="Create it",
        arms=arms,
    )
