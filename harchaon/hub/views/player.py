"""A player's own page, by their account or by their card."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from club.attendance import keeps_gate
from club.models import Player
from club.selectors import people
from club.viewer import SYSTEM
from club.views.base import account_of, page_of
from club.web import Request, or_404, signed_in
from harchaon.hub.player_summary import own_summary, summary_of
from realm.selectors import leaders


@require_safe
@signed_in
def player_page(request: Request) -> HttpResponse:
    player_summary = own_summary(request.club, account_of(request))
    return render(request, "hub/player_page.html", {"player_summary": player_summary})


@require_safe
@never_cache
def player_card(request: Request, card: str) -> HttpResponse:
    """Read-only, except that a gatekeeper who follows the link can check the player in."""
    holder = _holder(card)
    # Officers can read every card's link, so the link alone must not open a secret.
    with_rest = leaders.may_know_rest(request.viewer, holder)
    context = {
        "player_summary": summary_of(request.club, holder, with_rest=with_rest),
        "card": card,
        "keeps_gate": keeps_gate(request.viewer),
    }
    return render(request, "hub/player_page.html", context)


@require_safe
@never_cache
def card_credits(request: Request, card: str, pk: int) -> HttpResponse:
    character = get_object_or_404(people.characters(), player=_holder(card), pk=pk)
    context = {
        "progress": people.rank_progress(request.club, character),
        "page": page_of(request, people.credits(SYSTEM).filter(character=character)),
        "card": card,
    }
    return render(request, "hub/card_credits.html", context)


def _holder(card: str) -> Player:
    return or_404(people.player_with_card(card))
