"""Correcting a past result, or striking a declaration: the difference first, then the deed."""

import json
from collections.abc import Callable
from dataclasses import replace
from time import monotonic
from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.core.cache.backends.filebased import FileBasedCache
from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.text import slugify
from django.views.decorators.http import require_safe

from club.refusals import Refusal
from club.submissions import Submission, TermsChanged
from club.views.base import get_or_post, page_of, posted
from club.web import Request, officers_only, refuse_form, submission_key
from realm.forms.corrections import ReasonForm, result_form
from realm.rules.corrections import Correct
from realm.rules.grid import Hex
from realm.rules.records import Turn
from realm.selectors import annals, corrections, sight
from realm.selectors.replay import history
from realm.services import commands

LATEST_SHOWN = 5


@require_safe
@officers_only
def index(request: Request) -> HttpResponse:
    context = {
        "page": page_of(request, annals.held_events().order_by("-turn")),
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
        "held": annals.held_events().filter(turn=turn).first(),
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
    if at not in docket.battles:
        raise Http404
    past = docket.battles[at]
    form = result_form(docket.realm, past.battle, posted(request))

    def correction(reason: str) -> Correct:
        return Correct(entry=docket.entry, results={at: form.outcome()}, reason=reason)

    intro = f"It stands as: {past.result}."
    return _correct(request, turn, correction, form, title=f"Correct: {past.title}", intro=intro)


@get_or_post
@officers_only
def strike(request: Request, uid: str) -> HttpResponse:
    entry = get_object_or_404(corrections.declarations(request.viewer), uid=uid)
    striking = "restore" not in request.GET
    amendment = Correct(entry=uid, strike=striking, reason="")
    title = "Strike a declaration" if striking else "Let a declaration stand again"
    return _correct(
        request,
        entry.turn or 1,
        lambda reason: replace(amendment, reason=reason),
        None,
        title=title,
        intro=f"{entry.country}: {entry.summary}" if entry.country else entry.summary,
    )


def _correct(
    request: Request,
    turn: Turn,
    make: Callable[[str], Correct],
    form: forms.Form | None,
    **context: Any,
) -> HttpResponse:
    why = ReasonForm(posted(request))
    if (form is None or form.is_valid()) and why.is_valid():
        correction, tell = make(why.cleaned_data["reason"]), _reporter(request)
        # The button names what was previewed, so a result that was edited since is previewed again.
        previewed = context["previewed"] = json.dumps(replace(correction, reason="").to_json())
        try:
            if request.POST.get("confirm") == previewed:
                try:
                    _make(request, correction, tell)
                    return redirect("realm:past_event", turn)
                except TermsChanged as outdated:
                    context["outdated"] = outdated
            changed = corrections.preview(correction, request.viewer, tell)
            context |= {"difference": changed, "terms": corrections.terms(request.viewer, changed)}
        except Refusal as refusal:
            refuse_form(why, refusal)
    return render(
        request, "realm/history/correct.html", context | {"turn": turn, "form": form, "why": why}
    )


def _make(request: Request, correction: Correct, tell: history.Progress) -> None:
    sent = Submission.of(request)
    receipt = commands.execute(
        correction, request.viewer, key=sent.key, progress=tell, shown=sent.shown
    )
    messages.success(request, f"{receipt.text} Each country has been told its part.")


def _board() -> FileBasedCache:
    """In files, since another process may be the one that is asked for the progress."""
    return FileBasedCache(str(settings.DATA_DIR / "progress"), {"TIMEOUT": 600})


def _label(request: Request, once: str | None) -> str:
    return f"{request.viewer.user_id}-{slugify(once or '')[:40]}"


def _reporter(request: Request) -> history.Progress:
    label, last = _label(request, submission_key(request)), monotonic()

    def tell(done: int, total: int) -> None:
        nonlocal last
        if monotonic() - last > 0.2:
            last = monotonic()
            _board().set(label, {"done": done, "total": total})

    return tell


@require_safe
@officers_only
def progress(request: Request) -> HttpResponse:
    return JsonResponse(_board().get(_label(request, request.GET.get("once")), {}))
