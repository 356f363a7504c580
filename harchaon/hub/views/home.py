"""The home page, which answers "what needs me now?" for each role that the viewer has."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from club.notices.selectors import headlines
from club.web import Request
from harchaon.archive import upkeep
from harchaon.hosting import problems
from harchaon.hub import getting_started
from harchaon.hub.home_summary import HomeSummary
from harchaon.hub.views.front_page import front_page
from realm.declarations import affairs
from realm.selectors import battles, sight, todo
from realm.selectors.desk import Desk
from realm.storage import store


@require_safe
def home(request: Request) -> HttpResponse:
    viewer, club = request.viewer, request.club
    if viewer.user is None:
        return front_page(request)
    whole = store.load()
    realm = sight.of(request, whole)
    me = HomeSummary(viewer, club, realm, whole)
    news = headlines(viewer, club, [country.name for country in me.countries])
    context: dict[str, Any] = {
        "me": me,
        "sees_map": viewer.sees_map(club),
        "stories": news.stories,
        **news.counts,
    }
    if viewer.is_officer:
        context["needs"] = todo.for_officer(Desk(realm, viewer, club))
        context["first_steps"] = getting_started.steps(request)
    if viewer.is_marshall:
        context["problems"] = problems.current()
        context["needs_download"] = upkeep.needs_download()
    if viewer.is_officer or viewer.is_referee:
        context["rows"] = battles.to_referee(realm, viewer)
    if viewer.liaison_for is not None:
        context["affairs"] = affairs.of(request, viewer.liaison_for)
    return render(request, "hub/home.html", context)
