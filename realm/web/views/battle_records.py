"""A battle's lasting record, and the forms for its reports and disputes."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.forms import Form
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from club.refusals import Refusal
from club.views.base import form_page, get_or_post, posted, under_lock
from club.web import Request, officers_only, signed_in, submission_key
from realm.forms.battle_records import BattleReportForm, ContestForm, DecisionForm
from realm.rules.records import CountryId
from realm.selectors import battle_records, past_events
from realm.selectors.battle_records import BattleAccount
from realm.services import disputes


def _account(request: Request, record_id: str) -> BattleAccount:
    try:
        record = battle_records.find(request.viewer, request.club, record_id)
    except Refusal:
        raise Http404 from None
    return BattleAccount(record, request.viewer)


@require_safe
def page(request: Request, record_id: str) -> HttpResponse:
    try:
        account = _account(request, record_id)
    except Http404:
        if request.viewer.user is None:
            return redirect_to_login(request.get_full_path())
        raise
    context = {
        "account": account,
        "record": account.record,
        "held": past_events.closed_events().filter(turn=account.record.turn).first(),
        "sees_map": request.viewer.sees_map(request.club),
        "is_involved": battle_records.is_involved(request.viewer, account.record),
    }
    return render(request, "realm/battle_records/record.html", context)


@get_or_post
@signed_in
@under_lock
def report(request: Request, record_id: str, country_id: CountryId | None = None) -> HttpResponse:
    account = _account(request, record_id)
    if not account.may_write(country_id):
        raise PermissionDenied
    written = account.reports.get(country_id)
    text = written.text if written else ""
    side = account.record.names.get(country_id or 0)
    return _form_page(
        request,
        account,
        BattleReportForm(posted(request), initial={"text": text}),
        partial(disputes.write_report, country=country_id),
        "It is saved.",
        terms={"The text": text},
        title=f"The report of {side}" if side else "The referee’s notes",
        button="Save",
    )


@get_or_post
@signed_in
@under_lock
def contest(request: Request, record_id: str) -> HttpResponse:
    account = _account(request, record_id)
    if not account.is_liaison:
        raise PermissionDenied
    return _form_page(
        request,
        account,
        ContestForm(posted(request)),
        disputes.contest,
        "The officers have been told. The result stands until they decide.",
        terms=account.terms,
        title="Contest the result",
        button="Send it to the officers",
    )


@get_or_post
@officers_only
@under_lock
def decide(request: Request, record_id: str) -> HttpResponse:
    account = _account(request, record_id)
    return _form_page(
        request,
        account,
        DecisionForm(posted(request)),
        disputes.decide,
        "Your decision is published.",
        template="realm/battle_records/decide.html",
        terms=account.decision_terms,
        title="Decide a dispute",
        button="Publish the decision",
    )


def _form_page(
    request: Request,
    account: BattleAccount,
    form: Form,
    service: Callable[..., None],
    done: str,
    **context: Any,
) -> HttpResponse:
    record = account.record

    def save(**typed: str) -> HttpResponse:
        service(request.viewer, record.pk, key=submission_key(request), **typed)
        messages.success(request, done)
        return redirect(record)

    intro = (
        f"{record}, campaign event {record.turn}: {record.sides}. {record.result or 'No result'}."
    )
    context.update(account=account, record=record, intro=intro, back=record.get_absolute_url())
    return form_page(request, form, save, **context)
