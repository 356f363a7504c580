"""The officers' table of coffers, and the reports of seasons."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from club.web import Request, officers_only, or_404
from realm.selectors import season_reports, sight


@require_safe
@officers_only
def overview(request: Request) -> HttpResponse:
    viewer, seen = request.viewer, sight.of(request)
    finances = season_reports.finances(viewer, seen)
    context = {
        "finances": finances,
        "is_partial": len(finances) < len(seen.living()),
        "report": season_reports.coming(viewer, seen, request.club),
        "settled": season_reports.settled_days(),
    }
    return render(request, "realm/seasons/overview.html", context)


@require_safe
@officers_only
def report(request: Request, day: str) -> HttpResponse:
    found = or_404(season_reports.on_day(request.viewer, sight.of(request), request.club, day))
    return render(request, "realm/seasons/report.html", {"report": found})
