"""H-33 to H-36: a suit of layered pieces."""

from collections.abc import Iterable
from dataclasses import replace
from enum import StrEnum
from fractions import Fraction
from functools import cached_property, reduce

from msgspec import Struct

from tabletop.rules.body import FACE, LOCATIONS, Area, Ratings, locations_in
from tabletop.rules.figures import half_up
from tabletop.rules.pieces import PIECES, Material, Piece, tenths

HOURS_A_DAY = 10


class Height(StrEnum):
    VERY_SHORT = "very short"
    SHORT = "short"
    AVERAGE = "average"
    TALL = "tall"
    VERY_TALL = "very tall"


class Frame(StrEnum):
    SCANT = "scant"
    LIGHT = "light"
    MEDIUM = "medium"
    HEAVY = "heavy"
    MASSIVE = "massive"


FOUND_HEIGHT = {3: Height.SHORT, 8: Height.AVERAGE, 14: Height.TALL}
FOUND_FRAME = {3: Frame.SCANT, 6: Frame.LIGHT, 9: Frame.MEDIUM, 13: Frame.HEAVY, 16: Frame.MASSIVE}


def size_factor(height: Height, frame: Frame) -> Fraction:
    return Fraction(6 + list(Height).index(height) + list(Frame).index(frame), 10)


def working_days(hours: int) -> int:
    return -(-hours // HOURS_A_DAY)


class Suit(Struct, frozen=True, dict=True):
    """`pieces` and `inferior` hold keys of `PIECES`."""

    pieces: tuple[str, ...] = ()
    inferior: tuple[str, ...] = ()
    height: Height = Height.AVERAGE
    frame: Frame = Frame.MEDIUM
    soaked: bool = False

    @cached_property
    def worn(self) -> list[Piece]:
        return [
            replace(piece, inferior=True)
            if piece.key in self.inferior and piece.rates.inferior
            else piece
            for piece in map(PIECES.__getitem__, self.pieces)
        ]

    @property
    def size(self) -> Fraction:
        return size_factor(self.height, self.frame)

    @cached_property
    def weight(self) -> Fraction:
        wet = [piece for piece in self.worn if self.soaked and piece.material is Material.QUILT]
        return tenths(self.size * sum(piece.weight for piece in self.worn + wet))

    @property
    def price(self) -> int:
        return half_up(self.size * sum(piece.price for piece in self.worn))

    @property
    def hours(self) -> int:
        return sum(piece.hours for piece in self.worn)

    @property
    def days(self) -> int:
        return working_days(self.hours)

    @property
    def hinders_sight(self) -> bool:
        """H-29: a helm that closes over the face, as spectacles and nasals do not."""
        return any(len({*piece.covers} & {*FACE}) >= 5 for piece in self.worn)

    def layers(self, location: str, behind: bool = False) -> list[Piece]:
        far_side = "front" if behind else "back"
        return [p for p in self.worn if location in p.covers and p.side != far_side]

    def at(self, location: str, behind: bool = False) -> Ratings:
        return _summed(self.layers(location, behind), location)

    def over(self, area: Area) -> Ratings:
        """H-36."""
        return Ratings(*map(half_up, self._weighted(locations_in(area))))

    @cached_property
    def average(self) -> int:
        """H-35. Fire is left out, which is the one reading that fits all the printed suits."""
        blunt, edge, point, _ = self._weighted(list(LOCATIONS))
        return half_up((blunt + edge + point) / 3)

    def _weighted(self, locations: list[str]) -> list[Fraction]:
        totals = [Fraction()] * 4
        for piece in self.worn:
            for key in {*piece.covers} & {*locations}:
                share = LOCATIONS[key].share / (1 if piece.side == "both" else 2)
                ratings = _summed([piece], key)
                totals = [total + share * r for total, r in zip(totals, ratings, strict=True)]
        surface = sum(LOCATIONS[key].share for key in locations)
        return [total / surface for total in totals]


def encumbrance(load: Fraction | int, endurance: int) -> int:
    """P-04, which prints "Encumbrance" where it means Endurance."""
    return half_up(Fraction(load, endurance))


def shortcomings(
    suit: Suit, endurance: int, move: int, other_load: Fraction | int = 0
) -> list[str]:
    """H-34: why this wearer should not wear the suit. Empty if they can bear it."""
    penalty = encumbrance(suit.weight + other_load, endurance)
    found = []
    if endurance <= suit.average:
        found.append(f"Endurance {endurance} should be above the average APV of {suit.average}.")
    if move <= penalty:
        found.append(f"Move {move} should be above the encumbrance penalty of {penalty}.")
    return found


def _summed(layers: Iterable[Piece], location: str) -> Ratings:
    total = reduce(Ratings.plus, (piece.protection for piece in layers), Ratings())
    # H-29: an eye slit lets in points, and in the printed grids fire as well.
    return total._replace(point=0, fire=0) if location == "Eyes" else total
