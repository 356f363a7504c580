"""A character's page, and its credits."""

from typing import Any

from django.contrib import messages
from django.forms import model_to_dict
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe

from club.forms.people import (
    AwardCreditsForm,
    CharacterForm,
    JoinForm,
    NewCharacterForm,
    PlacementForm,
)
from club.models import Character
from club.selectors import people
from club.services import players as services
from club.views.base import form_page, get_or_post, page_of, posted, under_lock
from club.views.players import editable_player
from club.web import Request, officers_only, signed_in, submission_key


@require_safe
@signed_in
def character(request: Request, pk: int) -> HttpResponse:
    viewer = request.viewer
    if twin := get_object_or_404(Character, pk=pk).merged_into_id:
        return redirect("club:character", twin)
    shown = people.characters().get(pk=pk)
    placed = {"country": shown.country_id}
    context = {
        "character": shown,
        "progress": people.rank_progress(request.club, shown),
        "may_edit": services.may_act_for(viewer, shown.player),
        "page": page_of(request, people.credits(viewer).filter(character=shown)),
        "asked": people.join_requests(viewer).filter(character=shown).first(),
        "form": PlacementForm(initial=placed) if viewer.is_officer else JoinForm(),
    }
    return render(request, "club/people/character.html", context)


@get_or_post
@signed_in
def new_character(request: Request, pk: int | None = None) -> HttpResponse:
    """For the player `pk`, or with none for the viewer."""
    player = None if pk is None else editable_player(request, pk)

    def save(**details: Any) -> HttpResponse:
        made = services.add_character(
            request.viewer, player, key=submission_key(request), **details
        )
        messages.success(request, f"{made} is ready to be checked in.")
        return redirect("club:character", made.pk)

    return form_page(
        request,
        NewCharacterForm(posted(request)),
        save,
        title=f"A new character for {player}" if player else "Your new character",
        intro="It starts at rank 1. Each event earns it a credit, and credits raise its rank.",
        button="Create it",
        back=reverse("club:player", args=[pk]) if player else reverse("home"),
    )


@get_or_post
@signed_in
@under_lock
def change_character(request: Request, pk: int) -> HttpResponse:
    character = get_object_or_404(people.characters(), pk=pk)
    editable_player(request, character.player_id)

    def save(**details: Any) -> HttpResponse:
        services.change_character(request.viewer, character, key=submission_key(request), **details)
        messages.success(request, f"{character} is saved.")
        return redirect("club:character", pk)

    return form_page(
        request,
        CharacterForm(posted(request), initial=model_to_dict(character)),
        save,
        title=f"Change {character}",
        button="Save",
        back=reverse("club:character", args=[pk]),
    )


@get_or_post
@officers_only
def award(request: Request, pk: int) -> HttpResponse:
    character = get_object_or_404(people.characters(), pk=pk)

    def save(**terms: Any) -> HttpResponse:
        services.award_credits(request.viewer, character, key=submission_key(request), **terms)
        messages.success(request, "It is in the credit history.")
        return redirect("club:character", pk)

    return form_page(
        request,
        AwardCreditsForm(posted(request)),
        save,
        title=f"Bonus credits for {character}",
        button="Award",
        back=reverse("club:character", args=[pk]),
    )
