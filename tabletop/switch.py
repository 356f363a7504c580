"""`Club.tabletop`: when it is off, the app's routes answer as if they did not exist."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

from django.http import Http404, HttpResponseBase
from django.urls import URLPattern

from club.web import Request

Routes = TypeVar("Routes", bound=list[Any])


def switchable(routes: Routes) -> Routes:
    for route in routes:
        if isinstance(route, URLPattern):
            route.callback = _only_when_on(route.callback)
    return routes


def _only_when_on(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    @wraps(view)
    def guarded(request: Request, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not request.club.tabletop:
            raise Http404
        return view(request, *args, **kwargs)

    return guarded
