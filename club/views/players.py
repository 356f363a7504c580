"""The roster, and each player's record."""

from typing import Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.forms import model_to_dict
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from club.forms.people import AccountChoiceForm, ChangeNameForm, ChangePlayerForm, PlayerForm
from club.models import Player, User
from club.selectors import people
from club.services import players as services
from club.views.base import (
    form_page,
    get_or_post,
    page_of,
    posted,
    reporting,
    under_lock,
)
from club.web import Request, officers_only, signed_in, submission_key


@require_safe
@signed_in
def players(request: Request) -> HttpResponse:
    query = request.GET.get("q", "")[:80]
    page = page_of(request, people.with_characters(people.search_players(request.viewer, query)))
    rows = [
        (player, [people.rank_progress(request.club, c) for c in player.characters.all()])
        for player in page
    ]
    context = {"page": page, "rows": rows, "query": query}
    return render(request, "club/people/players.html", context)


@require_safe
@signed_in
def player(request: Request, pk: int) -> HttpResponse:
    shown = get_object_or_404(Player, pk=pk)
    if shown.merged_into_id:
        return redirect("club:player", shown.merged_into_id)
    characters = people.characters().filter(player=shown).order_by("retired", "name")
    ranks = [people.rank_progress(request.club, character) for character in characters]
    context = {
        "player": shown,
        "ranks": ranks,
        "arms": people.home_country(ranks),
        "honours": list(shown.honours.all()),
        "may_edit": services.may_act_for(request.viewer, shown),
    }
    return render(request, "club/people/player.html", context)


@get_or_post
@officers_only
def new_player(request: Request) -> HttpResponse:
    def save(**details: Any) -> HttpResponse:
        added = services.add_player(request.viewer, key=submission_key(request), **details)
        messages.success(request, f"{added} is added, and now needs a character.")
        return redirect("club:new_character", added.pk)

    return form_page(
        request,
        PlayerForm(posted(request)),
        save,
        title="Add a player",
        intro="A player needs no account and no e-mail address.",
        button="Add",
        back=reverse("club:players"),
    )


@get_or_post
@signed_in
@under_lock
def change_player(request: Request, pk: int) -> HttpResponse:
    player = editable_player(request, pk)
    form_class = ChangePlayerForm if request.viewer.is_officer else ChangeNameForm

    def save(**details: Any) -> HttpResponse:
        services.change_player(request.viewer, player, key=submission_key(request), **details)
        messages.success(request, "The details are saved.")
        return redirect("club:player", pk)

    return form_page(
        request,
        form_class(posted(request), initial=model_to_dict(player)),
        save,
        title=f"The details of {player}",
        button="Save",
        back=reverse("club:player", args=[pk]),
    )


@get_or_post
@officers_only
@under_lock
def link_account(request: Request, pk: int) -> HttpResponse:
    player = editable_player(request, pk)

    def save(account: User | None) -> HttpResponse:
        services.set_account(request.viewer, player, account, key=submission_key(request))
        messages.success(request, f"{player} is linked to {account or 'no account'}.")
        return redirect("club:player", pk)

    return form_page(
        request,
        AccountChoiceForm(posted(request), initial={"account": player.user_id}),
        save,
        title=f"The account of {player}",
        intro="Whoever signs in to it plays these characters.",
        button="Save",
        back=reverse("club:player", args=[pk]),
    )


@get_or_post
@never_cache
@signed_in
def card(request: Request, pk: int) -> HttpResponse:
    player = editable_player(request, pk)
    if request.method != "POST":
        return render(request, "club/people/card.html", {"player": player})
    with reporting(request, "The old link and card no longer work. This is the new one."):
        services.renew_card(request.viewer, player, key=submission_key(request))
    return redirect("club:card", pk)


def editable_player(request: Request, pk: int) -> Player:
    """A record that the viewer may change: their own, or for an officer any."""
    player = get_object_or_404(people.players(), pk=pk)
    if not services.may_act_for(request.viewer, player):
        raise PermissionDenied
    return player
