"""Each PDF, and the page before it, which offers the paper sizes and warns of unprintable names."""

from collections.abc import Iterable

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from club import long_work, pdf
from club.models import Character, Country, Event, Player
from club.selectors import people
from club.text import fold
from club.views.check_in import is_gatekeeper
from club.views.players import editable_player
from club.web import Request, attachment, full_address, officers_only, requires, signed_in
from harchaon.hub.paper import cards, packet
from realm.selectors import sight

PDF_TYPE = "application/pdf"
"""A PDF is always a download. Shown inline, it would fill an installed app with no way back."""


@require_safe
@requires(is_gatekeeper)
def print_packet(request: Request, pk: int) -> HttpResponse:
    event = get_object_or_404(Event, pk=pk)
    names = [event.name, event.place, *Country.objects.values_list("name", flat=True)]
    unprintable = _unprintable_players(people.players()) + pdf.undrawable(names)
    return _offer(request, "Print the packet", reverse("event_packet", args=[pk]), unprintable)


@require_safe
@officers_only
def print_cards(request: Request) -> HttpResponse:
    unprintable = _unprintable_players(people.players())
    return _offer(request, "Print all cards", reverse("printed_cards"), unprintable)


@require_safe
@signed_in
def print_card(request: Request, pk: int) -> HttpResponse:
    player = editable_player(request, pk)
    unprintable = _unprintable_players([player]) or pdf.undrawable([player.name])
    return _offer(request, "Print the card", reverse("printed_card", args=[pk]), unprintable)


@require_safe
@never_cache
@requires(is_gatekeeper)
@long_work.download
def event_packet(request: Request, pk: int) -> HttpResponse:
    event = get_object_or_404(Event, pk=pk)
    drawn = packet.draw(request.club, event, request.viewer, sight.of(request), _paper(request))
    return attachment(drawn, PDF_TYPE, f"packet-{event.dates(request.club.zone)[0]}.pdf")


@require_safe
@never_cache
@officers_only
@long_work.download
def all_cards(request: Request) -> HttpResponse:
    players = people.players().filter(characters__retired=False).distinct()
    return _cards(request, sorted(players, key=lambda player: fold(player.name)), "cards.pdf")


@require_safe
@never_cache
@signed_in
def one_card(request: Request, pk: int) -> HttpResponse:
    return _cards(request, [editable_player(request, pk)], "card.pdf")


def _offer(request: Request, title: str, file: str, unprintable: list[str]) -> HttpResponse:
    unprintable = unprintable + pdf.undrawable([request.club.name])
    context = {"title": title, "file": file, "papers": list(pdf.PAPERS), "unprintable": unprintable}
    return render(request, "hub/paper.html", context)


def _unprintable_players(players: Iterable[Player]) -> list[str]:
    playing = Character.objects.filter(player__in=players, retired=False)
    return [
        player if player == character else f"{player}, who plays {character}"
        for player, character in playing.values_list("player__name", "name")
        if pdf.undrawable([player, character])
    ]


def _cards(request: Request, players: Iterable[Player], name: str) -> HttpResponse:
    links = {
        player: full_address(request, reverse("player_card", args=[player.card]))
        for player in players
    }
    return attachment(cards.draw(request.club, links, _paper(request)), PDF_TYPE, name)


def _paper(request: Request) -> pdf.PaperSize:
    return pdf.paper_named(request.GET.get("paper"))
