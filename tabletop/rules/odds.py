"""Exact odds, as icepool dice."""

from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from itertools import accumulate
from operator import sub

import icepool

from tabletop.rules.dice import Dice


def distribution(dice: Dice) -> icepool.Die[int]:
    if dice.drop_lowest:
        pool = icepool.Pool([icepool.d(sides) for sides in dice.sides])
        return pool.highest(len(dice.sides) - 1).sum() + dice.bonus
    return icepool.Die(dict(enumerate(_ways(dice), start=dice.lowest)))


def of_totals(dice: Dice) -> dict[int, Fraction]:
    die = distribution(dice)
    return dict(zip(die.outcomes(), die.probabilities(), strict=True))


def as_floats(dice: Dice) -> dict[int, float]:
    """Quicker than `of_totals` for a large pool, since no fraction has to be reduced."""
    die = distribution(dice)
    all_ways = die.denominator()
    return {total: ways / all_ways for total, ways in die.items()}


def of_readings(dice: Dice, read: Callable[[int], str]) -> dict[str, Fraction]:
    """The chance of each thing that the roll can mean, in the order of the totals."""
    die = distribution(dice)
    ways = Counter[str]()
    for total, quantity in die.items():
        ways[read(total)] += quantity
    return {reading: Fraction(quantity, die.denominator()) for reading, quantity in ways.items()}


def _ways(dice: Dice) -> list[int]:
    """In how many ways each total can fall, from the lowest up.

    icepool adds two dice outcome by outcome, which takes 9 s for 50d100. A plain die's faces are
    equally likely, so adding one is only a sliding sum, and 100d100 is done in a blink.
    """
    ways = [1]
    for sides in map(abs, dice.sides):
        running = list(accumulate(ways + [0] * (sides - 1)))
        ways = list(map(sub, running, [0] * sides + running))
    return ways
