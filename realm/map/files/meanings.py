"""Matches other map editors' terrain words to the rulebook's five terrains."""

import re
from enum import StrEnum

from club.spreadsheets import fold
from realm.rules.grid import Terrain


class Meaning(StrEnum):
    HILLS = "hills"
    FOREST = "forest"
    MOUNTAINS = "mountains"
    WASTELAND = "wasteland"
    SEA = "sea"
    HARCHAON_HILL = "harchaon_hill"
    NOTHING = "nothing"

    @property
    def terrain(self) -> Terrain | None:
        if self is Meaning.NOTHING:
            return None
        return Terrain.WASTELAND if self is Meaning.HARCHAON_HILL else Terrain(self)

    def label(self, forbidden_region: str) -> str:
        special = {"harchaon_hill": forbidden_region, "nothing": "No hex"}
        return special.get(self, self.capitalize())


FALLBACK = Meaning.HILLS
"""Offered where there is no clue: ordinary land."""

_KNOWN = {fold(m).removesuffix("s"): m for m in Meaning if m is not Meaning.NOTHING}

# The first that fits wins, so that forested hills are as slow to cross as forest.
_CLUES = [
    (meaning, re.compile(rf"\b(?:{stems})"))
    for meaning, stems in (
        (Meaning.HARCHAON_HILL, "harchaon"),
        (Meaning.SEA, "underwater|kelp"),
        (Meaning.MOUNTAINS, r"mount|mtn|peak|volcan|alp|cliff|crag|ridge|m$"),
        (Meaning.FOREST, r"forest|wood|jungle|rainforest|tree|firs?\b|pine|taiga|grove|f$"),
        (Meaning.WASTELAND, "waste|desert|dune|sand|tundra|barren|badland|swamp|marsh|wetland"),
        (Meaning.WASTELAND, r"bog|fen\b|snow|ice\b|glacier|lava|dust|rock|dark gr[ae]y"),
        (Meaning.HILLS, "hill|plain|grass|farm|field|meadow|moor|heath|steppe|savann|flat|beach"),
        (Meaning.HILLS, "island|bush|shrub|scrub|valley|prairie|land|h$"),
        (Meaning.SEA, r"sea\b|seas\b|ocean|water|lake|coast|bay\b|reef|shoal|blank|blue$|s$"),
        (Meaning.FOREST, "dark green"),
    )
]


def known(word: str) -> Meaning | None:
    """The meaning of a word that the rulebook itself uses, and so is certain."""
    return _KNOWN.get(fold(word).removesuffix("s"))


def guess(word: str) -> Meaning | None:
    if word == "~":
        return Meaning.SEA
    spaced = re.sub(r"[\W\d_]+", " ", word.casefold()).strip()
    return next((meaning for meaning, clue in _CLUES if clue.search(spaced)), None)
