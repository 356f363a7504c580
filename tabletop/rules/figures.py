"""Rounding, looking up ranges in tables, and itemised sums."""

from collections.abc import Mapping
from fractions import Fraction
from math import floor
from typing import Self, TypeVar

T = TypeVar("T")


def half_up(value: Fraction | int) -> int:
    """The printed examples round halves up, where `round` would go to the even number."""
    return floor(value + Fraction(1, 2))


def halve(number: int) -> int:
    return (number + 1) // 2


def mean(*numbers: int) -> int:
    return half_up(Fraction(sum(numbers), len(numbers)))


def band(value: int, bands: Mapping[int, T]) -> T:
    """The entry for `value` in a table keyed by the least value of each row."""
    return bands[max(least for least in bands if least <= value)]


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


class ItemisedSum:
    """A sum that keeps a label for each of its terms, so that it can be shown."""

    def __init__(self, label: str, start: int) -> None:
        self.total = start
        self._parts = [f"{label} {start}"]

    def add(self, label: str, amount: int) -> Self:
        if amount:
            self.total += amount
            self._parts.append(f"{label} {signed(amount)}")
        return self

    def __str__(self) -> str:
        return ", ".join(self._parts)
