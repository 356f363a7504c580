"""A country's statement, forecast, certificates and upkeep."""

from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_GET

from club.views.base import page_of
from club.web import Request, signed_in
from realm.map.drawing.balance import balance_chart
from realm.rules import money, seasons
from realm.selectors import sight, statement
from realm.selectors.country import results, under_way, upkeep
from realm.web.views.country.access import on_the_map, own_company

LINES_A_PAGE = 30


@require_GET
@signed_in
def coffers(request: Request, country_id: int) -> HttpResponse:
    company, realm = own_company(request, country_id), sight.of(request)
    lines, country = statement.Statement(request.viewer, country_id), on_the_map(request, company)
    balances = lines.balances()
    context: dict[str, object] = {
        "company": company,
        "country": country,
        "tabs": True,
        "page": page_of(request, lines, LINES_A_PAGE),
        "chart": balances and balance_chart(balances, timezone.now()),
    }
    if country:
        requests = under_way.coin_requests(realm, country, officer=request.viewer.is_officer)
        context |= {
            "may_send": money.may_send(country),
            "coin_requests": results.allowed(realm, requests),
            "forecast": seasons.reckon(realm, country),
            "season": realm.clock.next_season,
            "trapped": realm.trapped(country_id),
        }
    return render(request, "realm/country/coffers.html", context)


@require_GET
@signed_in
def certificate(request: Request, country_id: int, number: str) -> HttpResponse:
    company = own_company(request, country_id)
    found = statement.certificate(request.viewer, country_id, number)
    if found is None:
        raise Http404
    context = {"company": company, "certificate": found}
    return render(request, "realm/country/certificate.html", context)


@require_GET
@signed_in
def upkeep_order(request: Request, country_id: int) -> HttpResponse:
    company = own_company(request, country_id)
    country = on_the_map(request, company)
    if country is None:
        return redirect("realm:country", country_id)
    items = list(upkeep.of(sight.of(request), country))
    context = {"company": company, "items": items, "tabs": True}
    return render(request, "realm/country/upkeep.html", context)
