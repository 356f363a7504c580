"""The map's history, each event's chronicle, and the standings."""

from typing import Any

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
    first, last = past_events.first_turn(), sight.of(request).clock.closed
    if turn is None and first > last:
        return render(request, "realm/history/history.html")
    turn = last if turn is None else turn
    context = _event(request, min(last + 1, turn)) if turn else _moved_in()
    context |= {"turn": turn, "first": first, "last": last}
    return render(request, f"realm/history/{'frame' if request.htmx else 'history'}.html", context)


def _moved_in() -> dict[str, Any]:
    then = past_events.map_moved_in()
    if then is None:
        raise Http404
    return {"svg": drawn(then)}


def _event(request: Request, turn: Turn) -> dict[str, Any]:
    held = get_object_or_404(past_events.closed_events(), turn=turn)
    rewrites = {entry.uid: entry for entry in past_events.corrections_of(held.turn)}
    before = rewrites.get(request.GET.get("before", ""))
    then = past_events.map_after(held.turn, before)
    if then is None:
        raise Http404
    current, replaced = past_events.chronicle(held.turn)
    return {
        "held": held,
        "svg": drawn(then) if then.grid.terrain else "",
        "told": current,
        "records": battle_records.past(request.viewer, request.club, turn=held.turn),
        "replaced": replaced,
        "rewrites": rewrites.values(),
        "before": before,
    }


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
