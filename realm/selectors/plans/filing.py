"""What one tap would file from a plan, and the terms that its page shows."""

from dataclasses import dataclass

from club.models import Club
from club.submissions import Terms
from realm.models import Plan
from realm.rules.money import SendMoney
from realm.rules.plans import wording
from realm.rules.plans.next_steps import NextStep, next_steps
from realm.rules.plans.outlook import PlanOutlook, is_queued
from realm.rules.reference import Stones
from realm.rules.state import Realm
from realm.rules.war.declarations import DeclareWar
from realm.selectors import terms
from realm.selectors.plans import scenarios

_WARNINGS: dict[type, str] = {
    DeclareWar: "Everyone is told of the war at once, and its fee is never refunded.",
    SendMoney: "It cannot be called back.",
}


@dataclass(frozen=True)
class FilingLine:
    next_step: NextStep
    title: str
    queued: bool
    cost: Stones
    """Paid now, or when it leaves its queue."""
    done_when: str
    warning: str


@dataclass(frozen=True)
class PlanFiling:
    seen: Realm
    lines: list[FilingLine]
    coffers: Stones

    @property
    def cost_now(self) -> Stones:
        return sum(line.next_step.receipt.cost for line in self.lines)

    @property
    def cost_later(self) -> Stones:
        return sum(line.cost for line in self.lines if line.queued)

    @property
    def balance_after(self) -> Stones:
        return self.coffers - self.cost_now

    @property
    def terms(self) -> Terms:
        money, shown = self.seen.settings.money, {}
        for number, line in enumerate(self.lines, start=1):
            done = f", done at {line.done_when}" if line.done_when else ""
            verb = "Queued" if line.queued else "Filed"
            shown[f"Step {number}"] = f"{line.title}. {verb} for {money(line.cost)}{done}"
        filed_for = terms.event(self.seen, self.seen.clock.filing)
        return shown | {"Cost now": money(self.cost_now), terms.FILED_FOR: filed_for}


def of(plan: Plan, club: Club) -> PlanFiling:
    outlook = scenarios.outlook_of(plan, club)
    seen = outlook.scenario.seen
    lines = [_line(outlook, step) for step in next_steps(outlook)]
    return PlanFiling(seen, lines, seen.countries[plan.country_id].coffers)


def _line(outlook: PlanOutlook, step: NextStep) -> FilingLine:
    seen = outlook.scenario.seen
    planned = next(found for found in outlook.steps if found.step is step.step)
    return FilingLine(
        next_step=step,
        title=wording.title(seen, step.command),
        queued=is_queued(step.command),
        cost=planned.cost,
        done_when=outlook.scenario.when(planned.done) if planned.done else "",
        warning=_WARNINGS.get(type(step.command), ""),
    )
