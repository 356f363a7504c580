"""Making a HârnMaster character: attributes, opening skills, specialties and languages."""

from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from tabletop.rules.figures import band, half_up, halve

KEY_ATTRIBUTES = ("Strength", "Stamina", "Dexterity", "Agility", "Intelligence", "Aura", "Will")
OTHER_ATTRIBUTES = ("Eyesight", "Hearing", "Smell", "Voice", "Comeliness")
BASE_ATTRIBUTE = 8
HIGHEST_ATTRIBUTE = 18
FULL_POOL = 50
KEY_POOL = 30
SPECIALTY_BONUS = 10

FREE_LORE = {"Cookery": 3, "Folklore": 2, "Physician": 1}
"""H-01: one of these is free, at this multiple of its skill base."""
MILITIA_SKILLS = 2
_TRADES = (
    "animal trainer,apothecary,chandler,charcoaler,clothier,cook,embalmer,farmer,glassworker,"
    "herdsman,hideworker,jeweller,lexigrapher,locksmith,longshoreman,mason,metalsmith,miller,"
    "ostler,perfumer,potter,salter,teamster,tentmaker,timberwright,toymaker,weaponcrafter,"
    "woodcrafter"
)
MILITIA_TRADES = _TRADES.split(",")


class SkillOrigin(StrEnum):
    """How a skill was acquired, which decides its specialties."""

    AUTOMATIC = "automatic"
    OCCUPATIONAL = "occupational"
    OCCUPATIONAL_TRAINED = "occupational, at OML+SB or better"
    OPTIONAL = "optional"
    MILITIA = "militia"
    FREE_LORE = "free lore"
    LANGUAGE = "language or script"


def point_cost(start: int, end: int) -> int:
    """H-03: negative when the attribute is lowered."""

    def worth(score: int) -> int:
        return sum(max(1, step - 14) for step in range(1, score + 1))

    return worth(end) - worth(start)


def truncation(opening: int) -> list[int]:
    """H-05: the level after each halving. Empty if it is not above 60."""
    steps, threshold = [], 60
    while opening > threshold:
        opening = threshold + halve(opening - threshold)
        steps.append(opening)
        threshold += 10
    return steps


def specialties_allowed(mastery: int, opening: SkillOrigin) -> int:
    """H-06: one from ML 70 and one for each skill index after, besides a trade's own."""
    return max(0, mastery // 10 - 6) + (opening is SkillOrigin.OCCUPATIONAL_TRAINED)


def craftsman_specialties(mastery: int) -> int:
    return max(1, mastery // 10 - 5)


STARS = {1: (50, 10), 2: (60, 10), 3: (70, 10), 4: (80, 20), 5: (100, 20)}
"""H-06: a craftsman's ML is the first figure plus a die with the second's sides."""


def weapon_ceiling(base: int, initiative: int, in_combat: bool) -> int:
    """H-10. A specialty's bonus comes on top, so it may stand 10 above Initiative."""
    return initiative if in_combat else min(base * 5, initiative)


def rolled_move(agility: int, roll: int) -> int:
    """H-15: from 3d6."""
    tenths = band(roll, {3: 8, 5: 9, 8: 10, 14: 11, 17: 12})
    return max(agility - 4, min(agility + 4, half_up(Fraction(agility * tenths, 10))))


class Tongues(NamedTuple):
    native: tuple[str, ...]
    lesser: tuple[str, ...] = ()
    """Spoken at 10 below the native tongue."""
    trade: str = ""
    """May open at SB×3, and not SB×2, for those who deal with its speakers."""


_PEOPLES = {
    Tongues(("Hârnic",)): (
        "Bujoc,Chelni,Chybisa,Chymak,Gozyda,Hodiri,Kaldor,Kanday,Kath,Melderyn,Mendar-Haruchi,"
        "Pagaelin,Rethem,Solori,Thardic Republic,Trobridge,Tulwyn"
    ),
    Tongues(("Jarinese",)): "Adaenum,Anoa,Equani,Kabloqui,Noron’s Keep,Urdu",
    Tongues(("Jarinese",), trade="Hârnic"): "Azadmere (Jarin),Evael (Jarin),Kubora,Taelda",
    Tongues(("Jarinese",), trade="Orbaalese"): "Ymodi",
    Tongues(("Hârnic", "Ivashi")): "Araka-Kalai",
    Tongues(("Khuzan",), ("Jarinese", "Hârnic")): "Azadmere (Khuzdul)",
    Tongues(("Sindarin",), ("Jarinese", "Hârnic")): "Evael (Sindarin)",
    Tongues(("Kamakin",)): "Kamaki",
    Tongues(("Ivinian", "Orbaalese")): "Orbaal (Ivinian)",
    Tongues(("Jarinese", "Orbaalese"), trade="Hârnic"): "Orbaal (Jarin)",
}
CULTURES = dict(
    sorted((name, tongues) for tongues, names in _PEOPLES.items() for name in names.split(","))
)


def native_languages(culture: str, base: int, class_bonus: int) -> dict[str, int]:
    """H-01."""
    tongues, mastery = CULTURES[culture], base + class_bonus
    return dict.fromkeys(tongues.native, mastery) | dict.fromkeys(tongues.lesser, mastery - 10)
