"""The context processor for the base template."""

from functools import lru_cache, partial
from typing import Any

from django.template.loader import render_to_string
from django.utils.functional import SimpleLazyObject

import club.menu
import magic.menu
import tabletop.menu
from club.navigation import Link, MenuSection
from club.web import Request
from harchaon.hub import menu
from realm.rules.reference import Settings
from realm.selectors import sight
from realm.web import menu as realm_menu

MENUS = (realm_menu, club.menu, magic.menu, tabletop.menu, menu)


def frame(request: Request) -> dict[str, Any]:
    if not hasattr(request, "viewer"):  # An error page, drawn before the middleware ran.
        return {}
    return {
        "club": request.club,
        "viewer": request.viewer,
        "menu": partial(_menu, request),
        "figures": SimpleLazyObject(partial(_figures, request)),
    }


def _figures(request: Request) -> Settings:
    return sight.of(request).settings


def _menu(request: Request) -> dict[str, Any]:
    links = tuple(link for app in MENUS for link in app.links(request))
    return {"bar": [link for link in links if link.in_bar], "sections": _sections(links)}


@lru_cache(maxsize=256)
def _sections(links: tuple[Link, ...]) -> str:
    """Rendered once for each set of links, since it is the same on every page."""
    sections = [(s.value, [link for link in links if link.section is s]) for s in MenuSection]
    return render_to_string("hub/menu.html", {"sections": sections})
