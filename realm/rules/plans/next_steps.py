"""Which of a plan's steps can be filed or queued today, without changing how the plan goes."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from club.refusals import Refusal
from realm.rules import engine
from realm.rules.building import Build
from realm.rules.command import Command, Receipt
from realm.rules.look_ahead import PlannedStep, with_assumptions
from realm.rules.plans.outlook import PlanOutlook, Scenario, is_queued, work_out
from realm.rules.search_queue import QueueSearch
from realm.rules.searches import Search
from realm.rules.state import Stamp

MOST_TRIED = 12
"""Each try plays the whole plan again, so only this many steps are looked at."""


@dataclass(frozen=True)
class NextStep:
    step: PlannedStep
    command: Command
    """The step's own command, or the one that queues it."""
    receipt: Receipt


def next_steps(outlook: PlanOutlook) -> list[NextStep]:
    """In the plan's order, and stopping at the first step that would be refused.

    A queue starts its next item as soon as it can, so a step that the plan leaves until later
    than that is not queued.
    """
    scenario, wanted, found = outlook.scenario, _course(outlook), []
    for planned in outlook.steps[:MOST_TRIED]:
        if planned.refusal:
            break
        for command in _ways_to_give(planned.step, scenario):
            try:
                receipt, rest = _give(scenario, planned.step, command)
            except Refusal:
                continue
            if _course(work_out(rest)) == wanted:
                found.append(NextStep(planned.step, command, receipt))
                scenario = rest
                break
    return found


def _ways_to_give(step: PlannedStep, scenario: Scenario) -> Iterator[Command]:
    command = step.command
    if step.turn <= scenario.seen.clock.filing or is_queued(command):
        yield command
    if is_queued(command):
        return
    if isinstance(command, Build):
        yield replace(command, queue=True)
    elif isinstance(command, Search):
        yield QueueSearch(**vars(command))


def _give(scenario: Scenario, step: PlannedStep, command: Command) -> tuple[Receipt, Scenario]:
    after = with_assumptions(scenario.seen).draft(stamp=Stamp(step.id))
    receipt = engine.play(after, command)
    others = [other for other in scenario.steps if other.id != step.id]
    return receipt, replace(scenario, seen=after, steps=others)


def _course(outlook: PlanOutlook) -> object:
    """The map after each event, the coffers before each lock, and the steps that are refused."""
    country, events = outlook.scenario.country, outlook.events
    return (
        [(event.closed.holdings, event.closed.ships) for event in events],
        [e.opening.countries[country].coffers for e in events if not e.opening.clock.locked],
        [step.step.id for step in outlook.steps if step.refusal],
    )
