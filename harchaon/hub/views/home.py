"""The home page, which answers "what needs me now?" for each role that the viewer has."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from club.models import SignUp
from club.notices.selectors import newest
from club.selectors.people import join_requests
from club.web import Request
from harchaon.hub.player_summary import own_summary
from harchaon.hub.views.front_page import front_page
from realm.declarations import affairs
from realm.selectors import battles, sight, todo
from realm.selectors.desk import Desk


@require_safe
def home(request: Request) -> HttpResponse:
    viewer, club = request.viewer, request.club
    if viewer.user is None:
        return front_page(request)
    context: dict[str, Any] = {"news": newest(viewer, club)}
    if viewer.is_officer:
        realm = sight.of(request)
        context["needs"] = todo.for_officer(Desk(realm, viewer, club))
        context["sign_ups"] = SignUp.objects.count()
        context["is_new"] = not realm.countries
    if viewer.is_officer or viewer.is_referee:
        context["rows"] = battles.to_referee(sight.of(request), viewer)
    if viewer.liaison_for is not None:
        context["affairs"] = affairs.of(request, viewer.liaison_for)
        context["joining"] = join_requests(viewer).filter(country=viewer.liaison_for).count()
    elif not viewer.is_officer or viewer.countries:
        context["player_summary"] = own_summary(club, viewer.user)
    return render(request, "hub/home.html", context)
