"""The chart of the coffers through one plan, or through two on the same scale."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time

from realm.map.drawing.balance import WIDTH, balance_chart


@dataclass(frozen=True)
class PlanChart:
    lines: list[str]
    """An SVG path for each plan."""
    seasons: list[int]
    """How far along the chart each season falls."""
    top: int
    since: date
    until: date


def plan_chart(plans: Sequence[Sequence[tuple[date, int]]], seasons: Iterable[date]) -> PlanChart:
    """Takes each plan's (day, balance) pairs, the oldest first. They start on the same day."""
    since, until = plans[0][0][0], max(balances[-1][0] for balances in plans)
    highest = max(balance for balances in plans for _, balance in balances)
    charts = [
        balance_chart([(_start(day), n) for day, n in balances], _start(until), at_least=highest)
        for balances in plans
    ]
    span = max(1, (until - since).days)
    marks = [round(max(0, (day - since).days) / span * WIDTH) for day in seasons]
    return PlanChart([chart.steps for chart in charts], marks, charts[0].top, since, until)


def _start(day: date) -> datetime:
    return datetime.combine(day, time.min)
