from collections.abc import Callable

from django.http import HttpResponse
from django.utils import timezone

from club.models import Club
from club.viewer import Viewer
from club.web import Request


class ClubMiddleware:
    """Gives each request its club and viewer, and runs it in the club's time zone."""

    def __init__(self, get_response: Callable[[Request], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: Request) -> HttpResponse:
        request.club = Club.current()
        request.viewer = Viewer(request.user)
        with timezone.override(request.club.zone):
            return self.get_response(request)
