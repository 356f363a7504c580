"""A roster that is imported again: names each difference, and makes those that are agreed to."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from club.models import Character, CharacterClass
from club.services import membership, players
from club.text import count, fold
from harchaon.moving_in.importer import Importer
from harchaon.moving_in.near_names import are_near
from harchaon.moving_in.roster import RosterEntry

_ADVICE = "With --update, this change is made."
_OR_BOTH = "Without it, the row is left out. To add it as well, list both in the file."


class UnlistedCharacters:
    """The club's characters that no row names exactly. A corrected row may mean one of them."""

    def __init__(self, characters: Iterable[Character], members: Sequence[RosterEntry]) -> None:
        listed = {(fold(each.player), *each.identity[1:]) for each in members}
        self._by_player: dict[str, list[Character]] = defaultdict(list)
        self._by_name: dict[str, list[Character]] = defaultdict(list)
        self._taken: set[int] = set()
        for character in characters:
            if not character.merged_into_id and _names(character) not in listed:
                self._by_player[fold(character.player.name)].append(character)
                self._by_name[fold(character.name)].append(character)

    def take_likeliest(self, member: RosterEntry, *, player_is_new: bool) -> Character | None:
        """Each character is offered to one row at most."""
        of_player = self._by_player[fold(member.player)]
        for character in self._by_name[fold(member.character)] if player_is_new else of_player:
            if character.pk not in self._taken and _may_be(member, character):
                self._taken.add(character.pk)
                return character
        return None


def _names(character: Character) -> tuple[str, str, str]:
    return fold(character.player.name), fold(character.name), fold(character.character_class.name)


def _may_be(member: RosterEntry, character: Character) -> bool:
    """Whether just one of the player, name and class differs, in a way that suggests a slip."""
    in_file = fold(member.player), fold(member.character), fold(member.calling)
    on_site = _names(character)
    differing = [pair for pair in zip(on_site, in_file, strict=True) if pair[0] != pair[1]]
    if len(differing) != 1:
        return False
    was_unnamed = on_site[0] == on_site[1] != in_file[1]
    same_credits = on_site[0] == in_file[0] and character.credits == member.credits > 0
    return are_near(*differing[0]) or was_unnamed or same_credits


def ask_if_same(member: RosterEntry, character: Character) -> bool | None:
    """Whether the row is a correction of this character. None until that is answered."""
    text = (
        f"The roster has {character.player}’s {character.character_class} {character}, and the "
        f"file has {member.player}’s {member.calling} {member.character}. Is that a correction?"
    )
    labels = "Yes, change the one on the roster", "No, add another character"
    return member.line.ask("Character", text, *labels, f"{_ADVICE} {_OR_BOTH}", is_change=True)


def correct(
    importer: Importer, member: RosterEntry, character: Character, calling: CharacterClass
) -> None:
    """Gives a character the player's name, name and class that its row has."""
    if fold(character.player.name) != fold(member.player):
        players.change_player(importer.actor, character.player, name=member.player)
    else:
        players.change_character(
            importer.actor, character, name=member.character, character_class=calling
        )
    importer.added["change"] += 1


def offer_changes(importer: Importer, member: RosterEntry, character: Character) -> None:
    """A column that the sheet lacks, or an empty cell of credits, changes nothing."""
    actor, line = importer.actor, member.line

    def agreed(column: str, on_site: str, in_file: str) -> bool:
        text = f"{member.player}’s {member.calling} {member.character} {on_site} on the roster, "
        text += f"and {in_file} in the file."
        kind = {"is_change": True, "needs_answer": False}
        answer = bool(line.ask(column, text, "Change it", "Leave it", _ADVICE, **kind))
        importer.added["change"] += answer
        return answer

    if character.merged_into_id:
        return
    more = member.credits - character.credits
    if more and line.given("Credits"):
        has = f"has {count(character.credits, 'credit')}"
        if agreed("Credits", has, f"{member.credits:,}"):
            with line.catching_refusals("Credits"):
                players.award_credits(actor, character, amount=more, reason="Roster corrected")
    country = importer.known_country(member.country)
    moved = country != character.country or bool(member.country and not country)
    if moved and line.row.places["Country"]:
        is_in = f"is in {character.country or 'no country'}"
        if agreed("Country", is_in, f"in {member.country or 'none'}"):
            country = importer.get_or_create_country(member.country) if member.country else None
            with line.catching_refusals("Country"):
                membership.set_country(actor, character, country)
    if member.retired != character.retired and line.row.places["Retired"]:
        states = "is retired" if character.retired else "is in play"
        if agreed("Retired", states, "retired" if member.retired else "in play"):
            players.change_character(actor, character, retired=member.retired)
