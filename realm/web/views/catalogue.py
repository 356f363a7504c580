"""The catalogue of assets (B9), the land settings, and prizes (B8)."""

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from club.views.base import get_or_post
from club.web import Request, map_viewers_only, officers_only, or_404
from realm.forms.catalogue import AssetForm
from realm.forms.rewards import AwardForm
from realm.forms.settings import SettingsForm
from realm.rules import prizes
from realm.rules.catalogue import RULEBOOK_ASSETS
from realm.rules.reference import AssetKind
from realm.selectors import sight
from realm.web.views.amendments import amendment_page
from realm.web.views.filing import command_page, under_realm_lock


@require_safe
@map_viewers_only
def catalogue(request: Request) -> HttpResponse:
    known = sight.of(request).assets
    rows = [
        (asset, known.get(asset.upgrades_from or ""), asset not in RULEBOOK_ASSETS)
        for asset in sorted(known.values(), key=lambda asset: asset.cost)
    ]
    kinds = [(kind, [row for row in rows if row[0].kind is kind]) for kind in AssetKind]
    return render(request, "realm/catalogue/assets.html", {"kinds": kinds})


@get_or_post
@officers_only
@under_realm_lock
def new_asset(request: Request, kind: str) -> HttpResponse:
    if kind not in list(AssetKind):
        raise Http404
    return amendment_page(
        request,
        AssetForm,
        title=f"A new {kind}",
        intro="A new asset is a change of the rules, so it needs the club’s approval.",
        done=reverse("realm:catalogue"),
        form_options={"kind": AssetKind(kind), "old": None},
    )


@get_or_post
@officers_only
@under_realm_lock
def change_asset(request: Request, key: str) -> HttpResponse:
    asset = or_404(sight.of(request).assets.get(key))
    return amendment_page(
        request,
        AssetForm,
        title=f"Change the {asset.name}",
        intro="A change is an amendment, and everyone is told. Work under way keeps its terms.",
        done=reverse("realm:catalogue"),
        form_options={"kind": asset.kind, "old": asset},
    )


@get_or_post
@officers_only
@under_realm_lock
def settings(request: Request) -> HttpResponse:
    return amendment_page(
        request,
        SettingsForm,
        title="Land settings",
        intro="A change is an amendment. You see what it does before it is passed and announced.",
        done=reverse("realm:amendments"),
    )


@get_or_post
@officers_only
def award_prize(request: Request) -> HttpResponse:
    realm = sight.of(request)
    waiting = [
        (realm.name(prize.country), prizes.describe(realm, prize.reward), prize.source)
        for prize in realm.prizes.values()
    ]
    return command_page(
        request,
        AwardForm,
        title="Award a prize",
        intro="It earns nothing until the winner’s liaison places it.",
        button="Award the prize",
        done=request.path,
        template="realm/catalogue/prizes.html",
        back=None,
        waiting=sorted(waiting),
    )
