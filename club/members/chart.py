"""Lays out the attendance chart. Every position is a percentage, so that its text never scales."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

from club.members.reports import EventAttendance

LEFT, TOP, BASE = 9, 5, 88
MOST_STEPS = 5


@dataclass(frozen=True)
class Bar:
    turnout: EventAttendance
    x: float
    width: float
    y: float
    height: float
    guests_height: float


@dataclass(frozen=True)
class AttendanceChart:
    bars: list[Bar]
    gridlines: list[tuple[int, float]]
    """A number of players, and its height on the chart."""

    @classmethod
    def of(cls, turnouts: Sequence[EventAttendance]) -> "AttendanceChart":
        most = max(turnout.total for turnout in turnouts)
        round_steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
        step = next(step for step in round_steps if step * MOST_STEPS >= most)
        levels = range(0, most + step, step)
        scale, slot = (BASE - TOP) / levels[-1], (100 - LEFT) / len(turnouts)
        bars = [
            Bar(
                turnout,
                x=LEFT + slot * (place + 0.1),
                width=slot * 0.8,
                y=BASE - turnout.total * scale,
                height=turnout.total * scale,
                guests_height=turnout.guests * scale,
            )
            for place, turnout in enumerate(turnouts)
        ]
        return cls(bars, [(level, BASE - level * scale) for level in levels])
