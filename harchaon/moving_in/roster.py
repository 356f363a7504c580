"""Reading a roster. It needs no database."""

from collections.abc import Iterable
from dataclasses import dataclass

from club.defaults import HOUSE_CLASSES, NAMED_CLASSES
from club.services.players import MOST_CREDITS
from club.spreadsheets import Row
from club.text import fold
from harchaon.moving_in.validation import ImportLine, ImportReport

LONGEST_NAME = 80
LONGEST_CLASS = 40
LONGEST_COUNTRY = 60


@dataclass(frozen=True)
class RosterEntry:
    player: str
    character: str
    calling: str
    credits: int
    country: str
    line: ImportLine

    @property
    def identity(self) -> tuple[str, str, str]:
        """Credits belong to a class, so one name in two classes is two characters (G1)."""
        return fold(self.player), fold(self.character), fold(self.calling)


class _Spellings(dict[str, str]):
    """Gives each name the spelling that it first appeared with."""

    def __call__(self, name: str) -> str:
        return self.setdefault(fold(name), name)


def read_members(rows: Iterable[Row], report: ImportReport) -> list[RosterEntry]:
    players, countries = _Spellings(), _Spellings()
    classes = _Spellings({fold(name): name for name in NAMED_CLASSES + HOUSE_CLASSES})
    members: dict[tuple[str, str, str], RosterEntry] = {}
    for line in report.lines(rows):
        player = players(line.name("Player", LONGEST_NAME))
        member = RosterEntry(
            player=player,
            character=line.name("Character", LONGEST_NAME, required=False) or player,
            calling=classes(line.name("Class", LONGEST_CLASS)),
            credits=line.number("Credits", 0, MOST_CREDITS, default=0),
            country=countries(line.name("Country", LONGEST_COUNTRY, required=False)),
            line=line,
        )
        first = members.setdefault(member.identity, member) if line.is_valid else member
        if first is not member:
            again = f"{member.character} is also in row {first.line.row.number}"
            if (first.credits, first.country) == (member.credits, member.country):
                line.warn("Character", f"{again}, and is imported once.")
            else:
                line.refuse("Character", f"{again}, with other credits or country. Keep one.")
    return list(members.values())
