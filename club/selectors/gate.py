"""What the check-in page holds: the whole roster, so that it needs no signal to search.

Phones keep that page, so it holds no private detail, even for an officer.
"""

from dataclasses import dataclass, field
from datetime import date

from club import long_work
from club.models import Arrival, Character, CheckIn, Event, JournalEntry, Player
from club.text import fold

CARD_PREFIX = 8
"""The length of a card token's prefix that identifies it but cannot open its page."""
_CHECK_INS = ("club.check_in", "club.undo_check_in")


@dataclass
class RosterRow:
    player: Player
    entry: CheckIn | None
    characters: list[Character] = field(default_factory=list)
    cards: list[str] = field(default_factory=list)

    @property
    def words(self) -> str:
        names = [self.player.name, *(c.name for c in self.characters)]
        return " ".join(fold(name) for name in names)


def roster(event: Event, day: date) -> list[RosterRow]:
    """Each player who has a character to play, or is checked in that day."""
    entries = event.check_ins.filter(day=day).select_related("character__character_class")
    present = {entry.player_id: entry for entry in entries}
    records = list(long_work.paced(Player.objects.only("name", "card", "merged_into").iterator()))
    lines = {player.pk: RosterRow(player, present.get(player.pk)) for player in records}
    for player in records:
        lines[player.merged_into_id or player.pk].cards.append(player.card[:CARD_PREFIX])
    playing = Character.objects.filter(retired=False).select_related("character_class")
    for character in long_work.paced(playing.iterator()):
        lines[character.player_id].characters.append(character)
    shown = (line for line in lines.values() if line.characters or line.entry)
    return sorted(shown, key=lambda line: fold(line.player.name))


def roster_version(event: Event) -> str:
    """Changes whenever the check-in page may differ in more than who is checked in."""
    entries = JournalEntry.objects.exclude(kind__startswith="realm.").exclude(kind__in=_CHECK_INS)
    latest = entries.values_list("pk", flat=True).last()
    return f"{latest} {event.closed:d}{event.cancelled:d}{event.attendance_taken:d}"


def checked_in(event: Event, day: date) -> list[tuple[int, int, int]]:
    """The ids of the player, the character and the check-in, for everybody who is in that day."""
    entries = event.check_ins.filter(day=day).order_by("pk")
    return list(entries.values_list("player", "character", "pk"))


def waiting(event: Event) -> list[tuple[Arrival, list[Character]]]:
    """Each waiting arrival, with the characters that could match it."""
    arrivals = list(event.arrivals.select_related("character_class"))
    if not arrivals:
        return []
    playing = Character.objects.filter(retired=False).select_related("player", "character_class")
    return [(arrival, [c for c in playing if _may_be(arrival, c)][:6]) for arrival in arrivals]


def _may_be(arrival: Arrival, character: Character) -> bool:
    if arrival.character_id:
        return arrival.character_id == character.pk
    known = {*fold(character.name).split(), *fold(character.player.name).split()}
    return known.issuperset(fold(arrival.name).split())
