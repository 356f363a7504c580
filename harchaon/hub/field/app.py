"""What makes the site an app that opens with no signal."""

import json
from collections.abc import Iterator
from fnmatch import fnmatch
from functools import cache

from django.contrib.staticfiles import finders
from django.http import HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from club.attendance import keeps_gate
from club.field import selectors
from club.models import Player
from club.selectors import calendar
from club.views.base import account_of
from club.web import Request, signed_in
from harchaon.hosting.static import fingerprint
from magic.selectors import casters
from realm.selectors import battles, sight

FILES = (
    *(f"css/{name}.css" for name in ("theme", "site", "club", "magic", "desk")),
    *(f"js/{name}.js" for name in ("site", "card", "check_in", "copy", "fold", "scanner")),
    *(f"js/magic/{name}.js" for name in ("tally", "pool")),
    "js/field/*",
    "js/battle/*",
    "vendor/jsqr/jsQR.js",
    "django_htmx/htmx-2.min.js",
    "fonts/*.woff2",
    "img/icon*",
    "img/arms.svg",
)
"""The static files that the kept pages use."""


@require_safe
def manifest(request: Request) -> HttpResponse:
    name = request.club.name or "Harchaon"
    icons = [
        {
            "src": static(f"img/icon-{size}.png"),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": purpose,
        }
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    app = {
        "id": "/",
        "name": name,
        "short_name": name,
        "description": "Check-in, magic points and battles, with or without a signal.",
        "start_url": "/",
        "scope": "/",
        "display": "standalone",
        "background_color": "#f7f2e7",
        "theme_color": "#2b2118",
        "icons": icons,
    }
    return JsonResponse(app, content_type="application/manifest+json")


@require_safe
def worker(request: Request) -> HttpResponse:
    """A service worker controls only URLs below its own, so this stub is served at the root."""
    kit = {
        "version": fingerprint(),
        "files": _files(),
        "offline": reverse("offline"),
        "shortcuts": {reverse("my_card"): "/card/", reverse("club:gate"): "/check-in/"},
        "signOut": reverse("club:sign_out"),
    }
    script = json.dumps(static("js/field/worker.js"))
    body = f"const KIT = {json.dumps(kit)};\nimportScripts({script});\n"
    return HttpResponse(body, content_type="text/javascript")


@cache
def _files() -> list[str]:
    names = {
        name.replace("\\", "/") for finder in finders.get_finders() for name, _ in finder.list([])
    }
    return [static(name) for name in sorted(names) if any(fnmatch(name, kept) for kept in FILES)]


@require_safe
def offline(request: Request) -> HttpResponse:
    """Stays cached after a sign-out, so it is rendered with no request or personal data."""
    return HttpResponse(render_to_string("hub/field/offline.html", {"club": request.club}))


@require_safe
@signed_in
def kit(request: Request) -> HttpResponse:
    unrecorded = selectors.own_unrecorded(account_of(request))
    return render(request, "hub/field/kit.html", {"unrecorded": unrecorded})


@require_safe
@ensure_csrf_cookie
def plan(request: Request) -> HttpResponse:
    """Who is signed in, the time, their pages to keep and their settled taps.

    It also renews the CSRF token.
    """
    return JsonResponse(
        {
            "account": selectors.account_id(request.viewer.user),
            "now": round(timezone.now().timestamp() * 1000),
            "pages": list(_pages(request)),
            "settled": selectors.settled_keys(request.viewer.user),
        }
    )


def _pages(request: Request) -> Iterator[str]:
    viewer = request.viewer
    if viewer.user is None:
        return
    for player in Player.objects.filter(user=viewer.user):
        yield reverse("club:card", args=[player.pk])
    for caster in casters(viewer).filter(player__user=viewer.user):
        yield reverse("magic:tally", args=[caster.pk])
    if not keeps_gate(viewer):
        return
    if event := calendar.next_event(request.club):
        yield reverse("club:check_in", args=[event.pk])
    for row in battles.on_docket(sight.of(request), viewer):
        if row.runs:
            yield reverse("realm:battle", args=[row.battle.at])
