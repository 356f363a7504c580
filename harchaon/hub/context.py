"""The context processor for the base template."""

from functools import partial
from typing import Any

from django.utils.functional import SimpleLazyObject

from club.web import Request
from harchaon.hub import bar
from harchaon.hub.guides.help_links import help_url
from realm.selectors import sight


def frame(request: Request) -> dict[str, Any]:
    if not hasattr(request, "viewer"):  # An error page, drawn before the middleware ran.
        return {}
    return {
        "club": request.club,
        "viewer": request.viewer,
        "bar": partial(bar.draw, request),
        "help_url": partial(help_url, request),
        "figures": SimpleLazyObject(lambda: sight.of(request).settings),
    }
