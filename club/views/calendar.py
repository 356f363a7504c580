from functools import partial
from typing import Any

from django.contrib import messages
from django.forms import model_to_dict
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from club.attendance import keeps_gate
from club.events import replies
from club.events.announcements import may_announce
from club.events.forms import OfferForm
from club.forms.calendar import ChangeEventForm, ScheduleForm
from club.front_door.selectors import sees_calendar
from club.models import Event
from club.selectors import calendar as selectors
from club.services import calendar as services
from club.submissions import Submission
from club.terms import terms_of
from club.text import count
from club.views.base import (
    confirm_terms,
    form_page,
    get_or_post,
    page_of,
    posted,
    reporting,
    under_lock,
)
from club.views.warnings import require_agreement, warns_first
from club.web import Request, officers_only, requires, signed_in, submission_key


@require_safe
@requires(lambda request: sees_calendar(request.viewer))
def calendar(request: Request) -> HttpResponse:
    coming = selectors.coming(request.club)
    past = "past" in request.GET
    over = Event.objects.exclude(pk__in=[event.pk for event in coming]).reverse()
    context = {
        "page": page_of(request, over if past else coming),
        "past": past,
        "today": selectors.event_today(request.club),
    }
    return render(request, "club/calendar/calendar.html", context)


@require_safe
@signed_in
def event(request: Request, pk: int) -> HttpResponse:
    shown = get_object_or_404(Event, pk=pk)
    present = shown.check_ins.select_related("player", "character__character_class", "country")
    context: dict[str, Any] = {
        "event": shown,
        "last_day": shown.dates(request.club.zone)[-1],
        "check_ins": present.order_by("day", "character__name"),
        "keeps_gate": keeps_gate(request.viewer),
        "may_announce": may_announce(request.viewer) and not selectors.is_over(request.club, shown),
    }
    if replies.takes_replies(request.club, shown):
        reply = replies.own_reply(request.viewer, shown)
        context |= {
            "takes_replies": True,
            "reply": reply,
            "offer": OfferForm(initial=model_to_dict(reply)) if reply else None,
            "staffing": replies.staffing(request.viewer, shown),
        }
    return render(request, "club/calendar/event.html", context)


@get_or_post
@officers_only
@warns_first
def schedule(request: Request) -> HttpResponse:
    def save(**values: Any) -> HttpResponse:
        events = services.schedule(request.viewer, **_asking(request), **values)
        messages.success(request, f"Added {count(len(events), 'event')}.")
        return (
            redirect("club:event", events[0].pk) if len(events) == 1 else redirect("club:calendar")
        )

    latest = Event.objects.last()
    usual = model_to_dict(latest, ["place", "place_link", "fee"]) if latest else {}
    if latest:
        usual["start"] = selectors.day_and_start(request.club, latest)["start"]
    return form_page(
        request,
        ScheduleForm(posted(request), initial=usual),
        save,
        title="Add events",
        intro="For every other Sunday, give the first Sunday and choose “Every other week”.",
        button="Add to the calendar",
        back=reverse("club:calendar"),
    )


@get_or_post
@officers_only
@warns_first
def change_event(request: Request, pk: int) -> HttpResponse:
    event = get_object_or_404(Event, pk=pk)
    initial = model_to_dict(event) | selectors.day_and_start(request.club, event)
    form = ChangeEventForm(posted(request), initial=initial)
    for name in ("day", "start", "days", "land_play"):
        # A form opened before the close still sends these fields, and the refusal explains why.
        form.fields[name].disabled = event.closed and "day" not in request.POST

    def save(**values: Any) -> HttpResponse:
        services.change_event(request.viewer, event, **_asking(request), **values)
        messages.success(request, "The event is saved.")
        return redirect("club:event", pk)

    return form_page(
        request,
        form,
        save,
        title=f"Change {event}",
        intro="It is closed, so its dates and land play cannot change." if event.closed else "",
        button="Save",
        back=reverse("club:event", args=[pk]),
    )


@require_POST
@officers_only
@under_lock
def rain_out(request: Request, pk: int) -> HttpResponse:
    event = get_object_or_404(Event, pk=pk)
    rained_out = "undo" not in request.POST
    credits = request.POST.get("credits")
    if rained_out and not (credits or event.cancelled) and event.check_ins.exists():
        players = event.check_ins.values("player").distinct().count()
        context = {"event": event, "players": players, "terms": Submission.of(request).shown}
        return render(request, "club/calendar/rain_out.html", context)
    with reporting(request, f"The event is {'rained out' if rained_out else 'on again'}."):
        confirm_terms(request, terms_of(event))
        keep, key = credits != "take_back", submission_key(request)
        for warning in services.set_rained_out(
            request.viewer, event, rained_out, keep_credits=keep, key=key
        ):
            messages.warning(request, warning)
    return redirect("club:event", pk)


@require_POST
@officers_only
@warns_first
def remove_event(request: Request, pk: int) -> HttpResponse:
    with reporting(request, "The event is off the calendar."):
        if event := Event.objects.filter(pk=pk).first():
            confirm_terms(request, terms_of(event))
            services.remove_event(request.viewer, event, **_asking(request))
    return redirect("club:calendar")


def _asking(request: Request) -> dict[str, Any]:
    """The arguments that make a service act once, and only if its warnings were agreed to."""
    return {"key": submission_key(request), "warn": partial(require_agreement, request)}
