from collections.abc import Iterable

from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from club import pdf
from club.models import Event, Player
from club.selectors import people
from club.text import fold
from club.views.check_in import is_gatekeeper
from club.views.players import editable_player
from club.web import Request, full_address, officers_only, requires, signed_in
from harchaon.hub.paper import cards, packet
from realm.selectors import sight


@require_safe
@never_cache
@requires(is_gatekeeper)
def event_packet(request: Request, pk: int) -> HttpResponse:
    event = get_object_or_404(Event, pk=pk)
    drawn = packet.draw(request.club, event, request.viewer, sight.of(request), _paper(request))
    return pdf.download(drawn, f"packet-{event.dates(request.club.zone)[0]}.pdf")


@require_safe
@never_cache
@officers_only
def all_cards(request: Request) -> HttpResponse:
    players = people.players().filter(characters__retired=False).distinct()
    return _cards(request, sorted(players, key=lambda player: fold(player.name)), "cards.pdf")


@require_safe
@never_cache
@signed_in
def one_card(request: Request, pk: int) -> HttpResponse:
    return _cards(request, [editable_player(request, pk)], "card.pdf")


def _cards(request: Request, players: Iterable[Player], name: str) -> HttpResponse:
    links = {
        player: full_address(request, reverse("player_card", args=[player.card]))
        for player in players
    }
    return pdf.download(cards.draw(request.club, links, _paper(request)), name)


def _paper(request: Request) -> pdf.PaperSize:
    return pdf.paper_named(request.GET.get("paper"))
