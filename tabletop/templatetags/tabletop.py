from fractions import Fraction
from itertools import accumulate
from typing import Any

from django import template
from django.urls import reverse

from tabletop import diagram
from tabletop.forms.armour import query_for
from tabletop.models import Sheet
from tabletop.rules import odds, prices
from tabletop.rules.armour import Suit
from tabletop.rules.body import LOCATIONS, Area, Aspect
from tabletop.rules.people import Fighter
from tabletop.rules.play import gear, joust
from tabletop.rules.play.actions import Action
from tabletop.rules.play.chances import PER_CLASS
from tabletop.rules.play.index import AT_HAND
from tabletop.rules.scene import Scene, initiative
from tabletop.rules.success import Level
from tabletop.rules.suits import name_of
from tabletop.rules.table import Question
from tabletop.rules.weapons import Weapon

MOST_BARS = 60
MOST_ROWS = 600
TABS = {
    "home": "Table",
    "fights": "Fights",
    "characters": "Characters",
    "armour": "Armour",
    "lookups": "Look-ups",
    "shopping": "Shopping",
}

register = template.Library()
register.filter("pence", prices.write_pence)
register.filter("impact", gear.write_impact)
register.filter("suit_name", name_of)
register.filter(initiative)
register.filter("skill", Fighter.skill)
register.filter("held_in", lambda person, scene: scene.held_by(person))


@register.simple_tag(takes_context=True)
def tabs(context: template.RequestContext) -> list[tuple[str, str, bool]]:
    """Each tool's label and address, and whether this page is one of its own."""
    urls = {name: reverse(f"tabletop:{name}") for name in TABS}
    path, sheet = context.request.path, context.get("sheet")
    if sheet:
        path = urls["characters" if sheet.is_character else "fights"]
    nearest = max((url for url in urls.values() if path.startswith(url)), key=len, default="")
    return [(TABS[name], url, url == nearest) for name, url in urls.items()]


@register.filter
def pounds(weight: Fraction | float) -> str:
    return f"{float(weight):,.1f}\u00a0lb"


@register.filter
def percent(chance: Fraction) -> str:
    """Never rounds a chance to none or to a certainty."""
    shown = f"{float(chance) * 100:.1f}".removesuffix(".0")
    if 0 < chance < 1 and shown in ("0", "100"):
        return "under 0.1%" if shown == "0" else "over 99.9%"
    return f"{shown}%"


@register.filter
def exactly(chance: Fraction) -> str:
    """The fraction, where the percentage is rounded and the fraction is short enough to read."""
    if (chance * 1000).denominator == 1 or chance.denominator > 10**6:
        return ""
    return f"{chance.numerator:,} in {chance.denominator:,}"


@register.filter
def holding(person: Fighter, scene: Scene) -> str:
    return f"{scene.find(person.hold.on)}’s {person.hold.what}" if person.hold else ""


@register.filter
def under(actions: dict[str, list[Action]], heading: str) -> list[Action]:
    return actions.get(heading, [])


@register.filter
def at_hand(actions: dict[str, list[Action]], scene: Scene) -> list[Action]:
    """The most used actions, which are shown directly on a fighter's card."""
    offered = [action for group in actions.values() for action in group]
    shown = [action for action in offered if action in AT_HAND]
    return [joust.ride_a_pass] if scene.is_tilting and joust.ride_a_pass in offered else shown


@register.simple_tag
def weapon_levels(person: Fighter, weapon: Weapon) -> str:
    """P-02: attack and defence ML in the present grip, before other penalties."""
    skill = person.skill(weapon.skill)
    if skill is None:
        return "—"
    level = skill.mastery + skill.bonus_with(weapon.name) - weapon.hand_penalty
    return f"{level + PER_CLASS * weapon.attack}/{level + PER_CLASS * weapon.defence}"


@register.simple_tag
def builder_link(sheet: Sheet, person: Fighter) -> str:
    wearer = {
        "endurance": person.endurance,
        "move": person.base_move,
        "carried": round(person.carried),
        "wearer": f"{sheet.uid}/{person.id}",
    }
    return f"{reverse('tabletop:armour')}?{query_for(person.suit, **wearer)}"


@register.inclusion_tag("tabletop/parts/odds.html")
def show_odds(question: Question) -> dict[str, Any]:
    """The chance of each meaning of a roll or, for a plain sum, of each total."""
    if question.read or question.dice is None:
        return {"readings": dict(sorted(question.odds.items(), key=lambda pair: _rank(pair[0])))}
    totals = odds.as_floats(question.dice)
    chances = list(totals.values())
    width = -(-len(chances) // MOST_BARS)
    heights = [sum(chances[start : start + width]) for start in range(0, len(chances), width)]
    context: dict[str, Any] = {
        "dice": question.dice,
        "mean": f"{sum(total * chance for total, chance in totals.items()):,.1f}",
        "bars": [max(1, round(100 * height / max(heights))) for height in heights],
    }
    if len(totals) <= MOST_ROWS:
        exact = odds.of_totals(question.dice)
        context["rows"] = list(zip(exact, exact.values(), accumulate(exact.values()), strict=True))
    return context


@register.inclusion_tag("tabletop/parts/body.html")
def body(suit: Suit, aspect: str) -> dict[str, Any]:
    return {"aspect": aspect, "parts": diagram.parts(suit, Aspect(aspect)), "key": diagram.KEY}


@register.inclusion_tag("tabletop/parts/protection.html")
def by_area(suit: Suit) -> dict[str, Any]:
    return {"heading": "Body area", "rows": [(area, suit.over(area)) for area in Area]}


@register.inclusion_tag("tabletop/parts/protection.html")
def by_location(suit: Suit) -> dict[str, Any]:
    rows = []
    for key, location in LOCATIONS.items():
        rows.append((location.name, suit.at(key)))
        if suit.at(key, behind=True) != suit.at(key):
            rows.append((f"{location.name}, from behind", suit.at(key, behind=True)))
    return {"heading": "Location", "rows": rows}


def _rank(reading: str) -> int:
    """Levels of success go from best to worst. Other readings keep the order of their totals."""
    return next((-level for level in Level if reading.startswith(level.words)), 0)
