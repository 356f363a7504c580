"""A blow that has landed: place, armour, blunt trauma, wound, shock and knockback."""

from dataclasses import dataclass

from tabletop.rules import injury
from tabletop.rules.body import LOCATIONS, Area, Aspect, Ratings, locations_in
from tabletop.rules.dice import D100, Dice, d
from tabletop.rules.injury import Condition, Wound
from tabletop.rules.people import Fighter
from tabletop.rules.play.checks import CORE, floor, keeps_feet
from tabletop.rules.scene import HitDetail, Scene
from tabletop.rules.situation import Aim, Gait, Posture
from tabletop.rules.table import GameTable

NO_IMPACT = Ratings()
SHOCK_WORDS = ("Stays conscious", "Falls unconscious")


@dataclass(frozen=True)
class Spot:
    """Where a blow fell, and the armour there. `location` is a key of `LOCATIONS`, if known."""

    name: str
    armour: Ratings
    area: Area | None = None
    location: str = ""


def at_location(table: GameTable, who: Fighter, key: str) -> Spot:
    behind = who.suit.at(key) != who.suit.at(key, behind=True) and table.confirm(
        f"Is {who} struck from behind?", "The breastplate and backplate each cover one side."
    )
    return Spot(LOCATIONS[key].name, who.suit.at(key, behind), LOCATIONS[key].area, key)


def in_area(table: GameTable, who: Fighter, area: Area, detail: HitDetail) -> Spot:
    if detail is not HitDetail.LOCATION:
        return Spot(area, who.suit.over(area), area)
    options = {key: LOCATIONS[key].name.capitalize() for key in locations_in(area)}
    why = f"The full table of strike locations {CORE}"
    return at_location(table, who, table.choose(f"Where on the {area}?", options, why))


def locate(table: GameTable, who: Fighter, aim: Aim, detail: HitDetail) -> Spot:
    """H-37."""
    if detail is HitDetail.AVERAGE:
        return Spot("", Ratings(*[who.suit.average] * 4))
    area = table.look_up(f"Where {who} is struck", D100, injury.AREA_STRUCK[aim], f"Aimed {aim}")
    return in_area(table, who, area, detail)


def roll_impact(
    table: GameTable, who: Fighter, spot: Spot, dice: Dice, impact: Ratings, aspect: Aspect
) -> int:
    """What the dice show, without the weapon's own rating."""
    rating, armour = impact.of(aspect), spot.armour

    def read(total: int) -> str:
        wound = wound_from(
            who, spot, *injury.through_armour(total - rating, impact, aspect, armour)
        )
        return f"{wound.code} {wound.kind}" if wound else "No injury"

    working = f"{aspect.capitalize()} against APV {armour.of(aspect)}"
    if aspect in (Aspect.EDGE, Aspect.POINT):
        working += f"; if stopped, blunt {impact.blunt} against APV {armour.blunt}"
    return table.roll(f"Impact on {who}", dice + rating, read, working) - rating


def strike(
    table: GameTable,
    scene: Scene,
    who: Fighter,
    spot: Spot,
    dice: Dice,
    impact: Ratings = NO_IMPACT,
    aspect: Aspect = Aspect.BLUNT,
) -> bool:
    """An impact through armour to wound and shock. Says whether it wounded."""
    return suffer(table, scene, who, spot, *_penetrate(table, who, spot, dice, impact, aspect))


def blow(
    table: GameTable,
    scene: Scene,
    who: Fighter,
    spot: Spot,
    dice: Dice,
    impact: Ratings,
    aspect: Aspect,
) -> None:
    """A strike in combat, which unlike a fall or a squeeze can knock back and unhorse. P-09."""
    gait = who.gait
    landed, effective = _penetrate(table, who, spot, dice, impact, aspect)
    suffer(table, scene, who, spot, landed, effective)
    knocked = who.is_pendragon and landed is Aspect.BLUNT and effective > who.score("Size")
    if knocked:
        table.result(f"{who} is knocked back a hex.")
    if gait and (knocked or not who.can_act):
        unhorse(table, scene, who, gait)
    elif knocked and who.posture is not Posture.PRONE:
        keeps_feet(table, who)


def _penetrate(
    table: GameTable, who: Fighter, spot: Spot, dice: Dice, impact: Ratings, aspect: Aspect
) -> tuple[Aspect, int]:
    rolled = roll_impact(table, who, spot, dice, impact, aspect)
    landed, effective = injury.through_armour(rolled, impact, aspect, spot.armour)
    if landed is not aspect and effective > 0:
        table.note(f"The armour stops the {aspect}, but not the blunt trauma.")
    return landed, effective


def wound_from(who: Fighter, spot: Spot, aspect: Aspect, effective: int) -> Wound | None:
    code = injury.severity(effective, spot.area)
    if not code:
        return None
    if who.is_pendragon and effective < 5 and aspect is not Aspect.FIRE:
        aspect = Aspect.BLUNT  # P-09
    return new_wound(code, aspect, spot.name)


def new_wound(code: str, aspect: Aspect, place: str) -> Wound:
    bleeds = code[0] in "GK" and aspect is not Aspect.FIRE
    return Wound(code, injury.WOUND_WORDS[aspect], place, bleeding=bleeds)


def suffer(
    table: GameTable, scene: Scene, who: Fighter, spot: Spot, aspect: Aspect, effective: int
) -> bool:
    wound = wound_from(who, spot, aspect, effective)
    if wound is None:
        table.result(f"{who} is not hurt.")
        return False
    table.note(f"Effective impact {effective}.")
    take_wound(table, scene, who, wound)
    return True


def take_wound(table: GameTable, scene: Scene, who: Fighter, wound: Wound) -> None:
    earlier = who.universal_penalty
    who.wounds.append(wound)
    table.result(f"{who} is wounded: {wound}." + (" It bleeds." if wound.bleeding else ""))
    if who.condition is Condition.DEAD:
        return
    if wound.code[0] == "K" and table.confirm(f"Does it kill {who}?", f"The kill roll {CORE}"):
        lapse(table, who, Condition.DEAD)
    elif who.can_act and not endures(
        table, who, "shock roll", injury.shock_dice(wound.level, earlier), SHOCK_WORDS
    ):
        lapse(table, who, Condition.UNCONSCIOUS)
    elif who.hold and not endures(
        table, who, "grip", d(3) + who.universal_penalty, ("Holds on", "Lets go")
    ):
        table.result(f"{who}’s hold on {scene.find(who.hold.on)} is broken.")
        who.hold = None


def endures(table: GameTable, who: Fighter, what: str, dice: Dice, words: tuple[str, str]) -> bool:
    working = f"Needs Endurance {who.endurance} or less"
    return table.within(f"{who}’s {what}", dice, who.endurance, words, working)


def lapse(table: GameTable, who: Fighter, condition: Condition) -> None:
    if who.worsen(condition):
        table.result(f"{who} is {condition}.")


def fall(table: GameTable, scene: Scene, who: Fighter, feet: int, modifier: int = 0) -> None:
    """H-08."""
    floor(who)
    impact = max(0, table.roll(f"{who} falls {feet} ft", injury.fall_dice(feet) + modifier))
    for place in range(places_hurt(table)):
        spot = locate(table, who, Aim.MID, scene.detail)
        share = impact >> place
        table.note(f"Blunt {share} against APV {spot.armour.blunt}.")
        suffer(table, scene, who, spot, Aspect.BLUNT, share - spot.armour.blunt)


def places_hurt(table: GameTable) -> int:
    words = {1: "One place", 2: "Two places", 3: "Three places"}
    return injury.places_hurt(
        table.roll("Places hurt", d(1), lambda roll: words[injury.places_hurt(roll)])
    )


def unhorse(table: GameTable, scene: Scene, who: Fighter, gait: Gait) -> None:
    """P-08."""
    floor(who)
    table.result(f"{who} is unhorsed.")
    strike(table, scene, who, locate(table, who, Aim.MID, scene.detail), d(gait.fall_dice))
