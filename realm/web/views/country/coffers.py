"""A country's statement, forecast, certificates and upkeep."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.views.decorators.http import require_GET

from club.views.base import page_of
from club.web import Request, or_404, signed_in
from realm.declarations.kinds import upkeep
from realm.map.drawing.balance import balance_chart
from realm.rules import money
from realm.rules.records import CoinRequest
from realm.selectors import sight, statement, under_way
from realm.selectors.country.filer import Filer
from realm.selectors.replay import history
from realm.web.views.country.access import own_country, state_on_map

LINES_A_PAGE = 30


@require_GET
@signed_in
def coffers(request: Request, country_id: int) -> HttpResponse:
    country, realm = own_country(request, country_id), sight.of(request)
    lines, state = statement.Statement(request.viewer, country_id), state_on_map(request, country)
    balances = lines.balances()
    context: dict[str, object] = {
        "country": country,
        "state": state,
        "tabs": True,
        "page": page_of(request, lines, LINES_A_PAGE),
        "chart": balances and balance_chart(balances, timezone.now()),
    }
    if state:
        filer = Filer.of(request, country_id)
        context |= {
            "may_send": money.may_send(realm, state),
            "coin_requests": under_way.items(filer, only=CoinRequest),
            "forecast": filer.prospects.season,
            "change_first": filer.prospects.season.before - state.coffers,
            "season": realm.clock.next_season,
            "trapped": realm.trapped(country_id),
        }
    return render(request, "realm/country/coffers.html", context)


@require_GET
@signed_in
def certificate(request: Request, country_id: int, number: str) -> HttpResponse:
    country = own_country(request, country_id)
    transfer = or_404(statement.certificate(request.viewer, country_id, number))
    void = not history.still_stands(transfer.entry)  # A correction has undone it.
    context = {"country": country, "transfer": transfer, "void": void}
    return render(request, "realm/country/certificate.html", context)


@require_GET
@signed_in
def upkeep_order(request: Request, country_id: int) -> HttpResponse:
    country = own_country(request, country_id)
    state = state_on_map(request, country)
    if state is None:
        return redirect("realm:country", country_id)
    items = list(upkeep.in_paying_order(Filer.of(request, country_id)))
    context = {"country": country, "items": items, "tabs": True}
    return render(request, "realm/country/upkeep.html", context)
