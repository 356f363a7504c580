"""The public page. It is the home page of anyone who is not signed in."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from club.front_door import selectors
from club.models import FrontPage
from club.viewer import Viewer
from club.web import Request, full_address
from realm.selectors import sight


@require_safe
def front_page(request: Request) -> HttpResponse:
    """Everyone is shown what a visitor sees, so that an officer can check it."""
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
