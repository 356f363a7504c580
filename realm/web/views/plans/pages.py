"""The list of a country's plans, one plan, and two side by side."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_GET

from club.submissions import submission_key
from club.views.base import form_page, get_or_post, posted
from club.web import Request, signed_in
from realm.declarations.base import hex_options
from realm.declarations.planning import step_choices, step_forms
from realm.forms.plans import NewPlanForm
from realm.map.drawing.plan_chart import PlanChart, plan_chart
from realm.models import Plan
from realm.rules.grid import parse_hex
from realm.selectors.country.filer import Filer
from realm.selectors.map import drawn
from realm.selectors.plans.reports import PlanReport
from realm.services import plans
from realm.web.views.country.access import own_country, state_on_map
from realm.web.views.plans.access import address, chosen_event, own_plan, plans_of


@get_or_post
@signed_in
def plan_list(request: Request, country_id: int) -> HttpResponse:
    country = own_country(request, country_id)
    if state_on_map(request, country) is None:
        return redirect("realm:country", country_id)
    saved = plans_of(request, country_id)

    def create(name: str, copy_of: Plan | None) -> HttpResponse:
        plan = plans.create(request.viewer, country_id, name, copy_of, submission_key(request))
        return redirect(address(plan))

    form = NewPlanForm(posted(request), plans=saved)
    page = "realm/plans/list.html"
    return form_page(request, form, create, page, country=country, tabs=True, plans=saved)


@require_GET
@signed_in
def plan_page(request: Request, country_id: int, plan_id: str) -> HttpResponse:
    plan = own_plan(request, country_id, plan_id)
    report = PlanReport(plan, request.club)
    event, after = chosen_event(request, report), "after" in request.GET
    opening = event.outlook.opening
    context = {
        "country": plan.country,
        "plan": plan,
        "report": report,
        "event": event,
        "earlier": report.event(event.turn - 1),
        "later": report.event(event.turn + 1),
        "after": after,
        "svg": drawn(event.outlook.closed if after else opening),
        "own_land": [holding.at for holding in opening.land_of(country_id)],
        "choices": () if event.locked else list(step_choices(opening, country_id)),
        "chart": _chart([report]),
    }
    return render(request, "realm/plans/plan.html", context)


@require_GET
@signed_in
def hex_steps(request: Request, country_id: int, plan_id: str) -> HttpResponse:
    """The steps that could be added at the hex that was tapped on a plan's map."""
    plan = own_plan(request, country_id, plan_id)
    event = chosen_event(request, PlanReport(plan, request.club))
    realm = event.outlook.opening
    try:
        at = parse_hex(request.GET.get("at", ""))
    except ValueError:
        at = ""
    filer = Filer(realm, country_id, request.viewer, request.club)
    found = hex_options(filer, at) if at in realm.grid else []
    by_route = ((option.form.removeprefix("realm:"), option) for option in found)
    options = [(route, option) for route, option in by_route if route in step_forms()]
    context = {"plan": plan, "event": event, "at": at, "options": options}
    return render(request, "realm/plans/hex_steps.html", context)


@require_GET
@signed_in
def compare(request: Request, country_id: int) -> HttpResponse:
    country, wanted = own_country(request, country_id), request.GET.getlist("plan")
    chosen = [plan for plan in plans_of(request, country_id) if plan.pk in wanted]
    if len(chosen) != 2:
        messages.error(request, "Choose two different plans to compare.")
        return redirect("realm:plans", country_id)
    reports = [PlanReport(plan, request.club) for plan in chosen]
    context = {
        "country": country,
        "reports": reports,
        "chart": _chart(reports),
        "events": list(zip(*(report.events for report in reports), strict=False)),
        "seasons": list(zip(*(report.seasons for report in reports), strict=False)),
    }
    return render(request, "realm/plans/compare.html", context)


def _chart(reports: list[PlanReport]) -> PlanChart:
    seasons = (season.day for season in reports[0].seasons)
    return plan_chart([report.balances for report in reports], seasons)
