"""What an officer must choose before characters are merged: a country, or a spell's words."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from club.models import Character
from club.services.merging import Twins
from magic.models import Incantation, Spell


@dataclass(frozen=True)
class MergeClash:
    stays: Character
    spell: Spell | None
    """None if the clash is about the country."""
    versions: dict[Character, str]

    @property
    def name(self) -> str:
        """Its key among the choices, and its field on the form."""
        return (
            f"words_{self.stays.pk}_{self.spell.pk}" if self.spell else f"country_{self.stays.pk}"
        )

    @property
    def subject(self) -> str:
        return f"{self.stays}’s words for {self.spell}" if self.spell else f"{self.stays}’s country"

    def settle(self, chosen: Character) -> None:
        """Gives the character that stays the chosen one's version."""
        if self.spell:
            words = {"text": self.versions[chosen]}
            self.stays.incantations.update_or_create(spell=self.spell, defaults=words)
        else:
            Character.objects.filter(pk=self.stays.pk).update(country=chosen.country_id)


def clashes(twins: Twins) -> list[MergeClash]:
    found = (clash for stays in dict.fromkeys(twins.values()) for clash in _compare(stays, twins))
    return [clash for clash in found if len(set(clash.versions.values())) > 1]


def _compare(stays: Character, twins: Twins) -> Iterator[MergeClash]:
    same = [stays, *(gone for gone in twins if twins[gone] == stays)]
    yield MergeClash(stays, None, {each: each.country.name for each in same if each.country})
    words: dict[Spell, dict[Character, str]] = defaultdict(dict)
    for character in same:
        written = Incantation.objects.filter(character=character).exclude(text="")
        for incantation in written.select_related("spell"):
            words[incantation.spell][character] = incantation.text
    yield from (MergeClash(stays, spell, versions) for spell, versions in words.items())
