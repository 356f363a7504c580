import json

from django.contrib import messages
from django.core.serializers.json import DjangoJSONEncoder
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from club.members.forms import ErasePlayerForm
from club.selectors.calendar import today
from club.views.base import form_page, get_or_post, posted, under_lock
from club.views.players import editable_player
from club.web import Request, attachment, officers_only, signed_in, submission_key
from harchaon.hub import personal_data


@require_safe
@never_cache
@signed_in
def download(request: Request, pk: int) -> HttpResponse:
    player = editable_player(request, pk)
    held = personal_data.held_on(request.viewer, request.club, player)
    text = json.dumps(held, cls=DjangoJSONEncoder, indent=2, ensure_ascii=False)
    return attachment(text, "application/json", f"member-record-{today(request.club)}.json")


@get_or_post
@officers_only
@under_lock
def erase(request: Request, pk: int) -> HttpResponse:
    player = editable_player(request, pk)
    suspended = bool(player.suspended_until and player.suspended_until >= today(request.club))

    def save(sure: bool) -> HttpResponse:
        personal_data.erase(request.viewer, player, key=submission_key(request))
        messages.success(request, f"The private details of {player} are erased.")
        return redirect("club:player", pk)

    return form_page(
        request,
        ErasePlayerForm(posted(request)),
        save,
        "hub/erase.html",
        terms={"Player": player.name, "Suspended": "yes" if suspended else "no"},
        title=f"Erase the private details of {player}",
        button="Erase them for good",
        back=reverse("club:player", args=[pk]),
        player=player,
        suspended=suspended,
    )
