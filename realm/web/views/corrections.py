"""Correcting a past result or striking a declaration, with a preview of what would change."""

import json
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from django import forms
from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from club import long_work
from club.submissions import Submission, TermsChanged
from club.views.base import get_or_post, page_of, posted, submit
from club.web import Request, officers_only, or_404
from realm.forms.corrections import ReasonForm, result_form
from realm.rules.corrections import Correct
from realm.rules.grid import Hex
from realm.rules.records import Turn
from realm.selectors import corrections, past_events, sight
from realm.services import commands

LATEST_SHOWN = 5


@require_safe
@officers_only
def index(request: Request) -> HttpResponse:
    context = {
        "page": page_of(request, past_events.closed_events().order_by("-turn")),
        "current": sight.of(request).clock.current,
        "made": corrections.made()[:LATEST_SHOWN],
    }
    return render(request, "realm/history/corrections.html", context)


@require_safe
@officers_only
def past_event(request: Request, turn: Turn) -> HttpResponse:
    clock = sight.of(request).clock
    if not 1 <= turn <= clock.current:
        raise Http404
    closed = turn <= clock.closed
    context = {
        "turn": turn,
        "held": past_events.closed_events().filter(turn=turn).first(),
        "battles": corrections.past_docket(request.viewer, turn).battles if closed else {},
        "declarations": corrections.declared(request.viewer, turn),
    }
    return render(request, "realm/history/past_event.html", context)


@get_or_post
@officers_only
def change_result(request: Request, turn: Turn, at: Hex) -> HttpResponse:
    if not 1 <= turn <= sight.of(request).clock.closed:
        raise Http404
    docket = corrections.past_docket(request.viewer, turn)
    past = or_404(docket.battles.get(at))
    form = result_form(docket.realm, past.battle, posted(request))

    def correction(reason: str) -> Correct:
        return Correct(entry=docket.entry, results={at: form.outcome()}, reason=reason)

    intro = f"It stands as: {past.result}."
    return _correction_page(
        request, turn, correction, form, title=f"Correct: {past.title}", intro=intro
    )


@get_or_post
@officers_only
def strike(request: Request, uid: str) -> HttpResponse:
    entry = get_object_or_404(corrections.declarations(request.viewer), uid=uid)
    striking = "restore" not in request.GET
    title = "Strike a declaration" if striking else "Let a declaration stand again"
    return _correction_page(
        request,
        entry.turn or 1,
        lambda reason: Correct(entry=uid, strike=striking, reason=reason),
        None,
        title=title,
        intro=f"{entry.country}: {entry.summary}" if entry.country else entry.summary,
    )


def _correction_page(
    request: Request,
    turn: Turn,
    make: Callable[[str], Correct],
    form: forms.Form | None,
    **context: Any,
) -> HttpResponse:
    reason_form = ReasonForm(posted(request))

    @long_work.running(request)
    def preview_or_execute() -> HttpResponse | None:
        correction = make(reason_form.cleaned_data["reason"])
        # The button names what was previewed, so a result that was edited since is previewed again.
        previewed = context["previewed"] = json.dumps(replace(correction, reason="").to_json())
        if request.POST.get("confirm") == previewed:
            try:
                _execute(request, correction)
                return redirect("realm:past_event", turn)
            except TermsChanged as outdated:
                context["outdated"] = outdated
        changed = corrections.preview(correction, request.viewer)
        context.update(difference=changed, terms=corrections.terms(request.viewer, changed))
        return None

    if (form is None or form.is_valid()) and (response := submit(reason_form, preview_or_execute)):
        return response
    context.update(turn=turn, form=form, reason_form=reason_form)
    return render(request, "realm/history/correct.html", context)


def _execute(request: Request, correction: Correct) -> None:
    submission = Submission.of(request)
    receipt = commands.execute(
        correction, request.viewer, key=submission.key, shown=submission.shown
    )
    messages.success(request, f"{receipt.text} Each country has been told its part.")


progress = officers_only(long_work.progress)
"""The address that the correction page used before all long work shared `club:progress`."""
