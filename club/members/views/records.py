"""A member's record, and adding a guest."""

from typing import Any

from django.contrib import messages
from django.forms import model_to_dict
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache

from club.members import records
from club.members.forms import RANK_PREFIX, GuestForm, MemberRecordForm, OwnRecordForm
from club.views.base import form_page, get_or_post, posted, under_lock
from club.views.players import editable_player
from club.web import Request, officers_only, signed_in, submission_key


@get_or_post
@never_cache
@signed_in
@under_lock
def change_record(request: Request, pk: int) -> HttpResponse:
    player = editable_player(request, pk)
    form_class = MemberRecordForm if request.viewer.is_officer else OwnRecordForm
    form = form_class(posted(request), initial=model_to_dict(player))
    if isinstance(form, MemberRecordForm):
        form.add_rank_fields(player)

    def save(**details: Any) -> HttpResponse:
        names = [name for name in details if name.startswith(RANK_PREFIX)]
        ranks = {int(name.removeprefix(RANK_PREFIX)): details.pop(name) for name in names}
        key = submission_key(request)
        records.change_record(request.viewer, player, honoured_ranks=ranks, key=key, **details)
        messages.success(request, "The record is saved.")
        return redirect("club:player", pk)

    return form_page(
        request,
        form,
        save,
        title=f"The record of {player}",
        intro="Other members cannot see these details, apart from a guest’s home club and rank.",
        button="Save",
        back=reverse("club:player", args=[pk]),
    )


@get_or_post
@officers_only
def new_guest(request: Request) -> HttpResponse:
    def save(**details: Any) -> HttpResponse:
        guest = records.add_guest(request.viewer, key=submission_key(request), **details)
        messages.success(request, f"{guest} can now be checked in.")
        return redirect("club:player", guest.pk)

    return form_page(
        request,
        GuestForm(posted(request)),
        save,
        title="Add a guest",
        intro="A guest visits from another club. They count for no country, and do not vote.",
        button="Add",
        back=reverse("club:players"),
    )
