"""The Realm Map: its page, a hex's panel, the same as a table, and the poster."""

from functools import lru_cache
from typing import Any

from django.http import Http404, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.utils import dateformat, timezone
from django.utils.html import format_html, format_html_join
from django.utils.safestring import mark_safe
from django.views.decorators.http import require_GET
from django.views.decorators.vary import vary_on_headers

from club import long_work
from club.text import count
from club.viewer import Viewer
from club.views.base import page_of
from club.web import Request, attachment, map_viewers_only
from realm.declarations.base import hex_options
from realm.map.drawing import legend, overlay, shading
from realm.map.drawing.features import Arms, MapFeatures
from realm.rules.grid import Hex, in_order, position
from realm.rules.hex_names import all_names
from realm.rules.state import Realm
from realm.selectors import hexes, places, sight
from realm.selectors.country.filer import Filer
from realm.selectors.map import base_map, map_features, travel_events

Context = dict[str, Any]
PAGE_SIZE = 100
LONGEST_QUERY = 100
MOST_MATCHES = 20
_SAMPLE = '<svg viewBox="-44 -38 88 76" aria-hidden="true">{}</svg>'


@require_GET
@map_viewers_only
def page(request: Request) -> HttpResponse:
    realm = sight.of(request)
    if not realm.grid.terrain:
        return render(request, "realm/map/page.html")
    features, base = map_features(realm), base_map(realm)
    context = _country_context(request, realm)
    acting, shade, shaded = context["acting"], request.GET.get("shade"), ""
    if acting and shade in ("ordinary", "swift"):
        reach = travel_events(realm, acting.id)
        events = {at: both[shade == "swift"] for at, both in reach.items()}
        context["shade"], shaded = shade, shading.travel(base.layout, events)
    if request.GET.get("at"):
        context |= _panel_context(request, realm, features, context)
    signs = [*legend.terrains(), *legend.signs(features)]
    context |= {
        "svg": overlay.map_svg(base, features, shaded),
        "around": [acting.capitol] if acting else [],
        "countries": _country_legend(realm, features, f"&country={acting.id}" if acting else ""),
        "key": format_html_join(
            "", f"<li>{_SAMPLE}{{}}</li>", ((mark_safe(sample), name) for name, sample in signs)
        ),
    }
    return render(request, "realm/map/page.html", context)


@require_GET
@vary_on_headers("HX-Request")
@map_viewers_only
def hex_panel(request: Request) -> HttpResponse:
    realm = sight.of(request)
    context = _country_context(request, realm)
    context |= _panel_context(request, realm, map_features(realm), context)
    template = "realm/map/panel.html" if request.htmx else "realm/map/hex.html"
    return render(request, template, context, status=404 if "error" in context else 200)


@require_GET
@map_viewers_only
def table(request: Request) -> HttpResponse:
    realm = sight.of(request)
    features, context = map_features(realm), _country_context(request, realm)
    acting = context["acting"]
    events = travel_events(realm, acting.id) if acting else {}
    filters = {"notable": "Hexes of note"}
    if acting:
        filters["near"] = "Land within reach"
    filters |= {str(country): f"Land of {arms.name}" for country, arms in features.arms.items()}
    filters["all"] = "Every hex"
    show = request.GET.get("show", "")
    show = show if show in filters else "notable" if features.arms else "all"
    page = page_of(request, _filtered_hexes(realm, features, show, events), PAGE_SIZE)
    rows = [(hexes.describe(realm, features, at), events.get(at)) for at in page]
    context |= {"filters": filters, "show": show, "page": page, "rows": rows}
    return render(request, "realm/map/table.html", context | {"has_map": bool(realm.grid.terrain)})


@require_GET
@map_viewers_only
def poster_choices(request: Request) -> HttpResponse:
    from club.pdf import undrawable  # It loads ReportLab, as `poster` does.

    realm = sight.visible(Viewer(None))
    if not realm.grid.terrain:
        raise Http404
    names = [request.club.name, *(country.name for country in realm.living())]
    names += [*realm.grid.regions.values(), *all_names(realm).values()]
    context = {"hexes": len(realm.grid.terrain), "names": undrawable(names)}
    return render(request, "realm/map/poster.html", context)


@require_GET
@map_viewers_only
def poster(request: Request, kind: str) -> HttpResponseBase:
    """The SVG is also a picture on pages, which could not ask again if the site were busy."""
    return (long_work.download(_poster) if kind == "pdf" else _poster)(request, kind)


def _poster(request: Request, kind: str) -> HttpResponse:
    """A poster is for display, so it shows only public facts, even to an officer."""
    # ReportLab is large, and a server that prints nothing need not load it.
    from realm.map.drawing.poster import poster_svg
    from realm.map.drawing.poster_pages import poster_pdf

    realm, today = sight.visible(Viewer(None)), timezone.localdate()
    if not realm.grid.terrain:
        raise Http404
    dated = f"As it stands on {dateformat.format(today, 'j F Y')}"
    features = map_features(realm, standalone=True)
    svg = poster_svg(realm.grid, base_map(realm), features, request.club.name, dated)
    if kind == "svg":
        return attachment(svg, "image/svg+xml", f"realm-map-{today}.svg")
    paper = request.GET.get("paper", "A2").capitalize()
    return attachment(poster_pdf(svg, paper), "application/pdf", f"realm-map-{today}.pdf")


def _country_context(request: Request, realm: Realm) -> Context:
    """The countries that the viewer may file for, and the one that is chosen."""
    viewer = request.viewer
    choices = [country for country in realm.living() if viewer.sees(country.id)]
    wanted = request.GET.get("country", str(viewer.liaison_for))
    return {
        "choices": sorted(choices, key=lambda country: country.name),
        "acting": next((country for country in choices if str(country.id) == wanted), None),
    }


def _panel_context(
    request: Request, realm: Realm, features: MapFeatures, context: Context
) -> Context:
    typed = request.GET.get("at", "").strip()[:LONGEST_QUERY]
    at = places.hex_called(realm, typed)
    if at is None:
        matches = places.meant_by(realm, typed)
        if not matches:
            advice = "Type a hex such as C5, or the name of a place or a country."
            return {"typed": typed, "error": f"“{typed}” is not on the map. {advice}"}
        if len({place.at for place in matches}) > 1:
            return {"typed": typed, "matches": matches[:MOST_MATCHES], "match_count": len(matches)}
        at = matches[0].at
    acting = context["acting"]
    options = hex_options(Filer.of(request, acting.id), at) if acting else []
    return {
        "typed": at,
        "place": hexes.describe(realm, features, at),
        "points": realm.settings.terrain_points.get(realm.grid.terrain[at]),
        "hidden": hexes.hidden_in(realm, at),
        "options": options,
        "route": next((option.route for option in options if option.route), ()),
    }


def _filtered_hexes(
    realm: Realm, features: MapFeatures, show: str, events: dict[Hex, tuple[int, int]]
) -> list[Hex]:
    match show:
        case "notable":
            return in_order(hexes.noteworthy(features))
        case "near":
            return sorted(events, key=lambda at: (events[at], position(at)))
        case "all":
            return in_order(realm.grid.terrain)
    return in_order(holding.at for holding in realm.land_of(int(show)))


def _country_legend(realm: Realm, features: MapFeatures, query: str) -> str:
    land = features.land()
    entries = (
        _legend_entry(arms, realm.countries[country].capitol, len(land.get(country, ())), query)
        for country, arms in sorted(features.arms.items(), key=lambda entry: entry[1].name)
    )
    return mark_safe("".join(entries))


@lru_cache(maxsize=1024)
def _legend_entry(arms: Arms, capitol: Hex, hexes_held: int, query: str) -> str:
    return format_html(
        f'<li><a href="?at={{}}{{}}">{_SAMPLE}{{}} <small>{{}}</small></a></li>',
        capitol,
        query,
        mark_safe(legend.territory(arms)),
        arms.name,
        count(hexes_held, "hex", "hexes"),
    )
