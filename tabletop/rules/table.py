"""Supplies a procedure with dice rolls and the game master's rulings, and logs them.

A procedure is an ordinary function that calls `roll`, `choose` and `number` as it needs them. The
table serves the answers given so far, and raises `NeedsAnswer` at the first that is missing. Once
that is supplied, the procedure is run again from the top, and gets one step further.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from random import Random
from typing import Literal, TypeVar

from msgspec import Struct

from club.refusals import Refusal
from tabletop.rules import odds
from tabletop.rules.dice import Dice
from tabletop.rules.figures import band, signed

Entry = TypeVar("Entry", bound=str)

YES_OR_NO = {"yes": "Yes", "no": "No"}
ROLL = "roll"
"""The answer that has the app make one roll."""
ROLL_ON = "roll-on"
"""The answer that has the app make every roll up to the next ruling."""


class LogLine(Struct, omit_defaults=True):
    """One line of an action's log."""

    kind: Literal["rolled", "typed", "ruling", "note", "result"]
    text: str
    working: str = ""
    dice: str = ""
    shown: str = ""
    outcome: str = ""


@dataclass(frozen=True)
class Question:
    """A roll if it has `dice`, a choice if it has `options`, and otherwise a number."""

    label: str
    working: str = ""
    why: str = ""
    dice: Dice | None = None
    read: Callable[[int], str] | None = None
    options: Mapping[str, str] = field(default_factory=dict)
    low: int = 0
    high: int = 0
    suggested: str = ""

    @property
    def odds(self) -> dict[str, Fraction]:
        if self.dice is None:
            return {}
        return odds.of_readings(self.dice, self.read or str)


class NeedsAnswer(Exception):
    def __init__(self, question: Question) -> None:
        super().__init__(question.label)
        self.question = question


class GameTable:
    def __init__(self, seed: str = "", answers: Iterable[str] = ()) -> None:
        self.lines: list[LogLine] = []
        self._random = Random(seed)
        self._answers = iter(answers)
        self._rolling_on = False

    def roll(
        self, label: str, dice: Dice, read: Callable[[int], str] | None = None, working: str = ""
    ) -> int:
        """The total. `read` puts any total into words, which gives both the odds and the log."""
        if not dice.sides:
            return dice.bonus
        answer = (
            ROLL_ON if self._rolling_on else self._next(Question(label, working, "", dice, read))
        )
        self._rolling_on = answer == ROLL_ON
        by_app = answer in (ROLL, ROLL_ON)
        if by_app:
            faces = dice.throw(self._random)
            total = dice.total(faces)
        else:
            faces, total = dice.read(answer)
        shown = " ".join(map(str, faces)) + (f" {signed(dice.bonus)}" if dice.bonus else "")
        if shown != str(total):
            shown += f" = {total}"
        outcome = read(total) if read else ""
        self.lines.append(
            LogLine("rolled" if by_app else "typed", label, working, str(dice), shown, outcome)
        )
        return total

    def within(
        self, label: str, dice: Dice, limit: int, words: tuple[str, str], working: str = ""
    ) -> bool:
        """Is the roll at or under the limit? `words` tell a success and a failure."""
        working = working or f"Needs {limit} or less"
        return self.roll(label, dice, lambda total: words[total > limit], working) <= limit

    def look_up(self, label: str, dice: Dice, rows: dict[int, Entry], working: str = "") -> Entry:
        """Rolls on a table that is keyed by the least total of each row."""
        roll = self.roll(label, dice, lambda total: band(total, rows).capitalize(), working)
        return band(roll, rows)

    def choose(
        self, label: str, options: Mapping[str, str], why: str = "", suggested: str = ""
    ) -> str:
        """The key of the option that the game master picks. `why` says what the documents lack."""
        self._rolling_on = False
        answer = self._next(Question(label, why=why, options=options, suggested=suggested))
        if answer not in options:
            raise Refusal("invalid", "Pick one of the answers that are offered.")
        self.lines.append(LogLine("ruling", label, outcome=options[answer]))
        return answer

    def confirm(self, label: str, why: str = "") -> bool:
        return self.choose(label, YES_OR_NO, why) == "yes"

    def number(
        self, label: str, low: int, high: int, why: str, suggested: int | None = None
    ) -> int:
        self._rolling_on = False
        hint = "" if suggested is None else str(suggested)
        answer = self._next(Question(label, why=why, low=low, high=high, suggested=hint)).strip()
        if answer not in map(str, range(low, high + 1)):
            raise Refusal("invalid", f"Type a whole number from {low} to {high}.")
        self.lines.append(LogLine("ruling", label, outcome=answer))
        return int(answer)

    def note(self, text: str) -> None:
        self.lines.append(LogLine("note", text))

    def result(self, text: str) -> None:
        self.lines.append(LogLine("result", text))

    def _next(self, question: Question) -> str:
        answer = next(self._answers, None)
        if answer is None:
            raise NeedsAnswer(question)
        return answer
