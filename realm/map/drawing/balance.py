"""The chart of a country's balance over time."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

WIDTH, HEIGHT = 600, 100


@dataclass(frozen=True)
class BalanceChart:
    steps: str
    """An SVG path in a box of WIDTH by HEIGHT, with zero along its foot."""
    top: int
    since: datetime


def balance_chart(
    balances: Sequence[tuple[datetime, int]], now: datetime, at_least: int = 0
) -> BalanceChart:
    """Takes one or more (time, balance) pairs, the oldest first. Its scale reaches `at_least`."""
    since, top = balances[0][0], _round_up(max(at_least, *(balance for _, balance in balances)))
    span = max(1.0, (max(now, balances[-1][0]) - since).total_seconds())
    # Only the last balance in each column is drawn, so that a long history makes a short path.
    columns, x = {}, 0
    for at, balance in balances:
        x = max(x, min(WIDTH - 4, round((at - since).total_seconds() / span * WIDTH)))
        columns[x] = HEIGHT - balance / top * HEIGHT
    steps = "".join(f"H{x}V{y:.1f}" for x, y in columns.items())
    return BalanceChart(f"M0 {columns[0]:.1f}{steps}H{WIDTH}", top, since)


def _round_up(stones: int) -> int:
    """Rounds up to a number whose half is also round, for the axis labels."""
    unit = 2 * 10 ** max(0, len(str(stones)) - 2)
    return (stones // unit + 1) * unit
