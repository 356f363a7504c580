from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from club.honours import services
from club.honours.forms import HonourForm
from club.selectors import people
from club.views.base import form_page, get_or_post, posted, reporting
from club.web import Request, officers_only, submission_key


@get_or_post
@officers_only
def grant(request: Request, pk: int) -> HttpResponse:
    player = get_object_or_404(people.players(), pk=pk)
    back = reverse("club:player", args=[pk])

    def save(**details: Any) -> HttpResponse:
        honour = services.grant(request.viewer, player, key=submission_key(request), **details)
        told = "They have been told." if player.user_id else "They have no account, so tell them."
        messages.success(request, f"{player} now has the {honour.kind} “{honour}”. {told}")
        return redirect(back)

    title = f"Grant {player} a title or an award"
    return form_page(
        request, HonourForm(posted(request)), save, title=title, button="Grant", back=back
    )


@require_POST
@officers_only
def take_back(request: Request, player: int, pk: int) -> HttpResponse:
    with reporting(request, "It has been taken back."):
        services.take_back(request.viewer, pk, key=submission_key(request))
    return redirect("club:player", player)
