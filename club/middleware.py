from collections.abc import Callable

from django.conf import settings
from django.contrib.auth.middleware import get_user
from django.http import HttpResponse
from django.utils import timezone

from club import unsent
from club.models import Club
from club.submissions import TermsChanged
from club.viewer import Viewer
from club.web import Request, send_again


class ClubMiddleware:
    """Gives each request its club and viewer, and runs it in the club's time zone.

    It also answers for every view when a sign-in has run out, or a button's terms have changed.
    """

    def __init__(self, get_response: Callable[[Request], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: Request) -> HttpResponse:
        request.club = Club.current()
        request.viewer = Viewer(get_user(request))  # Not the lazy one, which is slower to read.
        if request.session.is_empty():
            # Or Django deletes the cookie, which a sign-in may have replaced since this was sent.
            request.COOKIES.pop(settings.SESSION_COOKIE_NAME, None)
        with timezone.override(request.club.zone):
            response = self.get_response(request)
            if unsent.would_be_lost(request, response):
                return unsent.ask_to_sign_in(request)
            return response

    def process_exception(self, request: Request, error: Exception) -> HttpResponse | None:
        """Shows changed terms on a page of their own, since a button has no form for them."""
        if not isinstance(error, TermsChanged):
            return None
        return send_again(
            request, title="This has changed", refusal=error, terms=error.terms, button="Confirm"
        )
