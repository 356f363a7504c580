"""The outline of a body, in a box of 330 by 384, with a larger head beside it."""

from typing import NamedTuple

from tabletop.rules.armour import Suit
from tabletop.rules.body import LOCATIONS, Aspect
from tabletop.rules.figures import band

SHADES = {0: 0, 1: 1, 4: 2, 8: 3, 13: 4, 19: 5}
KEY = ["Bare", "1 to 3", "4 to 7", "8 to 12", "13 to 18", "19 or more"]


class BodyShape(NamedTuple):
    location: str
    path: str
    x: int = 0
    y: int = 0
    """Where its figure goes, if it has room for one."""
    paired: bool = False
    """Drawn again, mirrored, for the other side of the body."""


SHAPES = [
    BodyShape("Sk", "M88 34a22 26 0 0 1 44 0z", 110, 29),
    BodyShape("Nk", "M97 54h26v18h-26z", 110, 68),
    BodyShape("Cheeks", "M88 34h44q0 22-22 24t-22-24z"),
    BodyShape("Sh", "M68 72q-16 2-18 22h120q-2-20-18-22z", 110, 88),
    BodyShape("Tx", "M75 94h70v44h-70z", 110, 121),
    BodyShape("Ab", "M75 138h70l-3 34h-64z", 110, 160),
    BodyShape("Hp", "M78 172h64l6 36h-25v-17h-26v17h-25z", 110, 187),
    BodyShape("Gr", "M97 191h26v17l-13 8l-13-8z", 110, 206),
    BodyShape("Ua", "M50 94h25l-5 46h-25z", 60, 122, paired=True),
    BodyShape("El", "M45 140h25l-2 19h-25z", 57, 154, paired=True),
    BodyShape("Fo", "M43 159h25l-6 43h-22z", 53, 184, paired=True),
    BodyShape("Ha", "M40 202h22q3 29-11 29t-11-29z", 51, 219, paired=True),
    BodyShape("Th", "M72 208h25l11 7l-4 61h-28z", 90, 248, paired=True),
    BodyShape("Kn", "M76 276h28v20h-28z", 90, 291, paired=True),
    BodyShape("Ca", "M76 296h28l-3 58h-22z", 90, 328, paired=True),
    BodyShape("Ft", "M79 354h22v23h-37q0-12 15-14z", 88, 372, paired=True),
    BodyShape("Sk", "M218 62a42 48 0 0 1 84 0z", 260, 46),
    BodyShape("Eyes", "M218 62h84v20h-84z", 260, 77),
    BodyShape("Ears", "M218 66q-20-6-20 16t20 22zM302 66q20-6 20 16t-20 22z", 208, 89),
    BodyShape("Cheeks", "M218 82h29v26h-29zM302 82h-29v26h29z", 232, 100),
    BodyShape("Nose", "M247 82h26v26h-26z", 260, 100),
    BodyShape("Mouth", "M240 108h40v19h-40z", 260, 123),
    BodyShape("Jaw", "M218 108h22v19h40v-19h22q-4 44-42 44t-42-44z", 260, 145),
]


class Part(NamedTuple):
    shape: BodyShape
    name: str
    protection: int
    shade: int


def parts(suit: Suit, aspect: Aspect) -> list[Part]:
    rated = [(shape, suit.at(shape.location).of(aspect)) for shape in SHAPES]
    return [Part(s, LOCATIONS[s.location].name, apv, band(apv, SHADES)) for s, apv in rated]
