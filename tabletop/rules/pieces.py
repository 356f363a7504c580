"""H-32: the materials of armour, and the pieces that are made of them."""

import re
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from functools import cached_property
from typing import Literal, NamedTuple

from tabletop.rules.body import LOCATIONS, Ratings
from tabletop.rules.figures import half_up

INFERIOR_PRICE = Fraction(9, 10)


class Material(StrEnum):
    CLOTH = "cloth"
    QUILT = "quilt"
    LEATHER = "leather"
    KURBUL = "kurbul"
    RING = "ring"
    MAIL = "mail"
    SCALE = "scale"
    PLATE = "plate"


class Rates(NamedTuple):
    """Pounds, pence and hours are for each per cent of the body that is covered."""

    pounds: Fraction
    pence: int
    hours: int
    protection: Ratings
    inferior: Ratings | None = None
    """At −1 quality, which the printed suits show for the metals alone."""


RATES = {
    Material.CLOTH: Rates(Fraction("0.1"), 2, 1, Ratings(1, 1, 1, 1)),
    Material.QUILT: Rates(Fraction("0.3"), 4, 4, Ratings(5, 3, 2, 4)),
    Material.LEATHER: Rates(Fraction("0.2"), 4, 2, Ratings(2, 4, 3, 3)),
    Material.KURBUL: Rates(Fraction("0.25"), 5, 5, Ratings(4, 5, 4, 3)),
    Material.RING: Rates(Fraction("0.4"), 7, 9, Ratings(3, 6, 4, 3), Ratings(3, 5, 4, 3)),
    Material.MAIL: Rates(Fraction("0.5"), 15, 13, Ratings(2, 8, 5, 1), Ratings(1, 7, 4, 1)),
    Material.SCALE: Rates(Fraction("0.7"), 10, 20, Ratings(5, 9, 4, 5), Ratings(4, 8, 4, 4)),
    Material.PLATE: Rates(Fraction("0.8"), 25, 30, Ratings(6, 10, 6, 2), Ratings(5, 9, 5, 1)),
}


@dataclass(frozen=True)
class Piece:
    material: Material
    name: str
    coverage: str
    side: Literal["both", "front", "back"] = "both"
    printed_weight: str = ""
    """P-03 weighs its pieces itself, and not always as H-32 would."""
    inferior: bool = False

    def __str__(self) -> str:
        return f"{self.material.capitalize()} {self.name}"

    @cached_property
    def key(self) -> str:
        return re.sub(r"[^a-z0-9]+", "-", str(self).lower()).strip("-")

    @property
    def covers(self) -> list[str]:
        return self.coverage.split()

    @property
    def rates(self) -> Rates:
        return RATES[self.material]

    @property
    def share(self) -> Fraction:
        whole = sum((LOCATIONS[key].share for key in self.covers), Fraction())
        return whole if self.side == "both" else whole / 2

    @property
    def weight(self) -> Fraction:
        if self.printed_weight:
            return Fraction(self.printed_weight)
        return tenths(self.share * self.rates.pounds)

    @property
    def price(self) -> int:
        listed = half_up(self.share * self.rates.pence)
        return half_up(listed * INFERIOR_PRICE) if self.inferior else listed

    @property
    def hours(self) -> int:
        return half_up(self.share * self.rates.hours)

    @property
    def protection(self) -> Ratings:
        return (self.inferior and self.rates.inferior) or self.rates.protection


def tenths(pounds: Fraction) -> Fraction:
    return Fraction(half_up(pounds * 10), 10)


_HARN = [
    Piece(Material.CLOTH, "Cap/Hat", "Sk"),
    Piece(Material.CLOTH, "Hood", "Sk Ears Nk"),
    Piece(Material.CLOTH, "Tunic", "Ua Sh Tx Ab Gr Hp"),
    Piece(Material.CLOTH, "Tunic/Ls", "Fo El Ua Sh Tx Ab Gr Hp"),
    Piece(Material.CLOTH, "Tunic/Lg", "Fo El Ua Sh Tx Ab Gr Hp Th"),
    Piece(Material.CLOTH, "Surcoat", "Sh Tx Ab Gr Hp Th"),
    Piece(Material.CLOTH, "Robe", "Fo El Ua Sh Tx Ab Gr Hp Th Kn Ca"),
    Piece(Material.CLOTH, "Leggings", "Gr Hp Th Kn Ca Ft"),
    Piece(Material.QUILT, "Arming Cap", "Sk"),
    Piece(Material.QUILT, "Cowl", "Sk Jaw Ears Nk"),
    Piece(Material.QUILT, "Tunic", "Ua Sh Tx Ab Gr Hp"),
    Piece(Material.QUILT, "Gambeson", "Fo El Ua Sh Tx Ab Gr Hp Th"),
    Piece(Material.QUILT, "Leggings", "Gr Hp Th Kn Ca Ft"),
    Piece(Material.QUILT, "Mittens", "Ha"),
    Piece(Material.QUILT, "Fur Vest", "Sh Tx Ab"),
    Piece(Material.LEATHER, "Cap/Hat", "Sk"),
    Piece(Material.LEATHER, "Hood", "Sk Ears Nk"),
    Piece(Material.LEATHER, "Tunic", "Ua Sh Tx Ab Gr Hp"),
    Piece(Material.LEATHER, "Tunic/Ls", "Fo El Ua Sh Tx Ab Gr Hp"),
    Piece(Material.LEATHER, "Hauberk", "Fo El Ua Sh Tx Ab Gr Hp Th"),
    Piece(Material.LEATHER, "Leggings", "Gr Hp Th Kn Ca Ft"),
    Piece(Material.LEATHER, "Shoes", "Ft"),
    Piece(Material.LEATHER, "Calf Boots", "Ca Ft"),
    Piece(Material.LEATHER, "Knee Boots", "Kn Ca Ft"),
    Piece(Material.LEATHER, "Gauntlets", "Ha"),
    Piece(Material.LEATHER, "Vest", "Sh Tx Ab"),
    Piece(Material.KURBUL, "Half-Helm", "Sk"),
    Piece(Material.KURBUL, "Cuirass", "Tx Ab"),
    Piece(Material.KURBUL, "Ailettes", "Sh"),
    Piece(Material.KURBUL, "Rerebraces", "Ua"),
    Piece(Material.KURBUL, "Coudes", "El"),
    Piece(Material.KURBUL, "Vambraces", "Fo"),
    Piece(Material.KURBUL, "Kneecops", "Kn"),
    Piece(Material.KURBUL, "Greaves", "Ca"),
    Piece(Material.RING, "Half-Helm", "Sk"),
    Piece(Material.RING, "Nasal Helm", "Sk Nose"),
    Piece(Material.RING, "Vest", "Sh Tx Ab"),
    Piece(Material.RING, "Byrnie", "Ua Sh Tx Ab Gr Hp"),
    Piece(Material.RING, "Hauberk/Sh", "Fo El Ua Sh Tx Ab Gr Hp"),
    Piece(Material.RING, "Hauberk", "Fo El Ua Sh Tx Ab Gr Hp Th"),
    Piece(Material.RING, "Leggings", "Gr Hp Th Kn Ca Ft"),
    Piece(Material.RING, "Gauntlets", "Ha"),
    Piece(Material.MAIL, "Coif", "Sk Jaw Ears Nk"),
    Piece(Material.MAIL, "Vest", "Sh Tx Ab"),
    Piece(Material.MAIL, "Byrnie", "Ua Sh Tx Ab Gr Hp"),
    Piece(Material.MAIL, "Hauberk/Sh", "Fo El Ua Sh Tx Ab Gr Hp"),
    Piece(Material.MAIL, "Hauberk", "Fo El Ua Sh Tx Ab Gr Hp Th"),
    Piece(Material.MAIL, "Hauberk/Lg", "Fo El Ua Sh Tx Ab Gr Hp Th Kn"),
    Piece(Material.MAIL, "Chausses", "Hp Th Kn Ca Ft"),
    Piece(Material.MAIL, "Mittens", "Ha"),
    Piece(Material.MAIL, "Hood", "Sk Ears Nk"),
    Piece(Material.MAIL, "Hauberk/Ss", "Ua Sh Tx Ab Gr Hp Th"),
    Piece(Material.SCALE, "Coif", "Sk Jaw Ears Nk"),
    Piece(Material.SCALE, "Vest", "Sh Tx Ab"),
    Piece(Material.SCALE, "Byrnie", "Ua Sh Tx Ab Gr Hp"),
    Piece(Material.SCALE, "Hauberk/Ss", "Ua Sh Tx Ab Gr Hp Th"),
    Piece(Material.PLATE, "Half-Helm", "Sk"),
    Piece(Material.PLATE, "Nasal Helm", "Sk Nose"),
    Piece(Material.PLATE, "3/4-Helm", "Sk Eyes Nose Cheeks Mouth Jaw"),
    Piece(Material.PLATE, "Great Helm", "Sk Nk Eyes Nose Cheeks Ears Mouth Jaw"),
    Piece(Material.PLATE, "Breastplate", "Tx Ab", side="front"),
    Piece(Material.PLATE, "Backplate", "Tx Ab", side="back"),
    Piece(Material.PLATE, "Ailettes", "Sh"),
    Piece(Material.PLATE, "Rerebraces", "Ua"),
    Piece(Material.PLATE, "Coudes", "El"),
    Piece(Material.PLATE, "Vambraces", "Fo"),
    Piece(Material.PLATE, "Kneecops", "Kn"),
    Piece(Material.PLATE, "Greaves", "Ca"),
    Piece(Material.PLATE, "Gjermundbu", "Sk Eyes Nose"),
    Piece(Material.PLATE, "Cuirass", "Tx Ab"),
]
_PENDRAGON = [
    Piece(material, f"{name} (Pendragon)", coverage, printed_weight=weight)
    for material, name, coverage, weight in [
        (Material.CLOTH, "Surcoat", "Sh Tx Ab Hp Gr Th", "7.8"),
        (Material.MAIL, "Hauberk", "Fo El Ua Sh Tx Ab Hp Gr Th", "32.5"),
        (Material.MAIL, "Leggings", "Hp Gr Th Kn Ca Ft", "22"),
        (Material.PLATE, "3/4-Helm", "Sk Eyes Nose Cheeks Ears Mouth Jaw", "5.6"),
    ]
]
PIECES = {piece.key: piece for piece in _HARN + _PENDRAGON}
