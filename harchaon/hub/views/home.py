"""The home page, which answers "what needs me now?" for each role that the viewer has."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from club.front_door import selectors
from club.models import FrontPage
from club.notices.selectors import headlines
from club.viewer import Viewer
from club.web import Request, full_address, marshall_only
from harchaon.archive import upkeep
from harchaon.hosting import problems
from harchaon.hub import getting_started
from harchaon.hub.home_summary import HomeSummary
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


@require_safe
def front_page(request: Request) -> HttpResponse:
    """A visitor's home page. Everyone is shown the same, so that an officer can check it."""
    page, visitor = FrontPage.current(), Viewer(None)
    context = {
        "page": page,
        "events": selectors.public_events(request.club, page),
        "join_link": selectors.public_join_link(page),
        "own_sign_up": selectors.own_sign_up(request),
        "shows_map": visitor.sees_map(request.club) and bool(sight.visible(visitor).grid.terrain),
        "picture_address": page.picture and full_address(request, page.picture.url),
    }
    return render(request, "hub/welcome.html", context)


@require_POST
@marshall_only
def accept_key(request: Request) -> HttpResponse:
    """The Marshall's answer to a problem of the host's."""
    problems.accept_key()
    return redirect("home")
