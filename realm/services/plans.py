"""Changing a country's plans, and filing their next steps.

Only `file_next_steps` touches the realm. The other changes are not journalled, and each gives the
same result if it is repeated. Each is made to the plan as it now stands, so two liaisons can work
on one plan at once.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from django.db import transaction
from django.db.models import QuerySet

from club import journal
from club.models import Club
from club.models.journal import new_uid
from club.refusals import Refusal, not_found
from club.submissions import Submission, details_digest, require_same_details
from club.viewer import Viewer
from realm.models import Plan
from realm.models.plans import SavedStep
from realm.rules.command import Command, from_json
from realm.rules.grid import Hex
from realm.rules.look_ahead import PlannedStep
from realm.rules.plans.filed_by_hand import is_filed_already
from realm.rules.plans.outlook import AssumedResult, BattleResult, PlanOutlook
from realm.rules.plans.wording import Expectation
from realm.rules.records import CountryId, Turn
from realm.selectors.plans import filing, scenarios
from realm.services import commands
from realm.storage import store

MOST_PLANS = 20
MOST_STEPS = 120

_Edit = Callable[[Plan, PlanOutlook], None]


def create(
    actor: Viewer,
    country: CountryId,
    name: str,
    copy_of: Plan | None = None,
    key: str | None = None,
) -> Plan:
    if not actor.sees(country):
        raise not_found("country")
    plans, plan_id = Plan.objects.filter(country=country), _id_for(key, actor, country)
    if plans.exclude(pk=plan_id).count() >= MOST_PLANS:
        raise Refusal(
            "too_many_plans", f"A country can keep only {MOST_PLANS} plans. Delete one first."
        )
    copied = {"steps": copy_of.steps, "assumed": copy_of.assumed} if copy_of else {}
    plan, _ = plans.get_or_create(pk=plan_id, country_id=country, defaults={"name": name, **copied})
    require_same_details(plan.name, name, f"the plan {plan.name}")
    return plan


def rename(actor: Viewer, plan: Plan, name: str) -> None:
    scenarios.visible_to(actor).filter(pk=plan.pk).update(name=name)


def delete(actor: Viewer, country: CountryId, plan_id: str) -> None:
    scenarios.visible_to(actor).filter(pk=plan_id, country=country).delete()


def add_step(
    actor: Viewer, plan: Plan, turn: Turn, command: Command, key: str | None = None
) -> None:
    """A step that would be refused is added too. The plan then says why it would be."""
    step = SavedStep.of(PlannedStep(_id_for(key, actor, plan.country_id), turn, command))

    def edit(current: Plan, _: PlanOutlook) -> None:
        if earlier := next((other for other in current.steps if other.id == step.id), None):
            require_same_details((earlier.kind, earlier.fields), (step.kind, step.fields))
        elif len(current.steps) >= MOST_STEPS:
            raise Refusal(
                "plan_full", f"A plan can have only {MOST_STEPS} steps. Remove one first."
            )
        else:
            current.steps = [*current.steps, step]

    _save_edit(actor, plan, edit)


def move_step(actor: Viewer, plan: Plan, step_id: str, turn: Turn) -> None:

    def edit(current: Plan, outlook: PlanOutlook) -> None:
        if not outlook.scenario.seen.clock.filing <= turn <= outlook.events[-1].event.turn:
            raise Refusal(
                "wrong_event",
                "The deadline for that event has passed, or it is not within the coming year.",
            )
        if step_id not in (step.id for step in current.steps):
            raise not_found("step in this plan")
        current.steps = [replace(s, turn=turn) if s.id == step_id else s for s in current.steps]

    _save_edit(actor, plan, edit)


def remove_step(actor: Viewer, plan: Plan, step_id: str) -> None:

    def edit(current: Plan, _: PlanOutlook) -> None:
        current.steps = [step for step in current.steps if step.id != step_id]

    _save_edit(actor, plan, edit)


def assume(actor: Viewer, plan: Plan, turn: Turn, at: Hex, result: BattleResult) -> None:

    def edit(current: Plan, outlook: PlanOutlook) -> None:
        if (turn, at) not in outlook.results:
            raise not_found("battle in this plan")
        results = outlook.results | {(turn, at): result}
        current.assumed = [
            AssumedResult(*battle, assumed)
            for battle, assumed in results.items()
            if assumed is not BattleResult.WIN
        ]

    _save_edit(actor, plan, edit)


def accept_changes(actor: Viewer, plan: Plan) -> None:
    """Takes what each step now comes to as what is planned, so it is no longer reported.

    A step that has been filed from its ordinary form leaves the plan.
    """

    def edit(current: Plan, outlook: PlanOutlook) -> None:
        now = {step.step.id: step for step in outlook.steps}
        current.steps = [
            replace(step, turn=now[step.id].turn, expected=Expectation.of(now[step.id]))
            for step in current.steps
            if not (step.expected.works and is_filed_already(outlook.scenario.seen, now[step.id]))
        ]

    _save_edit(actor, plan, edit)


def file_next_steps(actor: Viewer, plan: Plan, submission: Submission) -> None:
    """Files or queues all the steps that were shown, or none, and takes them out of the plan."""
    with store.locked():
        if journal.made_with(actor, submission.key):
            return
        current = _locked(actor, plan)
        ready = filing.of(current, Club.current())
        if not ready.lines:
            raise Refusal("nothing_to_file", "No step of this plan can be declared or queued now.")
        submission.confirm(ready.terms)
        real_ids: dict[str, str] = {}
        for place, line in enumerate(ready.lines):
            step, command = line.next_step.step, line.next_step.command
            command = from_json(command.kind, _with_ids(command.to_json(), real_ids))
            key = f"{submission.key} {place}" if submission.key and place else submission.key
            real_ids[step.id] = commands.execute(command, actor, key=key).id
        current.steps = [
            replace(step, fields=_with_ids(step.fields, real_ids))
            for step in current.steps
            if step.id not in real_ids
        ]
        current.save()


def _with_ids(fields: dict[str, Any], real_ids: dict[str, str]) -> dict[str, Any]:
    """A later step names a planned ship or war by its step's id, until that step is filed."""
    return {k: real_ids.get(v, v) if isinstance(v, str) else v for k, v in fields.items()}


def _id_for(key: str | None, actor: Viewer, country: CountryId) -> str:
    """The id comes from the submission's key, so a repeat finds what the first one made."""
    return details_digest([actor.user_id, country, key])[:16] if key else new_uid()


def _current(plans: QuerySet[Plan], plan: Plan) -> Plan:
    current = plans.filter(pk=plan.pk).first()
    if current is None:
        raise not_found("plan")
    return current


def _locked(actor: Viewer, plan: Plan) -> Plan:
    return _current(scenarios.visible_to(actor).select_for_update(), plan)


def _save_edit(actor: Viewer, plan: Plan, edit: _Edit) -> None:
    """Working a plan out is slow. It is done under the lock only if something changed meanwhile."""
    edited = _current(scenarios.visible_to(actor), plan)
    realm, was = store.load(), (edited.steps, edited.assumed)
    _apply(edit, edited)
    with transaction.atomic():
        current = _locked(actor, plan)
        if store.load() is not realm or (current.steps, current.assumed) != was:
            edited = current
            _apply(edit, edited)
        edited.save(update_fields=["saved_steps", "saved_results"])


def _apply(edit: _Edit, plan: Plan) -> None:
    """What the edit itself does to the steps is not reported as a change."""
    club = Club.current()
    before = scenarios.outlook_of(plan, club)
    edit(plan, before)
    old, new = _expectations(before), _expectations(scenarios.outlook_of(plan, club))
    plan.steps = [
        step if old.get(step.id) == new[step.id] else replace(step, expected=new[step.id])
        for step in plan.steps
    ]


def _expectations(outlook: PlanOutlook) -> dict[str, Expectation]:
    return {step.step.id: Expectation.of(step) for step in outlook.steps}
