"""P-02 to P-04: a Pendragon knight's statistics, in HârnMaster's terms."""

from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from tabletop.rules.armour import Suit
from tabletop.rules.figures import half_up, mean

PER_SKILL_POINT = 5


class Helm(StrEnum):
    HALF = "half-helm"
    THREE_QUARTER = "three-quarter helm"
    GREAT = "great helm"


class Profile(NamedTuple):
    endurance: int
    move: int
    dodge: int
    unarmed: int


def profile(strength: int, constitution: int, size: int, dexterity: int) -> Profile:
    return Profile(
        endurance=mean(strength, constitution, size),
        move=mean(strength, dexterity),
        dodge=dexterity * PER_SKILL_POINT,
        unarmed=half_up(Fraction(strength + dexterity, 2) * 3),
    )


def harness(helm: Helm) -> Suit:
    """Pendragon's reinforced chainmail."""
    helms = {
        Helm.HALF: "plate-half-helm",
        Helm.THREE_QUARTER: "plate-3-4-helm-pendragon",
        Helm.GREAT: "plate-great-helm",
    }
    body = "quilt-tunic mail-hauberk-pendragon cloth-surcoat-pendragon mail-leggings-pendragon"
    return Suit((*body.split(), "mail-mittens", helms[helm]))
