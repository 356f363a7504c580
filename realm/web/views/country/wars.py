"""The list of wars, and each war's page."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from club.models import Country
from club.views.base import page_of
from club.web import Request, map_viewers_only, or_404
from realm.declarations.base import war_orders
from realm.rules.records import WarStage
from realm.rules.war import machine
from realm.selectors import battle_records, sight
from realm.selectors.country import wars
from realm.selectors.country.filer import Filer
from realm.selectors.country.items import ActionItem


@require_GET
@map_viewers_only
def war_list(request: Request) -> HttpResponse:
    realm = sight.of(request)
    locks = wars.LockTimes.of(realm, request.club)
    ordered = sorted(realm.wars.values(), key=lambda w: (w.stage is WarStage.ENDED, -w.seniority))
    page = page_of(request, ordered)
    lists: dict[str, list[ActionItem]] = {}
    for war in page:
        item = ActionItem(wars.title(realm, war), wars.position(locks, war), [wars.page(war)])
        lists.setdefault("Over" if war.stage is WarStage.ENDED else "Under way", []).append(item)
    return render(request, "realm/wars/list.html", {"lists": lists, "page": page})


@require_GET
@map_viewers_only
def war_page(request: Request, war_id: str) -> HttpResponse:
    realm = sight.of(request)
    war = or_404(realm.wars.get(war_id))
    countries = Country.objects.in_bulk([war.attacker, war.defender])
    sides = [countries[war.attacker], countries[war.defender]]
    live = war.stage is not WarStage.ENDED
    context = {
        "war": war,
        "title": wars.title(realm, war),
        "attacker": sides[0],
        "defender": sides[1],
        "live": live,
        "stage": machine.NAMES[war.stage],
        "position": wars.position(wars.LockTimes.of(realm, request.club), war),
        "stages": wars.stages(war),
        "story": wars.story(war),
        "records": battle_records.past(request.viewer, request.club, war=war.id),
        "prices": realm.settings,
        "orders": [
            (side, war_orders(Filer.of(request, side.pk), war))
            for side in sides
            if live and request.viewer.sees(side.pk)
        ],
    }
    return render(request, "realm/wars/war.html", context)
