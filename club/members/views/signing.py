"""Signing the waiver on a phone, and recording it from paper."""

from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from club.members import selectors, waivers
from club.members.forms import PaperWaiverForm, SignWaiverForm
from club.models import Player, Waiver
from club.selectors import calendar
from club.views.base import form_page, get_or_post, posted, reporting, under_lock
from club.views.players import editable_player
from club.web import Request, officers_only, signed_in, submission_key


@get_or_post
@never_cache
@signed_in
@under_lock
def sign(request: Request, pk: int) -> HttpResponse:
    """For the player, or for an officer who hands them a phone."""
    player = editable_player(request, pk)
    waiver = selectors.current_waiver(request.club)
    if waiver is None:
        messages.info(request, "This club asks for no waiver.")
        return redirect("club:player", pk)
    return _signing_page(request, player, waiver, link="")


@get_or_post
@never_cache
@under_lock
def sign_by_link(request: Request, pk: int, code: str) -> HttpResponse:
    """For a player or guardian with no account. It shows none of the private details."""
    player = get_object_or_404(Player, pk=pk)
    waiver = selectors.current_waiver(request.club)
    if not (waiver and constant_time_compare(request.path, selectors.signing_path(player, waiver))):
        raise Http404
    return _signing_page(request, player, waiver, link=request.path)


def _signing_page(request: Request, player: Player, waiver: Waiver, link: str) -> HttpResponse:
    context = {"player": player, "waiver": waiver}
    signature = selectors.signature_of(player, waiver)
    if signature or not waiver.text:
        return render(request, "club/members/signed.html", context | {"signature": signature})
    form = SignWaiverForm(posted(request))
    if not request.club.member_records:
        del form.fields["emergency_contact"]

    def save(agree: bool, **typed: Any) -> HttpResponse:
        key = submission_key(request)
        waivers.sign(request.viewer, player, waiver, link=link, key=key, **typed)
        return redirect(request.path)

    return form_page(
        request,
        form,
        save,
        "club/members/sign.html",
        terms={"The text to read": str(waiver)},
        title=f"The waiver of {player}",
        button="Sign the waiver",
        link_to_share="" if link else selectors.signing_path(player, waiver),
        **context,
    )


@get_or_post
@never_cache
@officers_only
def record_paper(request: Request, pk: int) -> HttpResponse:
    player = editable_player(request, pk)
    initial = {"signed_on": calendar.today(request.club), "is_minor": player.is_minor}

    def save(**typed: Any) -> HttpResponse:
        waivers.record_paper(request.viewer, player, key=submission_key(request), **typed)
        messages.success(request, f"The waiver of {player} is recorded.")
        return redirect("club:player", pk)

    return form_page(
        request,
        PaperWaiverForm(posted(request), initial=initial),
        save,
        title=f"The paper waiver of {player}",
        intro="Keep the paper. The site records only that it was signed.",
        button="Record it",
        back=reverse("club:player", args=[pk]),
    )


@require_POST
@officers_only
def remove_signature(request: Request, pk: int, signature: int) -> HttpResponse:
    player = editable_player(request, pk)
    with reporting(request, "The signature is removed."):
        waivers.remove_signature(request.viewer, player, signature, key=submission_key(request))
    return redirect("club:player", pk)
