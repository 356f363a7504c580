"""The buttons beside each battle on an event's page."""

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from club.models import Event
from club.terms import terms_of
from club.views.base import confirm_terms, fields_of, reporting, under_lock
from club.web import Request, officers_only, requires, submission_key
from realm.forms.battle_plans import BattleTimeForm
from realm.rules.grid import Hex
from realm.services import battle_plans


@require_POST
@officers_only
@under_lock
def set_time(request: Request, pk: int, at: Hex) -> HttpResponse:
    event = get_object_or_404(Event, pk=pk)
    with reporting(request, "The battle’s time is saved."):
        confirm_terms(request, terms_of(event))
        when = fields_of(BattleTimeForm(request.POST))
        battle_plans.set_time(request.viewer, event, at, key=submission_key(request), **when)
    return redirect("club:event", pk)


@require_POST
@requires(lambda request: request.viewer.liaison_for is not None)
@under_lock
def call_members(request: Request, pk: int, at: Hex) -> HttpResponse:
    event = get_object_or_404(Event, pk=pk)
    with reporting(request, "Your members have been told."):
        confirm_terms(request, terms_of(event))
        battle_plans.call_members(request.viewer, event, at, key=submission_key(request))
    return redirect("club:event", pk)
