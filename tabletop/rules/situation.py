"""What light, room, horses and aim do to a fighter's chances."""

from enum import StrEnum

from tabletop.rules.figures import band, halve

DODGE_CLASS = 3
OPEN_GROUND = 5
"""Thresholds of close mode run from 0 to 4. This one hinders nothing."""


class Sky(StrEnum):
    CLEAR = "clear"
    CLOUDY = "cloudy"
    OVERCAST = "overcast"


class Aim(StrEnum):
    HIGH = "high"
    MID = "middle"
    LOW = "low"


class Gait(StrEnum):
    STILL = "standing still"
    WALK = "walk"
    TROT = "trot"
    CANTER = "canter"
    GALLOP = "gallop"

    @property
    def is_fast(self) -> bool:
        return self in (Gait.CANTER, Gait.GALLOP)

    @property
    def fall_dice(self) -> int:
        """P-08."""
        return list(Gait).index(self) + 1


class Posture(StrEnum):
    STANDING = "standing"
    KNEELING = "kneeling"
    PRONE = "prone"


EXPOSURE = {Posture.STANDING: 0, Posture.KNEELING: 10, Posture.PRONE: 20}
"""P-07 and H-11: what a standing foe gains."""


def moon(day: int) -> str:
    return band(day, {1: "new", 3: "half", 13: "full", 18: "half", 28: "new"})


def darkness(day: int, sky: Sky, hexes_beyond_light: int | None = None) -> int:
    """H-22, eased by H-02 near a torch or lantern."""
    by_moon = {"full": 10, "half": 20, "new": 40}[moon(day)]
    penalty = by_moon + {Sky.CLEAR: 0, Sky.CLOUDY: 10, Sky.OVERCAST: 30}[sky]
    return -(penalty if hexes_beyond_light is None else min(penalty, 5 * hexes_beyond_light))


def close_mode(weapon_class: int, threshold: int, thrusting: bool = False) -> int:
    """H-21."""
    if threshold >= OPEN_GROUND:
        return 0
    return -10 * max(0, (halve(weapon_class) if thrusting else weapon_class) - threshold)


def aiming(aim: Aim, limb: str = "") -> int:
    """P-07, and H-26 for a head-butt or a kick, which each have a zone of their own."""
    natural = {"Head": Aim.HIGH, "Foot": Aim.LOW}.get(limb, Aim.MID)
    return -10 * abs(list(Aim).index(aim) - list(Aim).index(natural))


def class_shifts(gait: Gait) -> tuple[int, int]:
    """H-23: what a moving horse adds to the attack and the defence class."""
    if gait is Gait.STILL:
        return 0, 0
    return (0 if gait.is_fast else 1), -1
