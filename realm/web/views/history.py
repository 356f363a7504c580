"""The map's history, each event's chronicle, and the standings."""

from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from club.web import Request, map_viewers_only
from realm.rules.records import Turn
from realm.selectors import battle_records, past_events, sight
from realm.selectors.map import drawn

CHART_WIDTH, CHART_HEIGHT = 600, 240


@require_safe
@map_viewers_only
def history(request: Request, turn: Turn | None = None) -> HttpResponse:
    """The slider sends htmx's header, and gets only the frame."""
    last = sight.of(request).clock.closed
    if turn is None and not last:
        return render(request, "realm/history/history.html")
    held = get_object_or_404(
        past_events.closed_events(), turn=min(last + 1, last if turn is None else turn)
    )
    rewrites = {entry.uid: entry for entry in past_events.corrections_of(held.turn)}
    before = rewrites.get(request.GET.get("before", ""))
    then = past_events.map_after(held.turn, before)
    if then is None:
        raise Http404
    current, replaced = past_events.chronicle(held.turn)
    context = {
        "held": held,
        "last": last,
        "svg": drawn(then) if then.grid.terrain else "",
        "told": current,
        "records": battle_records.past(request.viewer, request.club, turn=held.turn),
        "replaced": replaced,
        "rewrites": rewrites.values(),
        "before": before,
    }
    return render(request, f"realm/history/{'frame' if request.htmx else 'history'}.html", context)


@require_safe
@map_viewers_only
def standings(request: Request) -> HttpResponse:
    rows = past_events.standings(sight.of(request))
    counts = [hexes for row in rows for hexes in row.past]
    # Countries start level, so a scale from nought would draw them as one line.
    bottom = min(counts, default=0)
    top = max([*counts, bottom + 1])
    events = len(rows[0].past) if rows else 0

    def line(past: list[int]) -> str:
        across = CHART_WIDTH / (events - 1)
        return " ".join(
            f"{n * across:.0f},{CHART_HEIGHT * (top - hexes) / (top - bottom):.0f}"
            for n, hexes in enumerate(past)
        )

    lines = [(row.country, line(row.past)) for row in rows] if events > 1 else []
    context = {"rows": rows, "lines": lines, "top": top, "bottom": bottom, "events": events}
    return render(request, "realm/history/standings.html", context)
