"""Reading a roster. It needs no database."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from club.members.records import HIGHEST_RANK
from club.services.players import MOST_CREDITS
from club.spreadsheets import Row
from club.text import fold
from harchaon.moving_in import roster_doubts
from harchaon.moving_in.layout import NO_CHARACTER
from harchaon.moving_in.member_details import MemberDetails
from harchaon.moving_in.roster_doubts import KnownNames
from harchaon.moving_in.validation import ImportLine, ImportReport

LONGEST_NAME = 80
LONGEST_CLASS = 40
LONGEST_COUNTRY = 60
MOST_NAMESAKES = 99


@dataclass(frozen=True)
class RosterEntry:
    player: str
    character: str
    calling: str
    credits: int
    country: str
    line: ImportLine
    details: MemberDetails
    """Shared by all of the person's rows."""
    namesake: int = 0
    """Which of the people of that name it is, in the order that they joined. 0 if unsaid."""
    retired: bool = False
    honoured_rank: int | None = None

    @property
    def has_character(self) -> bool:
        return fold(self.calling) != fold(NO_CHARACTER)

    @property
    def identity(self) -> tuple[str, str, str]:
        """Credits belong to a class, so one name in two classes is two characters (G1)."""
        return _person(self.player, self.namesake), fold(self.character), fold(self.calling)


def _person(player: str, namesake: int) -> str:
    return f"{fold(player)} #{namesake}" if namesake > 1 else fold(player)


def read_members(
    rows: Iterable[Row], report: ImportReport, known: KnownNames | None = None
) -> list[RosterEntry]:
    lines, known = report.lines(rows), known or KnownNames()
    classes = roster_doubts.speller(lines, "Class", known.classes)
    countries = roster_doubts.speller(lines, "Country", known.countries)
    players = roster_doubts.player_speller(lines, known.players)
    numbers = roster_doubts.namesake_numbers(lines, players, countries, known.players)
    members: dict[tuple[str, str, str], RosterEntry] = {}
    people: dict[str, MemberDetails] = defaultdict(MemberDetails)
    for line in lines:
        player = players(line.name("Player", LONGEST_NAME))
        country = countries(line.name("Country", LONGEST_COUNTRY, required=False))
        namesake = line.number("Namesake", 0, MOST_NAMESAKES, numbers.get((player, country), 0))
        member = RosterEntry(
            player=player,
            character=line.name("Character", LONGEST_NAME, required=False) or player,
            calling=classes(line.name("Class", LONGEST_CLASS)),
            credits=line.number("Credits", 0, MOST_CREDITS, default=0, units=("credit", "credits")),
            country=country,
            line=line,
            details=people[_person(player, namesake)],
            namesake=namesake,
            retired=line.yes("Retired"),
            honoured_rank=line.number("Honoured rank", 0, HIGHEST_RANK, default=0) or None,
        )
        member.details.read(line)
        first = members.setdefault(member.identity, member) if line.is_valid else member
        if first is not member:
            again = f"{member.character} is also in row {first.line.row.number}"
            if (first.credits, first.country) == (member.credits, member.country):
                line.warn("Character", f"{again}, and is imported once.")
            else:
                line.refuse("Character", f"{again}, with other credits or country. Keep one.")
    for details in people.values():
        details.check()
    for member in members.values():
        is_guest = "Home club" in member.details.values
        if is_guest and member.country:
            member.line.refuse("Country", "A guest is in no country. Empty this, or Home club.")
        if member.honoured_rank and not is_guest:
            member.line.refuse("Honoured rank", "Only a guest has one. Give their Home club.")
    return list(members.values())
