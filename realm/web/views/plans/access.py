"""Finding the plan that a page is about. A viewer who may not see it gets a 404."""

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.urls import reverse

from club.web import Request
from realm.models import Plan
from realm.selectors.plans import scenarios
from realm.selectors.plans.reports import EventLine, PlanReport
from realm.web.views.country.access import own_country


def plans_of(request: Request, country_id: int) -> QuerySet[Plan]:
    return scenarios.visible_to(request.viewer).filter(country=country_id)


def own_plan(request: Request, country_id: int, plan_id: str) -> Plan:
    country = own_country(request, country_id)
    return get_object_or_404(plans_of(request, country.pk).select_related("country"), pk=plan_id)


def chosen_event(request: Request, report: PlanReport) -> EventLine:
    """The one that the address names, or else the first that can still be filed for."""
    by_turn = {str(event.turn): event for event in report.events}
    first_open = next((event for event in report.events if not event.locked), report.end)
    return by_turn.get(request.GET.get("event", ""), first_open)


def address(plan: Plan, turn: int | str | None = None) -> str:
    path = reverse("realm:plan", args=[plan.country_id, plan.pk])
    return f"{path}?event={turn}#event" if str(turn).isdecimal() else path
