"""From impact to wound, and on to bleeding, healing, falls and hunger."""

from bisect import bisect_right
from enum import StrEnum

from msgspec import Struct

from tabletop.rules.body import Area, Aspect, Ratings
from tabletop.rules.dice import Dice, d
from tabletop.rules.figures import band
from tabletop.rules.situation import Aim
from tabletop.rules.success import Level

POINTS_A_LEVEL = 5
STANCHING_BONUS = 50

AREA_STRUCK = {
    Aim.HIGH: {1: Area.HEAD, 46: Area.ARM, 76: Area.TORSO},
    Aim.MID: {1: Area.HEAD, 16: Area.ARM, 31: Area.TORSO, 81: Area.LEG},
    Aim.LOW: {1: Area.ARM, 16: Area.TORSO, 51: Area.LEG},
}
WOUND_WORDS = {
    Aspect.BLUNT: "bruise",
    Aspect.EDGE: "cut",
    Aspect.POINT: "stab",
    Aspect.FIRE: "burn",
}
_FALL_HEIGHTS = [
    5, 12, 20, 30, 45, 65, 85, 105, 130, 155, 185, 220, 255, 295, 335, 375, 420, 470, 520, 570,
    630, 685, 745, 810, 875, 945, 1015, 1090, 1165, 1245, 1330, 1415, 1500, 1590, 1680, 1775, 1875,
]  # fmt: skip


class Condition(StrEnum):
    """From best to worst."""

    AWAKE = "awake"
    UNCONSCIOUS = "unconscious"
    SHOCK = "in shock"
    COMA = "in a coma"
    DEAD = "dead"


class Wound(Struct):
    code: str
    kind: str
    place: str
    bleeding: bool = False
    points: int = 0
    healing_target: int | None = None

    def __str__(self) -> str:
        return f"{self.code} {self.kind}" + (f", {self.place}" if self.place else "")

    @property
    def level(self) -> int:
        return int(self.code[1])

    def heal(self, level: Level) -> None:
        """H-31."""
        lost, self.points = divmod(self.points + healing_points(level), POINTS_A_LEVEL)
        if lost:
            self.code = code_of(self.level - lost)


def code_of(level: int) -> str:
    return band(level, {0: "M", 2: "S", 4: "G"}) + str(level)


def healing_points(level: Level) -> int:
    return max(0, level - Level.MF)


def severity(effective: int, area: Area | None) -> str:
    """H-37: empty if nothing got through. With no area, as for average APV, 17 may kill."""
    worst = "G5" if area in (Area.ARM, Area.LEG) else "K5"
    return band(max(0, effective), {0: "", 1: "M1", 5: "S2", 9: "S3", 13: "G4", 17: worst})


def through_armour(
    rolled: int, impact: Ratings, aspect: Aspect, armour: Ratings
) -> tuple[Aspect, int]:
    """The aspect and effective impact. H-28: a stopped edge or point tries again as blunt."""
    effective = rolled + impact.of(aspect) - armour.of(aspect)
    if effective <= 0 and aspect in (Aspect.EDGE, Aspect.POINT):
        return Aspect.BLUNT, rolled + impact.blunt - armour.blunt
    return aspect, effective


def shock_dice(new_level: int, earlier_penalty: int) -> Dice:
    """H-13."""
    return d(new_level) + earlier_penalty


def after_blood_loss(lost: int, endurance: int) -> Condition:
    """H-30."""
    stages = {0: Condition.AWAKE, 2: Condition.SHOCK, 3: Condition.COMA, 4: Condition.DEAD}
    return band(4 * lost // endurance, stages)


def fall_dice(feet: int) -> Dice:
    """H-08."""
    if feet < 1:
        return Dice()
    number = bisect_right(_FALL_HEIGHTS, feet)
    return d(number) if number else d(1, 3)


def fall_speed(feet: int) -> int:
    """In km/h, by free fall at 9.8 m/s². The printed speeds are about half of these."""
    return round((2 * 9.8 * feet * 0.3048) ** 0.5 * 3.6)


def places_hurt(roll: int) -> int:
    """H-08: from 1d6. Each place after the first takes half of what the one before took."""
    return band(roll, {1: 1, 4: 2, 6: 3})


class Ration(StrEnum):
    FULL = "a full ration"
    THREE_QUARTERS = "three quarters"
    HALF = "half"
    QUARTER = "a quarter"
    NONE = "nothing"


def hunger_after(pool: list[int], ration: Ration, water: bool = True) -> list[int]:
    """H-09: the sides of the pool's dice after one more day. A flat 1 is a die of one side."""
    sides = {Ration.THREE_QUARTERS: 1, Ration.HALF: 2, Ration.QUARTER: 3, Ration.NONE: 6}
    if ration is Ration.FULL and water:
        return sorted(pool)[:-1]
    added = [sides[ration]] if ration in sides else []
    return sorted(pool + added + ([] if water else [6, 6]))


def hunger_dice(pool: list[int]) -> Dice:
    return Dice(tuple(sides for sides in pool if sides > 1), pool.count(1))


def malnutrition(roll: int, endurance: int) -> int:
    """A level for each multiple of Endurance that the roll exceeds."""
    return max(0, roll - 1) // endurance
