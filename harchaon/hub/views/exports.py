from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.utils.text import slugify
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from club import long_work
from club.models import Country
from club.spreadsheets import CSV_TYPE, XLSX_TYPE, to_csv, to_xlsx
from club.web import Request, attachment, map_viewers_only, officers_only, or_404, signed_in
from harchaon.hub import exports
from harchaon.moving_in.roster_export import roster_rows
from realm.selectors import season_reports, sight


@require_safe
@map_viewers_only
def index(request: Request) -> HttpResponse:
    own = [country for country in Country.objects.all() if request.viewer.sees(country.pk)]
    return render(request, "hub/exports.html", {"countries": own})


@require_safe
@signed_in
def statement(request: Request, country_id: int, kind: str) -> HttpResponse:
    if not request.viewer.sees(country_id):
        raise Http404
    country = get_object_or_404(Country, pk=country_id)
    return _download(f"Statement of {country}", kind, exports.statement(request.viewer, country_id))


@require_safe
@map_viewers_only
@long_work.download
def holdings(request: Request, kind: str) -> HttpResponse:
    return _download("Holdings", kind, exports.holdings(sight.of(request)))


@require_safe
@officers_only
@long_work.download
def attendance(request: Request, kind: str) -> HttpResponse:
    return _download("Attendance", kind, exports.attendance())


@require_safe
@never_cache
@officers_only
@long_work.download
def roster(request: Request, kind: str) -> HttpResponse:
    return _download("Roster", kind, iter(roster_rows(request.club)))


@require_safe
@officers_only
def season(request: Request, day: str, kind: str) -> HttpResponse:
    report = or_404(season_reports.on_day(request.viewer, sight.of(request), request.club, day))
    title = f"Season {day}" if report.is_settled else f"Preview of season {day}"
    return _download(title, kind, exports.season(report))


def _download(title: str, kind: str, rows: exports.Rows) -> HttpResponse:
    name = f"{slugify(title)}-{timezone.localdate()}.{kind}"
    if kind == "csv":
        return attachment(to_csv(rows), CSV_TYPE, name)
    if kind == "xlsx":
        return attachment(to_xlsx({title.split()[0]: rows}), XLSX_TYPE, name)
    raise Http404
