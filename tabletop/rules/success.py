"""Tests on d100, and their four levels of success."""

from enum import IntEnum

from tabletop.rules.dice import D100
from tabletop.rules.figures import ItemisedSum
from tabletop.rules.table import GameTable

PER_PENALTY_POINT = 5


class Level(IntEnum):
    CF = 0
    MF = 1
    MS = 2
    CS = 3

    @property
    def words(self) -> str:
        return ("Critical failure", "Marginal failure", "Marginal success", "Critical success")[
            self
        ]


def level_of(roll: int, target: int) -> Level:
    """P-01: at or under the target succeeds, and a multiple of 5 is critical."""
    if roll <= target:
        return Level.MS if roll % 5 else Level.CS
    return Level.MF if roll % 5 else Level.CF


def earns_check(roll: int, target: int) -> bool:
    """P-01: Pendragon's experience check."""
    return roll <= 25 and level_of(roll, target) is Level.CS


def boosted(level: Level, points: int) -> Level:
    """H-04: each role-play point lifts the result by one level."""
    return Level(min(Level.CS, level + points))


def attempt(
    table: GameTable, label: str, target: ItemisedSum, points: int = 0, checks: bool = False
) -> Level:
    """Rolls a test. `checks` is for a Pendragon character, who may earn an experience check."""

    def read(roll: int) -> str:
        words = boosted(level_of(roll, target.total), points).words
        return f"{words}, with a check" if checks and earns_check(roll, target.total) else words

    working = f"Needs {target.total} or less: {target}"
    if points:
        working += f"; role-play points lift it by {points}"
    return boosted(level_of(table.roll(label, D100, read, working), target.total), points)


def strength_multiple(own: int, foe: int) -> int:
    """H-12. A foe in a gap between the printed bands counts in the harder one; 0 is a sure loss."""
    limits = {5: 100, 4: 140, 3: 170, 2: 190, 1: 200}
    return next((multiple for multiple, most in limits.items() if foe * 100 <= own * most), 0)


def is_lucky(first: int, second: int) -> bool:
    """H-14."""
    return second <= first
