"""The body's locations and areas, and the four ways of hurting it."""

from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple


class Aspect(StrEnum):
    BLUNT = "blunt"
    EDGE = "edge"
    POINT = "point"
    FIRE = "fire"


class Ratings(NamedTuple):
    """A figure for each aspect: armour's protection, or a weapon's impact."""

    blunt: int = 0
    edge: int = 0
    point: int = 0
    fire: int = 0

    def of(self, aspect: Aspect) -> int:
        return self[list(Aspect).index(aspect)]

    def plus(self, other: "Ratings") -> "Ratings":
        return Ratings(*map(sum, zip(self, other, strict=True)))


class Area(StrEnum):
    HEAD = "head"
    ARM = "arm"
    TORSO = "torso"
    LEG = "leg"


class Location(NamedTuple):
    name: str
    area: Area
    share: Fraction
    """H-32: per cent of the body's surface."""


LOCATIONS = {
    key: Location(name, area, Fraction(share))
    for key, name, area, share in [
        ("Sk", "skull", Area.HEAD, "4"),
        ("Eyes", "eyes", Area.HEAD, "0.45"),
        ("Nose", "nose", Area.HEAD, "0.45"),
        ("Cheeks", "cheeks", Area.HEAD, "1.05"),
        ("Ears", "ears", Area.HEAD, "0.3"),
        ("Mouth", "mouth", Area.HEAD, "0.3"),
        ("Jaw", "jaw", Area.HEAD, "0.45"),
        ("Nk", "neck", Area.HEAD, "4"),
        ("Sh", "shoulders", Area.TORSO, "4"),
        ("Ua", "upper arms", Area.ARM, "6"),
        ("El", "elbows", Area.ARM, "2"),
        ("Fo", "forearms", Area.ARM, "5"),
        ("Ha", "hands", Area.ARM, "4"),
        ("Tx", "thorax", Area.TORSO, "12"),
        ("Ab", "abdomen", Area.TORSO, "12"),
        ("Hp", "hips", Area.TORSO, "9"),
        ("Gr", "groin", Area.TORSO, "1"),
        ("Th", "thighs", Area.LEG, "15"),
        ("Kn", "knees", Area.LEG, "3"),
        ("Ca", "calves", Area.LEG, "10"),
        ("Ft", "feet", Area.LEG, "6"),
    ]
}
FACE = ("Eyes", "Nose", "Cheeks", "Ears", "Mouth", "Jaw")


def locations_in(area: Area) -> list[str]:
    return [key for key, location in LOCATIONS.items() if location.area is area]
