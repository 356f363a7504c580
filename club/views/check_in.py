"""The check-in page. Its buttons use the outbox, or post here without JavaScript."""

from datetime import date, timedelta
from typing import cast

from django.contrib import messages
from django.http import HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_POST, require_safe

from club import attendance, long_work
from club.field.pages import rerender_if_tap_arrives
from club.field.selectors import answered
from club.forms.gate import CheckInForm, GateTapForm, UndoCheckInForm, WalkUpForm
from club.members.selectors import gate_warnings
from club.models import Character, CheckIn, Event, User
from club.selectors import calendar, gate
from club.submissions import details_digest
from club.views.base import fields_of, get_or_post, reporting
from club.web import Request, requires, submission_key

RECENT_TAPS = timedelta(minutes=1)
"""A device takes it that a tap which was answered well before a reply is included in it."""


def is_gatekeeper(request: Request) -> bool:
    return attendance.keeps_gate(request.viewer)


@require_safe
@requires(is_gatekeeper)
def next_gate(request: Request) -> HttpResponse:
    if event := calendar.next_event(request.club):
        return redirect("club:check_in", event.pk)
    messages.info(request, "No event is coming. To check in at a past one, open it here.")
    return redirect("club:calendar")


@get_or_post
@requires(is_gatekeeper)
@rerender_if_tap_arrives
def check_in(request: Request, pk: int) -> HttpResponse:
    event = get_object_or_404(Event, pk=pk)
    if request.method != "POST":
        with long_work.giving_way():
            return _page(request, event, WalkUpForm())
    with reporting(request):
        tap = fields_of(CheckInForm(request.POST))
        entry = attendance.check_in(request.viewer, event, key=submission_key(request), **tap)
        report(request, entry, tap["character"])
    return back_to_gate(request, event)


@require_safe
@requires(is_gatekeeper)
def checked_in(request: Request, pk: int) -> HttpResponse:
    """Polled by the check-in page, so that it shows what other phones do without being redrawn."""
    event = get_object_or_404(Event, pk=pk)
    day = attendance.day_of(request.club, event, day=_chosen_day(request, event))
    drawn = round(timezone.now().timestamp() * 1000)
    # The taps are read first, so that the check-ins include every tap that is listed.
    news = {
        "answered": answered(cast(User, request.user), "gate", str(pk), RECENT_TAPS),
        "day": day.isoformat(),
        "present": gate.checked_in(event, day),
        "version": gate.roster_version(event),
    }
    if (digest := details_digest(news)) == request.GET.get("seen"):
        return HttpResponse(status=204)
    return JsonResponse(news | {"digest": digest, "drawn": drawn})


@require_POST
@requires(is_gatekeeper)
def walk_up(request: Request, pk: int) -> HttpResponse:
    event = get_object_or_404(Event, pk=pk)
    form = WalkUpForm(request.POST)
    with reporting(request):
        key = submission_key(request)
        report(request, attendance.walk_up(request.viewer, event, key=key, **fields_of(form)))
        return back_to_gate(request, event)
    return _page(request, event, form)


@require_POST
@requires(is_gatekeeper)
def undo(request: Request, pk: int) -> HttpResponse:
    event = get_object_or_404(Event, pk=pk)
    with reporting(request):
        tap = fields_of(UndoCheckInForm(request.POST))
        attendance.undo_check_in(request.viewer, event, key=submission_key(request), **tap)
        messages.success(request, f"The check-in of {tap['player']} is undone.")
    return back_to_gate(request, event)


@require_POST
@requires(is_gatekeeper)
def mark_attendance(request: Request, pk: int) -> HttpResponse:
    event = get_object_or_404(Event, pk=pk)
    taken = "undo" not in request.POST
    with reporting(request, f"Attendance is marked as {'taken' if taken else 'not taken'}."):
        attendance.mark_attendance(request.viewer, event, taken, key=submission_key(request))
    return back_to_gate(request, event)


def report(request: Request, entry: CheckIn, asked: Character | None = None) -> None:
    if asked and entry.character not in (asked, asked.merged_into):
        messages.warning(
            request, f"{entry.player} is already in as {entry.character}. Undo that to change it."
        )
    else:
        playing = f" as {entry.character}" if entry.character.name != entry.player.name else ""
        messages.success(request, f"{entry.player} is checked in{playing}.")
    for warning in gate_warnings(request.club, entry.day).get(entry.player_id, ()):
        messages.warning(request, f"{entry.player}: {warning}.")


def back_to_gate(request: Request, event: Event) -> HttpResponse:
    day = _chosen_day(request, event)
    return redirect(reverse("club:check_in", args=[event.pk]) + (f"?day={day}" if day else ""))


def _chosen_day(request: Request, event: Event) -> date | None:
    form = GateTapForm(request.POST or request.GET)
    day = form.cleaned_data["day"] if form.is_valid() else None
    return day if day in event.dates(request.club.zone) else None


def _page(request: Request, event: Event, form: WalkUpForm) -> HttpResponse:
    chosen = _chosen_day(request, event)
    day = attendance.day_of(request.club, event, day=chosen)
    version = gate.roster_version(event)  # First, so that the roster is at least as new.
    roster = gate.roster(event, day)
    dates, events_on = event.dates(request.club.zone), calendar.events_on(request.club)
    runs_late = event in events_on and dates[-1] == day < calendar.today(request.club)
    context = {
        "event": event,
        "day": day,
        "chosen_day": chosen,
        "dates": dates,
        "over_at": calendar.over_at(request.club, event),
        "other_events": [other for other in events_on if other != event],
        "is_today": runs_late or day == calendar.today(request.club),
        "roster": roster,
        "version": version,
        "present": sum(line.entry is not None for line in roster),
        "waiting": gate.waiting(event),
        "form": form,
    }
    return render(request, "club/gate/check_in.html", context)
