"""D-01 to D-07: two-dice damage, shields and armour. Half a die is read as a d3."""

from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct

from club.refusals import Refusal
from tabletop.rules.dice import Dice, d

HALF = d(1, 3)
BARE_HANDS = "Bare hands"
HEAVY_STEEL_STRENGTH = 9

DAMAGE = {
    BARE_HANDS: d(1),  # Read by `third`.
    "Empty hand, expert or veteran": HALF,
    "Empty hand, superior or master": d(1),
    "Small stick or stone": HALF,
    "Knife or truncheon": d(1),
    "Large stick, stone, whip or flail": d(1),
    "Club": d(1) + 2,
    "Maul, hammer or mace": d(1) + 4,
    "Sword or axe": d(2),
    "Staff": d(1) + 3,
    "Spear, pike or lance": d(2),
    "Two-handed sword, axe or halberd": d(3),
    "Claws or jaws, man-sized": d(1),
    "Claws or jaws, large beast": d(2),
    "Claws or jaws, great beast": d(3),
}


class ShieldSize(StrEnum):
    NONE = "no shield"
    SMALL = "small"
    MEDIUM = "medium"
    LARGE = "large"

    @property
    def uses(self) -> int:
        return list(ShieldSize).index(self)


class ShieldMaterial(StrEnum):
    WICKER = "wicker or hide"
    WOOD = "wood and hide"
    BOUND = "wood, hide and metal"
    BRONZE = "bronze"
    LIGHT_STEEL = "light steel"
    HEAVY_STEEL = "heavy steel"


class Make(NamedTuple):
    damage: Dice
    fails_at: int | None


MAKES = {
    ShieldMaterial.WICKER: Make(HALF, 10),
    ShieldMaterial.WOOD: Make(d(1), 20),
    ShieldMaterial.BOUND: Make(d(2), 30),
    ShieldMaterial.BRONZE: Make(d(2), None),
    ShieldMaterial.LIGHT_STEEL: Make(d(1), 40),
    ShieldMaterial.HEAVY_STEEL: Make(d(2), None),
}


class ArmourLayer(StrEnum):
    PADDED = "padded or quilted"
    HIDE = "hide or leather"
    CURED = "cured or hardened"
    MAIL = "mail"
    PARTIAL_PLATE = "partial plate"
    FULL_PLATE = "full plate"


class TwoDiceArms(Struct):
    """All that two-dice combat knows of a fighter, besides Strength and Agility."""

    survival: int
    most_survival: int
    weapons: list[str]
    layers: list[ArmourLayer] = []
    shield: ShieldSize = ShieldSize.NONE
    material: ShieldMaterial = ShieldMaterial.WOOD
    wear: int = 0
    uses_spent: int = 0
    shield_failed: bool = False

    @property
    def has_shield(self) -> bool:
        return self.shield is not ShieldSize.NONE and not self.shield_failed

    @property
    def uses_left(self) -> int:
        return self.shield.uses - self.uses_spent

    @property
    def make(self) -> Make:
        return MAKES[self.material]

    @property
    def armour(self) -> Dice:
        """D-06."""
        heavy = {ArmourLayer.PARTIAL_PLATE: d(1), ArmourLayer.FULL_PLATE: d(3)}
        return sum((heavy.get(layer, HALF) for layer in self.layers), Dice())


def third(face: int) -> int:
    """D-02."""
    return 1 if face <= 3 else 2


def catch_target(size: ShieldSize, strength: int, agility: int) -> int:
    """D-04: a medium shield may use either, and so uses the better."""
    return {ShieldSize.LARGE: strength, ShieldSize.SMALL: agility}.get(size, max(strength, agility))


def require_legal_shield(size: ShieldSize, material: ShieldMaterial, strength: int) -> None:
    """D-05."""
    if material is not ShieldMaterial.HEAVY_STEEL or size is ShieldSize.NONE:
        return
    if size is ShieldSize.LARGE:
        raise Refusal("illegal_shield", "A heavy steel shield is medium at the largest.")
    if strength < HEAVY_STEEL_STRENGTH:
        raise Refusal("illegal_shield", f"Heavy steel needs Strength {HEAVY_STEEL_STRENGTH}.")


def require_legal_layers(layers: list[ArmourLayer]) -> None:
    """D-06: partial plate goes over anything soft or mail, and mail goes over padding."""
    if ArmourLayer.FULL_PLATE in layers and len(layers) > 1:
        raise Refusal("illegal_layers", "Full plate is worn with no other armour.")
    beneath = {*layers} - {ArmourLayer.PARTIAL_PLATE}
    if len(beneath) > 1 and beneath != {ArmourLayer.PADDED, ArmourLayer.MAIL}:
        raise Refusal(
            "illegal_layers",
            "Those cannot be layered. Wear one kind, or mail over padding, "
            "with or without partial plate.",
        )


def net_damage(damage: int, *deflected: int) -> int:
    """D-07."""
    return max(0, damage - sum(deflected))
