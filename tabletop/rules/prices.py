"""H-38: prices in pence, and what sellers add to them."""

import re
import unicodedata
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from typing import NamedTuple

from club.refusals import Refusal

HIGHEST_PRICE = 1_000_000
_QUARTERS = {Decimal("0.25"): "¼", Decimal("0.5"): "½", Decimal("0.75"): "¾"}


class Markup(NamedTuple):
    label: str
    percent: int
    """The most that the rule allows; for the black market, where it starts."""


MARKUPS = {
    "chandler": Markup("From a chandler", 30),
    "salted": Markup("Salted meat", 100),
    "black_market": Markup("Black market", 900),
}

STARTER_LIST = {
    "Chandler": {
        "Comb": "2",
        "Lantern": "12",
        "Tallow candle": "¾",
        "Tinderbox": "6",
        "Torch": "1",
    },
    "Clothier": {
        "Hooded cloak": "74",
        "Linen tunic": "44",
        "Wool blanket": "48",
        "Wool tunic": "88",
    },
    "Hideworker": {"Backpack": "24", "Belt": "10", "Boots": "64", "Quiver": "8", "Wineskin": "10"},
    "Innkeeper": {"Ale, a pint": "¼", "Cold meal": "¾", "Hot meal": "1", "Room, a day": "6"},
    "Manor or market": {"Beef, a pound": "1½", "Cheese, a pound": "1", "Live chicken": "1½"},
    "Metalsmith": {
        "Crowbar": "9",
        "Grapple": "10",
        "Hatchet": "12",
        "Spade": "8",
        "Wood axe": "24",
    },
    "Ostler": {"Bridle": "12", "Riding horse": "360", "Riding saddle": "80", "Warhorse": "600"},
    "Tentmaker": {"Pavilion": "200", "Sack": "1", "Two-man tent": "27"},
}


def marked_up(pence: Decimal, quantity: Decimal | int, *percents: int) -> Decimal:
    """Each mark-up is on the one before. The total goes to the nearest farthing."""
    total = pence * quantity
    for percent in percents:
        total = total * (100 + percent) / 100
    return (total * 4).quantize(Decimal(1), ROUND_HALF_UP) / 4


def write_pence(pence: Decimal | int) -> str:
    whole, part = divmod(Decimal(pence), 1)
    if part and part not in _QUARTERS:
        return f"{Decimal(pence).normalize():,f}d"
    return (f"{whole:,}" if whole or not part else "") + _QUARTERS.get(part, "") + "d"


def read_pence(text: str) -> Decimal:
    """Reads `24`, `1½d`, `1 1/2`, `1.5`, `1,5` or `1,800d`."""
    spaced = re.sub(r"([¼½¾])", r" \1", text[:40])
    plain = unicodedata.normalize("NFKC", spaced).replace("⁄", "/").lower().strip()
    plain = re.sub(r" *(d\.?|pence|penny)? *\+?$", "", plain)
    if re.fullmatch(r"[1-9][0-9]{0,2}\.[0-9]{3}", plain):
        raise Refusal(
            "bad_price",
            f"“{plain}” could be thousands or a fraction. Write it without the point, "
            "or with two decimals.",
        )
    if re.fullmatch(r"[1-9][0-9]{0,2}(\.[0-9]{3})+,[0-9]{1,2}", plain):
        plain = plain.replace(".", "")
    if re.fullmatch(r"[1-9][0-9]{0,2}([, '’][0-9]{3})+([.,][0-9]{1,2})?", plain):
        plain = re.sub(r"[, '’](?=[0-9]{3})", "", plain)
    parts = plain.replace(",", ".").split()
    if not re.fullmatch(
        r"[0-9]*\.?[0-9]+(e[+-]?[0-9]{1,2})?|([0-9]+ )?[0-9]/[1-9]", " ".join(parts)
    ):
        raise Refusal("bad_price", f"“{text[:40]}” is not a price in pence, such as 24 or 1½d.")
    value = sum(map(Fraction, parts), Fraction())
    if value > HIGHEST_PRICE:
        raise Refusal("bad_price", f"A price is at most {HIGHEST_PRICE:,}d.")
    return (Decimal(value.numerator) / value.denominator).quantize(Decimal("0.01"), ROUND_HALF_UP)
