"""Asks whether two names on a roster are one, and whether one name is two people."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from club.defaults import HOUSE_CLASSES, NAMED_CLASSES
from club.text import fold, listing
from harchaon.moving_in.near_names import NearNames
from harchaon.moving_in.validation import ImportLine

Speller = Callable[[str], str]
_MEND = "If it is, correct it in the file."


@dataclass(frozen=True)
class KnownNames:
    """The names that the club uses already. They are never doubted."""

    classes: Iterable[str] = NAMED_CLASSES + HOUSE_CLASSES
    countries: Iterable[str] = field(default_factory=list)
    players: Iterable[str] = field(default_factory=list)


def speller(lines: list[ImportLine], column: str, known: Iterable[str]) -> Speller:
    """Gives each name in a column its usual spelling. A rarer one that is near it is asked of."""
    usual = {fold(name): name for name in known}
    near = NearNames(usual.values())
    given = [line for line in lines if line.given(column)]
    first = {fold(line.row.text(column)): line for line in reversed(given)}
    for folded, _ in Counter(fold(line.row.text(column)) for line in given).most_common():
        if folded in usual:
            continue
        line = first[folded]
        name = usual[folded] = line.row.text(column)
        if other := near.find(name):
            text = f"Is “{name}” the same {column.lower()} as “{other}”?"
            yes, no = f"Yes, read it as {other}", "No, they are different"
            if line.ask(column, text, yes, no, f"They are kept apart. {_MEND}"):
                usual[folded] = other
                continue
        near.add(name)
    return lambda name: usual.get(fold(name), name)


def player_speller(lines: list[ImportLine], known: Iterable[str]) -> Speller:
    """Like `speller`, but two players are doubted only if their rows are alike in all else."""
    usual: dict[str, str] = {}
    near, on_roster = NearNames(), set(map(fold, known))
    for line in lines:
        name = line.row.text("Player")
        if fold(name) in usual:
            continue
        usual[fold(name)] = name
        is_named = fold(line.row.text("Character")) not in ("", fold(name))
        shared = ("Character", "Class") if is_named else ("Class", "Credits", "Country")
        group = tuple(fold(line.row.text(column)) for column in shared)
        other = near.find(name, group)
        if other and not on_roster >= {fold(name), fold(other)}:
            text = f"Is “{name}” the same player as “{other}”? Their rows are alike."
            yes, no = f"Yes, read it as {other}", "No, they are two people"
            if line.ask("Player", text, yes, no, f"They are kept apart. {_MEND}"):
                usual[fold(name)] = other
                continue
        near.add(name, group)
    return lambda name: usual.get(fold(name), name)


def namesake_numbers(
    lines: list[ImportLine], spell_player: Speller, spell_country: Speller, known: Iterable[str]
) -> dict[tuple[str, str], int]:
    """Asks about each new player who has characters in several countries.

    It numbers each pair of a player's name and a country that is a different person.
    """
    countries: dict[str, dict[str, ImportLine]] = defaultdict(dict)
    on_roster = set(map(fold, known))
    for line in lines:
        player = spell_player(line.row.text("Player"))
        country = spell_country(line.row.text("Country"))
        is_new = player and fold(player) not in on_roster
        if is_new and line.given("Country") and not line.given("Namesake"):
            countries[player].setdefault(country, line)
    numbers: dict[tuple[str, str], int] = {}
    for player, first_in in countries.items():
        if len(first_in) < 2:
            continue
        text = (
            f"{player} has characters in {listing(first_in)}, so these may be two people. Are they?"
        )
        advice = "They are read as one. If they are not, number them in a column headed Namesake."
        second = list(first_in.values())[1]
        if second.ask("Player", text, "Yes, one in each country", "No, it is one person", advice):
            numbers |= {(player, country): number for number, country in enumerate(first_in, 1)}
    return numbers
