"""The Rules page: the newcomer's guide, the rulings and the figures that this club plays by."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from club.text import has_words
from club.web import Request, or_404
from realm.casebook import reading
from realm.casebook.figure_words import catalogue_of, figure_words
from realm.map.drawing import guide
from realm.models import ClubRuling, Rulebook
from realm.rules.catalogue import RULEBOOK_ASSETS
from realm.selectors import figures, sight
from realm.web.views.rules.examples import cases_by_ruling

LONGEST_QUERY = 100


@require_safe
def rules(request: Request) -> HttpResponse:
    realm, query = sight.of(request), request.GET.get("q", "").strip()[:LONGEST_QUERY]
    words = figure_words(realm, request.club)
    chapters, own = reading.chapters(words), ClubRuling.objects.all()
    context = {"query": query, "with_examples": cases_by_ruling().keys()}
    if query:
        in_force = own.filter(withdrawn_at=None)
        found = {
            "chapters": reading.search(chapters, query),
            "club_rulings": [r for r in in_force if has_words(query, (r.title, r.text))],
        }
        return render(request, "realm/rules/search.html", context | found)
    whole = {
        "words": words,
        "chapters": chapters,
        "club_rulings": own,
        "rulebook": Rulebook.current(),
        "route_points": guide.route_points(realm.settings),
        "route_events": guide.route_events(realm.settings),
        "figure_groups": figures.listed(realm.settings, request.viewer),
        "catalogue": (catalogue := catalogue_of(realm)),
        "assets": [(asset, asset not in RULEBOOK_ASSETS) for asset in catalogue.values()],
    }
    return render(request, "realm/rules/rules.html", context | whole)


@require_safe
def drawing(request: Request, name: str) -> HttpResponse:
    draw = or_404(guide.DRAWINGS.get(name))
    return HttpResponse(draw(figures.current()), content_type="image/svg+xml")
