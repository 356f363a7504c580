from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from club.web import Request
from tabletop import selectors
from tabletop.rules.play.index import LOOKUPS

LATEST = 4


@require_GET
def home(request: Request) -> HttpResponse:
    context = {
        "fights": selectors.fights(request.viewer)[:LATEST],
        "characters": selectors.characters(request.viewer).order_by("-changed_at")[:LATEST],
        "lookups": LOOKUPS.values(),
    }
    return render(request, "tabletop/home.html", context)
