from typing import Any

from django.http import HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_GET, require_POST

from club.refusals import Refusal
from club.views.base import reporting
from club.web import Request, signed_in, submission_key
from tabletop.forms.armour import SuitForm, WearerForm, query_for
from tabletop.rules import armour
from tabletop.rules.body import Area, Aspect
from tabletop.rules.pieces import PIECES, Material
from tabletop.rules.suits import SUITS, name_of
from tabletop.services import sheets


@require_GET
def builder(request: Request) -> HttpResponse:
    context = _suit(request) | {
        "materials": {m: [p for p in PIECES.values() if p.material is m] for m in Material},
        "suits": SUITS,
        "wearers": WearerForm(request.viewer, chosen=request.GET.get("wearer", "")),
        "second": request.GET.get("second", ""),
    }
    return render(request, "tabletop/armour.html", context)


@require_GET
def card(request: Request) -> HttpResponse:
    return render(request, "tabletop/armour_card.html", _suit(request))


@require_GET
def compare(request: Request) -> HttpResponse:
    """`first` and `second` each hold a builder's query. The builder itself sends its own fields."""
    asked = request.GET.get("first", request.GET.urlencode()), request.GET.get("second", "")
    forms = [SuitForm(QueryDict(query)) for query in asked]
    first, second = (form.built() for form in forms)
    printed = {query_for(suit): name for name, suit in SUITS.items()}
    sides = [
        {
            "field": field,
            "suit": suit,
            "query": query_for(suit),
            "other": query_for(other),
            "name": name_of(suit) or ("Your suit" if suit.pieces else "No armour"),
            "is_printed": query_for(suit) in printed,
        }
        for field, suit, other in (("first", first, second), ("second", second, first))
    ]
    context = {
        "sides": sides,
        "printed": printed,
        "faults": [error for form in forms for field in form for error in field.errors],
        "areas": {
            area: list(zip(Aspect, first.over(area), second.over(area), strict=True))
            for area in Area
        },
    }
    return render(request, "tabletop/compare_suits.html", context)


@require_GET
def suits(request: Request) -> HttpResponse:
    return render(request, "tabletop/suits.html", {"suits": SUITS})


@require_POST
@signed_in
def wear(request: Request) -> HttpResponse:
    built, form = SuitForm(request.GET), WearerForm(request.viewer, request.POST)
    with reporting(request):
        if built.errors or not form.is_valid():
            raise Refusal("invalid", "Correct the suit, and pick who is to wear it.")
        uid, who = form.cleaned_data["wearer"].split("/")
        key = submission_key(request)
        return redirect(sheets.dress(request.viewer, uid, int(who), built.built(), key=key))
    return redirect(f"{reverse('tabletop:armour')}?{request.GET.urlencode()}")


def _suit(request: Request) -> dict[str, Any]:
    form = SuitForm(request.GET)
    suit, wearer = form.built(), form.wearer
    query = query_for(suit, **wearer)
    context = {
        "form": form,
        "suit": suit,
        "name": name_of(suit),
        "aspects": list(Aspect),
        "aspect": Aspect(form.cleaned_data.get("aspect", Aspect.EDGE)),
        "query": query,
        "link": request.build_absolute_uri(f"{reverse('tabletop:armour')}?{query}"),
    }
    if wearer["endurance"] and wearer["move"]:
        context["fit"] = {
            "encumbrance": armour.encumbrance(suit.weight + wearer["carried"], wearer["endurance"]),
            "shortcomings": armour.shortcomings(suit, *wearer.values()),
        }
    return context
