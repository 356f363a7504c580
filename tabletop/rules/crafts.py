"""H-07 and H-18: how well a piece of work turns out, and what making and mending take."""

from fractions import Fraction

from tabletop.rules.armour import HOURS_A_DAY
from tabletop.rules.figures import band, half_up
from tabletop.rules.success import Level

_OUTCOMES = {
    Level.CS: {
        0: "very poor",
        1: "poor",
        2: "average",
        4: "good",
        6: "very good",
        9: "excellent",
        11: "flawless",
    },
    Level.MS: {0: "terrible", 2: "very poor", 4: "poor", 5: "average", 7: "good", 10: "very good"},
    Level.MF: {0: "terrible", 7: "very poor", 9: "poor", 11: "average"},
    Level.CF: {0: "disaster", 8: "terrible"},
}

_DAYS = {
    1: "Boss gore",
    2: "Buckler,Dagger,Taburi,Staff,Isagra,Shortbow,Longbow",
    3: "Round shield,Keltan,Morningstar,Javelin,Glaive",
    4: "Shorkana,Ball and chain,Falcastra,Net,Crossbow",
    5: "Knight shield,Warflail,Spear,Poleaxe",
    6: "Kite shield,Handaxe,Trident",
    7: "Mace,Warhammer,Battleaxe",
    8: "Tower shield,Mankar,Pike",
    9: "Longknife,Shortsword,Mang,Lance",
    11: "Falchion",
    14: "Broadsword,Estoc",
    16: "Bastard sword",
    20: "Battlesword",
}
_HOURS = {
    3: "Hatchet",
    4: "Knife,Club,Grainflail,Sling",
    6: "Sickle,Whip,Staff sling",
    8: "Maul,Nachakas,Blowgun",
} | {days * HOURS_A_DAY: names for days, names in _DAYS.items()}
MAKING_HOURS = dict(
    sorted((name, hours) for hours, names in _HOURS.items() for name in names.split(","))
)


def outcome(skill_index: int, level: Level) -> str:
    return band(skill_index, _OUTCOMES[level])


def repair_price(new_price: int, percent_damaged: int) -> int:
    """The damaged share of the price, and a quarter of that again for the work."""
    return half_up(new_price * Fraction(percent_damaged, 100) * Fraction(5, 4))
