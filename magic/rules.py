"""Magic points and the length of spells (G2–G4). Pure Python."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol

from club.refusals import Refusal
from club.text import count

MOST_TENTHS_OFF = 5


class EntryKind(StrEnum):
    """What a line of the ledger records."""

    CAST = "cast"
    INTERRUPTED = "interrupted"
    IN_EFFECT = "in_effect"
    START = "start_land_event"
    END = "end_land_event"
    REVERSAL = "reverse"


class LedgerLine(Protocol):
    """An entry that is neither reversed nor a reversal. Spending is negative."""

    @property
    def kind(self) -> str: ...
    @property
    def points(self) -> int: ...


@dataclass(frozen=True)
class Pool:
    """A stretch of a day in which points are not replenished."""

    total: int
    spent: int = 0
    in_land_event: bool = False

    @property
    def left(self) -> int:
        """Never below zero, though a rank can be corrected downwards after casting."""
        return max(0, self.total - self.spent)

    @property
    def overspent(self) -> int:
        return max(0, self.spent - self.total)


def magic_points(rank: int, points_per_rank: int) -> int:
    """G2."""
    return points_per_rank * rank


def words_needed(words: int, rank: int, fewer_from: int) -> int:
    """G4: a tenth fewer for each rank from `fewer_from`, at most half, rounded up."""
    tenths_off = min(max(0, rank - fewer_from + 1), MOST_TENTHS_OFF)
    return words - words * tenths_off // 10


def count_words(text: str) -> int:
    """A word stands between spaces and has a letter or digit. spellbook.js counts alike."""
    return sum(any(letter.isalnum() for letter in word) for word in text.split())


def pools(day: Iterable[LedgerLine], total: int) -> list[Pool]:
    """G3: full as the day begins, as a Land Event starts, and as it ends. The last is in use."""
    found = [Pool(total)]
    for line in day:
        if line.kind in (EntryKind.START, EntryKind.END):
            found.append(Pool(total, in_land_event=line.kind == EntryKind.START))
        else:
            pool = found.pop()
            found.append(Pool(total, pool.spent - line.points, pool.in_land_event))
    return found


def require_change(before: Sequence[LedgerLine], after: Sequence[LedgerLine], total: int) -> None:
    """Checks the whole day, since a late tap or a reversal can alter any of its pools."""
    require_order(after)
    short = overspent(after, total) - overspent(before, total)
    if short > 0:
        message = f"Not enough magic points: that would need {count(short, 'more point')}."
        raise Refusal("not_enough_points", message, "G2")


def overspent(day: Iterable[LedgerLine], total: int) -> int:
    return sum(pool.overspent for pool in pools(day, total))


def require_order(day: Iterable[LedgerLine]) -> None:
    """A day has at most one Land Event, which starts before it ends."""
    started = under_way = False
    for line in day:
        if line.kind == EntryKind.START:
            if under_way:
                raise Refusal("in_land_event", "This Land Event has already started.", "G3")
            if started:
                raise second_land_event()
            started = under_way = True
        elif line.kind in (EntryKind.END, EntryKind.IN_EFFECT) and not under_way:
            raise Refusal("no_land_event", "No Land Event is under way.", "G3")
        elif line.kind == EntryKind.END:
            under_way = False


def second_land_event() -> Refusal:
    return Refusal(
        "second_land_event",
        "A player takes part in one Land Event a day. If the first was a mistake, reverse it.",
        "T7",
    )
