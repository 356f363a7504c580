"""Weapons: the twelve that P-02 lists, and what hands, whetstones and hard knocks do to them."""

from enum import StrEnum

from msgspec import Struct

from tabletop.rules.body import Aspect, Ratings

UNARMED = "Unarmed"
SHIELD = "Shield"
SHARPNESS_COST = (0, 1, 3)
"""H-17: the quality lost to an ordinary, a fine and a razor edge."""


class Grip(StrEnum):
    INTENDED = "as it is meant to be held"
    ONE_HAND = "in the main hand alone"
    OFF_HAND = "in the other hand alone"
    COUCHED = "couched"


class Weapon(Struct):
    name: str
    skill: str
    weight: float
    quality: int
    attack: int
    defence: int
    base_impact: Ratings
    one_hand_penalty: int = 0
    off_hand_penalty: int | None = None
    grip: Grip = Grip.INTENDED
    sharpness: int = 0
    dropped: bool = False
    broken: bool = False

    def __str__(self) -> str:
        return self.name

    @property
    def is_shield(self) -> bool:
        return self.skill == SHIELD

    @property
    def is_limb(self) -> bool:
        return self.skill == UNARMED

    @property
    def ready(self) -> bool:
        return not (self.dropped or self.broken)

    @property
    def needs_both_hands(self) -> bool:
        return bool(self.one_hand_penalty) and self.grip is Grip.INTENDED

    @property
    def hand_penalty(self) -> int:
        penalties = {Grip.ONE_HAND: self.one_hand_penalty, Grip.OFF_HAND: self.off_hand_penalty}
        return penalties.get(self.grip) or 0

    @property
    def impact(self) -> Ratings:
        return in_hand(sharpened(self.base_impact, self.sharpness), self.hand_penalty)

    @property
    def aspects(self) -> list[Aspect]:
        """Those that it can strike with, the best first. Anything can be used to club."""
        usable = [a for a in Aspect if a is Aspect.BLUNT or self.base_impact.of(a)]
        return sorted(usable, key=self.base_impact.of, reverse=True)


def in_hand(impact: Ratings, penalty: int) -> Ratings:
    """H-16."""
    loss = -(-penalty // 10)
    return Ratings(*(max(0, rating - loss) for rating in impact))


def sharpened(impact: Ratings, level: int) -> Ratings:
    """H-17: the bonus is never more than the rating that it is added to."""
    return impact._replace(
        edge=impact.edge + min(level, impact.edge), point=impact.point + min(level, impact.point)
    )


def damage_check(roll: int, quality: int) -> str:
    """H-18."""
    if roll <= quality:
        return "Unharmed"
    return "Loses 1 quality" if roll == quality + 1 else "Breaks"


def limbs() -> list[Weapon]:
    return [
        Weapon("Hand", UNARMED, 0, 0, 0, 3, Ratings(0)),
        Weapon("Foot", UNARMED, 0, 0, 1, 1, Ratings(1)),
        Weapon("Head", UNARMED, 0, 0, 0, 0, Ratings(1)),
    ]


def armoury() -> dict[str, Weapon]:
    """Fresh copies, since each weapon wears in its own way."""
    weapons = [
        Weapon("Broadsword", "Sword", 3, 12, 3, 2, Ratings(3, 5, 3)),
        Weapon("Battlesword", "Sword", 8, 13, 5, 2, Ratings(5, 8, 4), 20),
        Weapon("Dagger", "Dagger", 1, 11, 1, 0, Ratings(1, 2, 5)),
        Weapon("Mace", "Mace", 4, 11, 3, 1, Ratings(6)),
        Weapon("Battleaxe", "Axe", 6, 12, 4, 2, Ratings(6, 9, 6), 15),
        Weapon("Ball and chain", "Flail", 4, 12, 4, 2, Ratings(6, 0, 4)),
        Weapon("Spear", "Spear", 5, 11, 4, 2, Ratings(4, 0, 7), 10),
        Weapon("Lance", "Lance", 8, 11, 5, 1, Ratings(8, 0, 4), 15),
        Weapon("Kite shield", SHIELD, 7, 14, 1, 5, Ratings(3, 0, 3)),
    ]
    return {weapon.name: weapon for weapon in weapons}


def jousting_lance() -> Weapon:
    """H-25 gives its weight, quality and impact; its classes are those of P-02's lance."""
    return Weapon("Jousting lance", "Lance", 8, 8, 5, 1, Ratings(4), 15, grip=Grip.COUCHED)
