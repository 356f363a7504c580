"""The event's own QR code, from the player's side and from the gate's."""

from typing import Any

from django.contrib import messages
from django.forms import Form
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.crypto import constant_time_compare
from django.views.decorators.http import require_POST, require_safe

from club.attendance import day_of
from club.forms.gate import ConfirmArrivalForm, NewcomerForm, OwnArrivalForm
from club.models import Character, Event, Player
from club.selectors import gate
from club.services import arrivals
from club.views.base import fields_of, form_page, get_or_post, posted, reporting
from club.views.check_in import back_to_gate, is_gatekeeper, report
from club.web import Request, requires, submission_key


@require_safe
@requires(is_gatekeeper)
def event_code(request: Request, pk: int) -> HttpResponse:
    event = get_object_or_404(Event, pk=pk)
    context = {"event": event, "path": arrivals.gate_path(event)}
    return render(request, "club/gate/code.html", context)


@get_or_post
def arrive(request: Request, pk: int, code: str) -> HttpResponse:
    event = get_object_or_404(Event, pk=pk)
    if not constant_time_compare(request.path, arrivals.gate_path(event)):
        raise Http404
    viewer, key = request.viewer, submission_key(request)
    playing = Player.objects.filter(user=viewer.user, characters__retired=False)
    player = playing.first() if viewer.user else None
    form: Form = (
        OwnArrivalForm(posted(request), player=player) if player else NewcomerForm(posted(request))
    )

    def save(character: Character | None = None, **typed: Any) -> HttpResponse:
        if character:
            arrivals.arrive_as(viewer, event, character, key=key)
        else:
            arrivals.arrive(viewer, event, key=key, **typed)
        messages.success(request, "Your name is sent. Now go to the check-in desk.")
        return redirect(f"{request.path}?sent")

    return form_page(
        request,
        form,
        save,
        "club/gate/arrive.html",
        title=str(event),
        button="I am here",
        is_open=arrivals.gate_is_open(request.club, event),
        sent="sent" in request.GET and not form.is_bound,
        entry=player
        and event.check_ins.filter(player=player, day=day_of(request.club, event)).first(),
    )


@require_safe
@requires(is_gatekeeper)
def waiting(request: Request, pk: int) -> HttpResponse:
    """Polled by the check-in page. It renders only on a change, so buttons do not move."""
    event = get_object_or_404(Event, pk=pk)
    if request.GET.get("seen") == "".join(f"{arrival.pk}." for arrival in event.arrivals.all()):
        return HttpResponse(status=204)
    return render(
        request, "club/gate/waiting.html", {"event": event, "waiting": gate.waiting(event)}
    )


@require_POST
@requires(is_gatekeeper)
def answer(request: Request, pk: int, arrival: int) -> HttpResponse:
    event = get_object_or_404(Event, pk=pk)
    viewer, key = request.viewer, submission_key(request)
    with reporting(request):
        if "dismiss" in request.POST:
            arrivals.dismiss(viewer, event, arrival, key=key)
        else:
            tap = fields_of(ConfirmArrivalForm(request.POST))
            del tap["day"]  # It only says which day's page to go back to.
            entry = arrivals.confirm(viewer, event, arrival, key=key, **tap)
            report(request, entry, tap["character"])
    return back_to_gate(request, event)
