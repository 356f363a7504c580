"""The context processor for the base template."""

from functools import partial
from typing import Any

from django.template.loader import render_to_string
from django.utils.functional import SimpleLazyObject

from club.navigation import Group
from club.web import Request
from harchaon.hub import menu
from harchaon.hub.guides.help_links import help_url
from realm.rules.reference import Settings
from realm.selectors import sight


def frame(request: Request) -> dict[str, Any]:
    if not hasattr(request, "viewer"):  # An error page, drawn before the middleware ran.
        return {}
    return {
        "club": request.club,
        "viewer": request.viewer,
        "menu": partial(_menu, request),
        "help_url": partial(help_url, request),
        "figures": SimpleLazyObject(partial(_figures, request)),
    }


def _figures(request: Request) -> Settings:
    return sight.of(request).settings


def _menu(request: Request) -> dict[str, Any]:
    pages = menu.pages(request)
    sections = [(g.value, [page for page in pages if page.group is g]) for g in Group]
    return {
        "bar": [p for p in pages if p.label in ("Map", "Our country", "Desk", "Sign in")],
        "sections": render_to_string("hub/menu.html", {"sections": sections}),
    }
