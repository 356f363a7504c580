"""The event desk, which leads an officer from an event's declarations to its close."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.functional import SimpleLazyObject
from django.views.decorators.http import require_POST, require_safe

from club import long_work
from club.submissions import Submission
from club.views.base import form_page, get_or_post, posted, reporting
from club.web import Request, officers_only
from realm.forms.battles import StandInForm
from realm.rules.grid import Hex
from realm.rules.lapse import ConfirmLapse
from realm.rules.records import CountryId, Turn
from realm.rules.unlocking import UnlockEvent
from realm.selectors import battles, calendar, desk, leaders, sight, terms, todo
from realm.services import land_events, refereeing
from realm.web.views.filing import command_button, missing_record, under_realm_lock


@require_safe
@officers_only
def page(request: Request) -> HttpResponse:
    realm = sight.of(request)
    event_desk = desk.Desk(realm, request.viewer, request.club)
    context = {
        "desk": event_desk,
        "event": event_desk.event,
        "clock": realm.clock,
        "turn": realm.clock.current,
        "referees": SimpleLazyObject(lambda: event_desk.referees),
        "can_unlock": calendar.can_unlock(request.viewer, realm, request.club),
        "stuck": todo.blockers(event_desk),
    }
    return render(request, "realm/desk/desk.html", context)


@require_safe
@officers_only
def preview(request: Request) -> HttpResponse:
    template = "realm/desk/_closing.html" if request.htmx else "realm/desk/closing.html"
    realm = sight.of(request)
    context = {"closing": desk.preview_close(realm, request.viewer), "turn": realm.clock.current}
    return render(request, template, context)


@require_POST
@officers_only
def lock(request: Request, turn: Turn) -> HttpResponse:
    submission = Submission.of(request)
    with reporting(request):
        receipt = land_events.lock(request.viewer, turn, key=submission.key, shown=submission.shown)
        messages.success(request, receipt.text)
    return redirect("realm:desk")


@require_POST
@officers_only
def unlock(request: Request, turn: Turn) -> HttpResponse:
    return command_button(request, UnlockEvent(turn=turn), done=reverse("realm:desk"))


@require_POST
@officers_only
def close(request: Request, turn: Turn) -> HttpResponse:
    with reporting(request), long_work.running(request):
        receipt = land_events.close(request.viewer, turn, shown=Submission.of(request).shown)
        messages.success(request, receipt.text)
    return redirect("realm:desk")


@require_POST
@officers_only
def confirm_lapse(request: Request, country_id: CountryId) -> HttpResponse:
    return command_button(request, ConfirmLapse(country=country_id), done=reverse("realm:desk"))


@get_or_post
@officers_only
@under_realm_lock
def stand_in(request: Request, turn: Turn, at: Hex) -> HttpResponse:
    """Changes the leader of a search that has no battle, and so no battle page."""
    realm = sight.of(request)
    party = next((p for p in battles.unfought_searches(realm) if p.target == at and p.leader), None)
    if party is None or turn != realm.clock.current:
        return missing_record(request, "that search", done=reverse("realm:desk"))
    people = leaders.of_leading_classes(request.viewer, request.club, party.country)
    form = StandInForm(realm, party, people, posted(request))

    def change(**_: str) -> HttpResponse:
        key = Submission.of(request).key
        receipt = refereeing.record(form.command(), request.viewer, turn=turn, key=key)
        messages.success(request, receipt.text)
        return redirect("realm:desk")

    title, back = f"A stand-in for the search of {at}", reverse("realm:desk")
    shown = terms.of_leader(realm, at, party.country)
    return form_page(
        request, form, change, terms=shown, title=title, button="Change the leader", back=back
    )
