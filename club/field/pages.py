"""For the views of pages that work with no signal."""

from functools import wraps

from django.http import HttpResponseBase

from club.models import Tap
from club.web import P, Request, View

ATTEMPTS = 3


def rerender_if_tap_arrives(view: View[P]) -> View[P]:
    """Renders the page again if one of the viewer's taps arrives during rendering.

    A page lists the taps that it includes, so that the device adds only the others. A tap that
    arrived between two of the page's queries would be listed, but its effect would be missing.
    """

    @wraps(view)
    def render_page(request: Request, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponseBase:
        user = request.viewer.user
        if user is None or request.method != "GET":
            return view(request, *args, **kwargs)
        taps = Tap.objects.filter(sender=user)
        after = taps.count()
        for _ in range(ATTEMPTS):
            before, response, after = after, view(request, *args, **kwargs), taps.count()
            if before == after:
                break
        return response

    return render_page
