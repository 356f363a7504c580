"""Dice expressions: reading them, rolling them, and taking the result from real dice."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from random import Random

from club.refusals import Refusal

MOST_DICE = 100
MOST_SIDES = 100
MOST_BONUS = 100_000
LONGEST_TEXT = 200

_TERM = r"(?:[0-9]*d(?:[0-9]+|%)|[0-9]+)"
_EXPRESSION = re.compile(rf"[+-]? *{_TERM}(?: *[+-] *{_TERM})*")
_SIGNED_TERM = re.compile(rf"([+-]?) *({_TERM})")


@dataclass(frozen=True)
class Dice:
    """`sides` has an entry for each die, negative for one that is subtracted."""

    sides: tuple[int, ...] = ()
    bonus: int = 0
    drop_lowest: bool = False

    def __post_init__(self) -> None:
        _require_small_pool(len(self.sides))

    def __add__(self, other: "Dice | int") -> "Dice":
        if isinstance(other, int):
            return replace(self, bonus=self.bonus + other)
        return Dice(self.sides + other.sides, self.bonus + other.bonus)

    def __str__(self) -> str:
        terms = [
            f"{'-' if sides < 0 else '+'}{number}d{abs(sides)}"
            for sides, number in Counter(self.sides).items()
        ]
        if self.bonus or not terms:
            terms.append(f"{self.bonus:+}")
        return "".join(terms).removeprefix("+") + (" less the lowest" if self.drop_lowest else "")

    @property
    def lowest(self) -> int:
        return self.total([1 if sides > 0 else -sides for sides in self.sides])

    @property
    def highest(self) -> int:
        return self.total([sides if sides > 0 else 1 for sides in self.sides])

    def throw(self, random: Random) -> list[int]:
        return [random.randint(1, abs(sides)) for sides in self.sides]

    def total(self, faces: list[int]) -> int:
        counted = [f if sides > 0 else -f for f, sides in zip(faces, self.sides, strict=True)]
        return sum(counted) - (min(counted) if self.drop_lowest else 0) + self.bonus

    def read(self, typed: str) -> tuple[list[int], int]:
        """The faces and total of real dice, typed face by face or as one sum without the bonus."""
        words = re.split(r"[\s,.+]+", typed.strip())
        if all(re.fullmatch(r"-?[0-9]{1,5}", word) for word in words):
            numbers = [100 if word == "00" else int(word) for word in words]
            if len(numbers) == 1 and self.lowest <= numbers[0] + self.bonus <= self.highest:
                return numbers, numbers[0] + self.bonus
            if len(numbers) == len(self.sides) and all(
                1 <= face <= abs(sides) for face, sides in zip(numbers, self.sides, strict=True)
            ):
                return numbers, self.total(numbers)
        bare = replace(self, bonus=0)
        raise Refusal(
            "invalid",
            f"{bare} cannot show that. Type a number from {bare.lowest} to {bare.highest}"
            + (", or each die with spaces between." if len(self.sides) > 1 else "."),
        )


def d(number: int, sides: int = 6) -> Dice:
    _require_small_pool(number)
    return Dice((sides,) * number)


def parse(text: str) -> Dice:
    """Reads a sum such as `3d6+2` or `d% - 1d4`, and refuses one too large to reckon at once."""
    if len(text) > LONGEST_TEXT:
        raise Refusal("invalid", f"Keep the dice to {LONGEST_TEXT} characters.")
    text = text.strip().lower().replace("−", "-")
    if not _EXPRESSION.fullmatch(text):
        raise Refusal("invalid", "Write dice like 3d6+2, with + or - between the parts.")
    dice = Dice()
    for sign, term in _SIGNED_TERM.findall(text):
        direction = -1 if sign == "-" else 1
        number, is_dice, sides = term.replace("%", "100").partition("d")
        if not is_dice:
            dice += direction * int(number)
        elif 1 <= int(sides) <= MOST_SIDES:
            dice += d(int(number or 1), direction * int(sides))
        else:
            raise Refusal("invalid", f"A die has from 1 to {MOST_SIDES} sides.")
    if abs(dice.bonus) > MOST_BONUS:
        raise Refusal("invalid", f"Add or take away at most {MOST_BONUS:,}.")
    return dice


def _require_small_pool(number: int) -> None:
    if number > MOST_DICE:
        raise Refusal("invalid", f"Roll at most {MOST_DICE} dice at once.")


D100 = d(1, 100)
