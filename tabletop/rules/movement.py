"""H-15, H-19 and P-06: how far a character goes."""

from enum import StrEnum

from tabletop.rules.figures import halve

FEET_A_HEX = 5
HEXES_A_LEAGUE = 2400
SCATTER = {
    1: "north",
    2: "north-east",
    3: "south-east",
    4: "south",
    5: "south-west",
    6: "north-west",
}


class Pace(StrEnum):
    HALF = "half move"
    FULL = "full move"
    DOUBLE = "double move"


def allowance(move: int, pace: Pace) -> int:
    """In hexes. Anyone who is awake manages one."""
    return max(1, {Pace.HALF: halve(move), Pace.FULL: move, Pace.DOUBLE: 2 * move}[pace])


def phases(move: int, pace: Pace) -> list[int]:
    """The hexes covered in each phase in which the character moves."""
    stride = {Pace.HALF: 1, Pace.FULL: 2, Pace.DOUBLE: 4}[pace]
    return [stride] * (move // 2) + [halve(stride)] * (move % 2)


def scatter(roll: int) -> str:
    """Where a dropped thing lands, from 1d10."""
    return f"One hex {SCATTER[roll]}" if roll in SCATTER else "The same hex"
