"""Small pictures of what countries build and do. Each stands on its origin, lit from the west.

Flags, roofs and sails are `currentColor`, which is the owner's tint.
"""

from realm.map.drawing.svg import BLOOD, INK, tag
from realm.rules.reference import Asset

_STONE, _SHADE, _WOOD, _GOLD = "#fbf5e4", "#c9bba0", "#8a5d36", "#f0c03f"
_TINT = "currentColor"


def _shape(d: str, fill: str = "none", **attributes: str | float) -> str:
    return tag("path", d=d, fill=fill, **attributes)


def _flat(d: str, fill: str) -> str:
    return _shape(d, fill, stroke="none")


def _fine(d: str, fill: str = "none") -> str:
    return _shape(d, fill, stroke_width=0.9)


def _flag(x: float, y: float) -> str:
    return _fine(f"M{x} {y}v-10m0 0q3-1 5 .5t6 1q-3 3-6 2t-5 1.5", _TINT)


def _turret(x: float, width: float, height: float, foot: float = 0) -> str:
    """A tower with three merlons, shaded down its eastern side."""
    left, top, tooth = x - width / 2, foot - height, (width + 3) / 5
    teeth = f"h{tooth}v2.5h{tooth}v-2.5" * 2 + f"h{tooth}"
    return (
        _shape(f"M{left} {foot}V{top + 7}l-1.5-2v-5{teeth}v5l-1.5 2V{foot}z", _STONE)
        + _flat(f"M{x + width / 5} {top + 7}H{x + width / 2}V{foot}H{x + width / 5}z", _SHADE)
        + _shape(f"M{x - 0.5} {top + 10}v3", stroke_width=1.7)
    )


def _wall(half: int, height: int) -> str:
    teeth = "h3v2h2v-2" * ((2 * half - 3) // 5)
    return _shape(f"M{-half} 0v{-height}{teeth}H{half}V0z", _STONE)


def _gate(half: float, height: float) -> str:
    return _flat(f"M{-half} 0v{half - height}q{half} {-2 * half} {2 * half} 0V0z", INK)


def _house(x: float, y: float, height: float = 7) -> str:
    eaves = y - height
    return (
        _shape(f"M{x - 8} {y}V{eaves}l4-6 4 6h8V{y}z", _STONE)
        + _flat(f"M{x} {eaves}h8V{y}h-8z", _SHADE)
        + _shape(f"M{x - 4} {eaves - 6}h8.5l4.5 6.5H{x}z", _TINT)
        + _flat(f"M{x - 5.2} {y}v-4h2.4v4zM{x + 3} {eaves + 2.5}h2v2h-2z", INK)
    )


def _steeple(x: float, y: float, height: float) -> str:
    top = y - height
    return (
        _shape(f"M{x - 4} {y}V{top}h8V{y}z", _STONE)
        + _flat(f"M{x + 1.5} {top}h2.5V{y}h-2.5z", _SHADE)
        + _shape(f"M{x - 5} {top}l5-12 5 12z", _TINT)
        + _shape(f"M{x - 0.5} {top + 3}v3", stroke_width=1.7)
    )


def _mast(x: float, height: float, half: float) -> str:
    """A mast with square sails, the lowest of them in the owner's colour."""
    top, middle = -height + 3, -height / 2 - 2

    def sail(upper: float, lower: float, half: float, fill: str) -> str:
        drop = lower - upper
        belly = f"q4 {drop / 2} 0 {drop}q{-half}-2 {-2 * half} 0q3 {-drop / 2} 0 {-drop}"
        return _shape(f"M{x - half} {upper}h{2 * half}{belly}z", fill)

    return (
        _fine(f"M{x}-4V{-height - 3}l6 1.5-6 1.5", _TINT)
        + sail(top, middle - 1.5, half * 0.7, _STONE)
        + sail(middle, -9, half, _TINT)
    )


def _hull(half: int, stern: int, ports: int = 0) -> str:
    guns = "".join(f"M{(n - (ports - 1) / 2) * 6}-1.5h.1" for n in range(ports))
    return (
        _shape(
            f"M{-half} {-stern}h8l2 {stern - 5}H{half - 8}l8-3q-2 9-9 12H{6 - half}"
            f"q-5-5-6 {-4 - stern}zM{half}-8l6-3",
            _WOOD,
        )
        + _shape(guns, stroke=_GOLD, stroke_width=2.4)
        + _shape(f"M{-half} 5" + "q3 3 6 0" * (half // 3), stroke="#f2f6ea", stroke_width=1.8)
    )


def _sword(turn: int) -> str:
    return tag(
        "g",
        _shape("M-2.3 8v-24L0-21l2.3 5V8z", "#fff"),
        _shape("M-7 8H7v3H1.6v6h-3.2v-6H-7zM0 16l2.5 2.5L0 21l-2.5-2.5z", _GOLD),
        transform=f"rotate({turn})",
    )


_PICTURES = {
    "tower": _flag(0, -29) + _turret(0, 14, 30) + _gate(2.5, 6),
    "fort": _flag(0, -27) + _turret(0, 17, 28) + _wall(19, 13) + _gate(4, 8),
    "castle": _flag(0, -35)
    + _turret(0, 14, 36)
    + _wall(14, 16)
    + _turret(-17, 10, 26, 1)
    + _turret(17, 10, 26, 1)
    + _gate(4.5, 10),
    "structure": _flag(0, -20)
    + _shape("M-16 0v-15l3-5 3 5 3.5-5 3.2 5 3.3-5 3.3 5 3.2-5 3.5 5 3-5 3 5V0z", _SHADE)
    + _fine("M-10-15V0M-3.3-15V0M3.3-15V0M10-15V0")
    + _gate(3.5, 8),
    "village": _house(7, -5) + _house(-6, 0),
    "town": _steeple(1, -5, 16) + _house(-12, -4, 9) + _house(13, -3, 9) + _house(-1, 2),
    "city": _steeple(-7, -6, 20)
    + _steeple(8, -6, 14)
    + _house(-15, -6, 9)
    + _house(16, -6, 9)
    + _house(1, -5, 8)
    + _wall(24, 8)
    + _gate(3, 5),
    "settlement": _house(0, 0, 12) + _flag(1, -18),
    "mine": _shape("M-16 0l5-13 8-6 10 3 5 6 4 10z", "#b5a488")
    + _flat("M-6 0v-11H6V0z", INK)
    + _fine("M-8 0v-11h2.5V0zM5.5 0v-11H8V0zM-9-13.5H9v2.8H-9z", "#dba866")
    + _fine("M8 2l2-5 4-1 3 2 1 4zM-16 2l1-3 3-1 2 4z", _GOLD),
    "caravel": _fine("M0-4v-27l6 1.5-6 1.5", _TINT)
    + _shape("M-12-9L9-28q7 10 3 19z", _TINT)
    + _hull(15, 8),
    "frigate": _mast(-7, 27, 5.5) + _mast(7, 32, 6.5) + _hull(21, 10, 3),
    "man_o_war": _mast(-14, 28, 5) + _mast(-1, 37, 6) + _mast(13, 31, 5.5) + _hull(27, 13, 6),
    "ship": _mast(0, 29, 8) + _hull(18, 9),
    "capitol": _shape("M-8 0l-2-11 5.5 4L0-14l4.5 7 5.5-4-2 11z", _GOLD) + _fine("M-8-3H8"),
    "treasury": _shape("M-8 0v-8q0-5 4-5h8q4 0 4 5v8z", _WOOD)
    + _fine("M-8-7H8M-4.5-13V0M4.5-13V0")
    + _fine("M-2-9h4v5h-4z", _GOLD),
    "work": _shape("M-9 0v-6h6v-5h7v5h5v6z", _STONE)
    + _shape("M-12 0v-17M12 0v-17M-14-14h28M-12-14l8 14M3-14v-9l9 4v3", stroke=_WOOD),
    "party": _shape("M0 0v-28") + _shape("M0-27h18l-5 6.5 5 6.5H0z", _TINT),
    "swords": tag("circle", r=19, fill=BLOOD, stroke=_STONE, stroke_width=4)
    + _sword(45)
    + _sword(-45),
}

DEFINITIONS = "".join(
    tag("g", drawn, id=f"draw-{name}", stroke=INK, stroke_width=2.2)
    for name, drawn in _PICTURES.items()
)


def picture_of(asset: Asset) -> str:
    """One of the rulebook's assets has its own picture, and a new one that of its kind."""
    own = not asset.approval and asset.key in _PICTURES
    return f"draw-{asset.key if own else asset.kind}"
