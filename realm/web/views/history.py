"""The map's history, each event's gazette, and the standings."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import conditional_page, require_safe

from club.web import Request, attachment, map_viewers_only, or_404
from realm.rules.records import Turn
from realm.selectors import battle_records, past_events, sight
from realm.selectors.gazette.issue import Gazette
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
    context = _event(request, turn) if turn else {"svg": drawn(or_404(past_events.map_moved_in()))}
    context |= {"turn": turn, "first": first, "last": last}
    return render(request, f"realm/history/{'frame' if request.htmx else 'history'}.html", context)


def _gazette(request: Request, turn: Turn) -> Gazette:
    is_closed = turn <= sight.of(request).clock.closed
    return or_404(Gazette.of(request.club, turn) if is_closed else None)


def _event(request: Request, turn: Turn) -> dict[str, Any]:
    gazette = _gazette(request, turn)
    page = gazette.page
    rewrites = {entry.uid: entry for entry in past_events.corrections_of(turn)}
    before = rewrites.get(request.GET.get("before", ""))
    if before and (then := past_events.map_after(turn, before)):
        drawing: dict[str, Any] = {"svg": drawn(then) if then.grid.terrain else ""}
    else:
        drawing = {"marked": marked, "svg": marked.svg} if (marked := gazette.map) else {}
    told = {battle.path for battle in page.battles}
    records = battle_records.past(request.viewer, request.club, turn=turn)
    return drawing | {
        "page": page,
        "leaders": [(row, gazette.countries[row.country]) for row in page.leaders],
        "records": [record for record in records if record.get_absolute_url() not in told],
        "replaced": past_events.chronicle(turn)[1],
        "rewrites": rewrites.values(),
        "before": before,
    }


@require_safe
@map_viewers_only
@conditional_page
def gazette_picture(request: Request, turn: Turn) -> HttpResponse:
    """A download, since a picture that is opened would fill an installed app with no way back."""
    gazette = _gazette(request, turn)
    return attachment(gazette.picture(), "image/png", gazette.file_name)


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
