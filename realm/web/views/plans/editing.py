"""Changing a plan, and filing its next steps."""

from collections.abc import Callable
from functools import partial

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from club.submissions import Submission
from club.views.base import confirm_terms, fields_of, form_page, get_or_post, posted, reporting
from club.web import Request, or_404, signed_in
from realm.declarations.planning import step_forms
from realm.forms.plans import AssumeResultForm, MoveStepForm, PlanNameForm, RemoveStepForm
from realm.selectors.map import drawn
from realm.selectors.plans import filing
from realm.selectors.plans.reports import PlanReport
from realm.services import plans
from realm.web.views.country.access import own_country
from realm.web.views.filing import command_page
from realm.web.views.plans.access import address, own_plan

_EDITS: dict[str, tuple[type[forms.Form], Callable[..., None]]] = {
    "move": (MoveStepForm, plans.move_step),
    "remove": (RemoveStepForm, plans.remove_step),
    "assume": (AssumeResultForm, plans.assume),
    "accept": (forms.Form, plans.accept_changes),
}


@get_or_post
@signed_in
def add_step(request: Request, country_id: int, plan_id: str, turn: int, step: str) -> HttpResponse:
    """A declaration's own page, showing the realm as the plan has it at that event."""
    plan, form = own_plan(request, country_id, plan_id), or_404(step_forms().get(step))
    report = PlanReport(plan, request.club)
    event = report.event(turn)
    if event is None or event.locked:
        messages.error(
            request, "The deadline for that event has passed, or it is not within the coming year."
        )
        return redirect(address(plan))
    realm = event.outlook.opening
    return command_page(
        request,
        form,
        title=form.heading(realm.settings),
        button="Add to the plan",
        done=address(plan, turn),
        subject={"country": country_id},
        initial=request.GET.dict(),
        form_options={"plan": plan, "turn": turn, "realm": realm},
        template="realm/plans/step.html",
        quote_template="realm/country/quote.html",
        country=plan.country,
        plan=plan,
        event=event,
        draw_map=partial(drawn, realm),
    )


@require_POST
@signed_in
def edit(request: Request, country_id: int, plan_id: str, edit: str) -> HttpResponse:
    plan = own_plan(request, country_id, plan_id)
    form, change = or_404(_EDITS.get(edit))
    with reporting(request):
        # After a double tap there is nothing left to accept, and so nothing to ask about.
        if edit == "accept" and (present := PlanReport(plan, request.club).change_terms):
            confirm_terms(request, present)
        change(request.viewer, plan, **fields_of(form(request.POST)))
    return redirect(address(plan, request.POST.get("turn") or request.POST.get("event")))


@get_or_post
@signed_in
def rename(request: Request, country_id: int, plan_id: str) -> HttpResponse:
    plan = own_plan(request, country_id, plan_id)

    def save(name: str) -> HttpResponse:
        plans.rename(request.viewer, plan, name)
        return redirect(address(plan))

    form = PlanNameForm(posted(request), initial={"name": plan.name})
    return form_page(request, form, save, title="Rename a plan", button="Save", back=address(plan))


@require_POST
@signed_in
def delete(request: Request, country_id: int, plan_id: str) -> HttpResponse:
    own_country(request, country_id)
    with reporting(request, "The plan is deleted."):
        plans.delete(request.viewer, country_id, plan_id)
    return redirect("realm:plans", country_id)


@get_or_post
@signed_in
def file_next_steps(request: Request, country_id: int, plan_id: str) -> HttpResponse:
    plan = own_plan(request, country_id, plan_id)
    if request.method == "POST":
        with reporting(
            request, "The steps are declared or queued. Your country’s page now lists them."
        ):
            plans.file_next_steps(request.viewer, plan, Submission.of(request))
        return redirect(address(plan))
    context = {"country": plan.country, "plan": plan, "filing": filing.of(plan, request.club)}
    return render(request, "realm/plans/file.html", context)
