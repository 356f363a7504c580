from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from club.text import fold
from club.web import Request
from harchaon.hub.search import finders

LONGEST_QUERY = 100
FIRST_FEW = 5
KINDS = {
    "pages": ("Pages", finders.pages),
    "countries": ("Countries", finders.countries),
    "places": ("Places on the map", finders.hexes),
    "players": ("Players", finders.players),
    "words": ("Words in the glossary", finders.glossary),
    "guides": ("Guides", finders.guides),
    "rulings": ("Rulings", finders.rulings),
}


@require_safe
def search(request: Request) -> HttpResponse:
    """Shows the first few results of every kind, or more of the one that `kind` names."""
    query, chosen = request.GET.get("q", "").strip()[:LONGEST_QUERY], request.GET.get("kind", "")
    is_narrowed = chosen in KINDS
    kinds = {chosen: KINDS[chosen]} if is_narrowed else KINDS
    most = finders.MOST_RESULTS if is_narrowed else FIRST_FEW
    groups = [
        {"kind": kind, "title": title, "results": found[:most], "has_more": len(found) > most}
        for kind, (title, find) in kinds.items()
        if fold(query) and (found := find(request, query))
    ]
    context = {
        "query": query,
        "groups": groups,
        "is_narrowed": is_narrowed,
        "sees_map": request.viewer.sees_map(request.club),
    }
    return render(request, "hub/search.html", context)
