"""H-24 and H-25: one pass of a joust."""

from dataclasses import dataclass, replace
from typing import Annotated

from club.refusals import Refusal
from tabletop.rules import situation
from tabletop.rules.body import FACE, Area, Aspect, Ratings
from tabletop.rules.dice import D100, d
from tabletop.rules.figures import ItemisedSum
from tabletop.rules.people import Fighter, Horse
from tabletop.rules.pieces import RATES, Material
from tabletop.rules.play import chances, harm
from tabletop.rules.play.actions import Ask, Foe, action
from tabletop.rules.play.checks import against_score, check_weapon, keeps_grip, physical, try_for
from tabletop.rules.play.exchange import matrix
from tabletop.rules.scene import WINS_THE_JOUST, Game, HitDetail, Scene
from tabletop.rules.situation import Aim, Gait
from tabletop.rules.success import PER_PENALTY_POINT, Level
from tabletop.rules.table import GameTable
from tabletop.rules.weapons import Weapon, jousting_lance

FALL_FEET = {Gait.CANTER: 30, Gait.GALLOP: 50}
MOST_LANCES = 3
PLATE = RATES[Material.PLATE].protection
BEHIND_SHIELD = ("Sh", "Ua", "El", "Fo", "Ha", "Tx", "Ab", "Hp")
UNSEATING = ("Sk", *FACE, "Nk", "Sh", "Tx")


@dataclass
class Rider:
    knight: Fighter
    horse: Horse
    aim: Aim
    lance: Weapon
    unhorsed: bool = False


def jousting_initiative(table: GameTable, knight: Fighter, horse: Horse) -> ItemisedSum:
    tally = physical(table, knight, "Initiative").add("horse", horse.initiative)
    return tally.add("horse’s load", -PER_PENALTY_POINT * horse.encumbrance)


@action("Ride a pass", "H-24 H-25", when=lambda who: who.can_act and who.horse)
def ride_a_pass(
    table: GameTable,
    scene: Scene,
    who: Fighter,
    foe: Foe,
    gait: Annotated[
        Gait, Ask(among=list(FALL_FEET), help="A fall hurts more at a gallop.")
    ] = Gait.CANTER,
    aim: Aim = Aim.MID,
    foe_aim: Annotated[Aim, Ask("The foe’s aim")] = Aim.MID,
    wrong_side: Annotated[bool, Ask("They pass on the wrong side", folded=True)] = False,
) -> None:
    """Both knights charge with couched jousting lances. Shields only cover the left side."""
    scene.verdict = ""
    first, second = _order(table, _rider(who, gait, aim), _rider(foe, gait, foe_aim))
    levels = [_tilt(table, scene, first, second), _tilt(table, scene, second, first)]
    if levels == [Level.CF, Level.CF]:
        _collide(table, first, second)
    elif levels == [Level.CF, Level.MF]:
        table.result("Their left knees meet.")
        for rider in (first, second):
            knee = replace(harm.at_location(table, rider.knight, "Kn"), name="left knee")
            harm.strike(table, scene, rider.knight, knee, d(2) + 1)
    else:
        result = matrix(table, scene, "counterstrike", *levels)
        for mark, rider, other in (("A", first, second), ("D", second, first)):
            if result[0] in (mark, "B") and result[1].isdigit():
                _strike(table, scene, rider, other, int(result[1]), wrong_side)
            elif result in (f"{mark}F", "BF"):
                keeps_grip(table, rider.knight, rider.lance)
            elif result in (f"{mark}S", "BS"):
                rider.unhorsed = not _keeps_seat(table, rider)
    for rider in (first, second):
        rider.unhorsed |= rider.knight.gait is None
        if rider.unhorsed:
            table.result(f"{rider.knight} is unhorsed.")
            harm.fall(table, scene, rider.knight, FALL_FEET[gait])
    verdict = _verdict(first, second)
    if scene.game is Game.JOUST:  # In any other fight a pass is one turn, and the fight goes on.
        scene.verdict = verdict
        if not scene.outcome:
            scene.round += 1
    table.result(verdict or "Both keep their seats. They may ride again.")


def _rider(knight: Fighter, gait: Gait, aim: Aim) -> Rider:
    if knight.horse is None or not knight.can_act:
        why = "has no horse: use Mount or dismount" if knight.can_act else f"is {knight.condition}"
        raise Refusal("cannot_ride", f"{knight} {why}.")
    knight.gait, knight.posture = gait, situation.Posture.STANDING
    lance = jousting_lance()
    lance.quality -= knight.lance_wear
    if not knight.skill(lance.skill) and knight.skill("Spear"):
        lance.skill, lance.name = "Spear", "Lance"
    return Rider(knight, knight.horse, aim, lance)


def _order(table: GameTable, *riders: Rider) -> tuple[Rider, Rider]:
    """The attacker, then the one who counterstrikes."""
    scored = [(jousting_initiative(table, rider.knight, rider.horse), rider) for rider in riders]
    scored.sort(key=lambda pair: -pair[0].total)
    quick, slow = (try_for(table, r.knight, "tests jousting initiative", t) for t, r in scored)
    first, second = (rider for _, rider in (scored[::-1] if slow > quick else scored))
    table.note(f"{first.knight} attacks, and {second.knight} counterstrikes.")
    return first, second


def _tilt(table: GameTable, scene: Scene, rider: Rider, other: Rider) -> Level:
    target = chances.to_attack(
        table, scene, rider.knight, other.knight, rider.lance, True, jousting=True
    )
    return try_for(table, rider.knight, "tilts", target.add("aim", situation.aiming(rider.aim)))


def _collide(table: GameTable, *riders: Rider) -> None:
    table.result("The horses collide.")
    for rider in riders:
        table.roll(f"Blunt impact on {rider.knight}’s horse, in the high zone", d(2) + 6)
        rider.unhorsed = True


def _strike(
    table: GameTable, scene: Scene, rider: Rider, other: Rider, dice: int, wrong_side: bool
) -> None:
    struck, lance = other.knight, rider.lance
    spot, shield = _spot(table, struck, rider.aim, wrong_side)
    impact = (
        harm.roll_impact(table, struck, spot, d(dice + 1), lance.impact, Aspect.BLUNT)
        + lance.impact.blunt
    )
    harm.suffer(table, scene, struck, spot, Aspect.BLUNT, impact - spot.armour.blunt)
    if shield and impact > PLATE.blunt:
        shield.quality = max(0, shield.quality - 1)
        check_weapon(table, struck, shield, dice=2)
    if check_weapon(table, rider.knight, lance) >= 16:
        table.result(f"A splinter flies at {struck}.")
        splinter = harm.locate(table, struck, Aim.HIGH, HitDetail.LOCATION)
        harm.strike(table, scene, struck, splinter, d(2) + 1, Ratings(), Aspect.POINT)
    rider.knight.lances_broken += lance.broken
    rider.knight.lance_wear = 0 if lance.broken else jousting_lance().quality - lance.quality
    if struck.can_act and spot.location in UNSEATING and _rocked(table, other, spot, impact):
        other.unhorsed = not _keeps_seat(table, other)
    if struck.can_act and not other.unhorsed:
        keeps_grip(table, rider.knight, lance)


def _spot(
    table: GameTable, struck: Fighter, aim: Aim, wrong_side: bool
) -> tuple[harm.Spot, Weapon | None]:
    """Where the lance lands, and the shield if that is in its way."""
    spot = harm.locate(table, struck, aim, HitDetail.LOCATION)
    if spot.area is Area.HEAD:
        return spot, None
    left = table.within("Which side", D100, 25 if wrong_side else 75, ("Left", "Right"))
    shield = next((weapon for weapon in struck.ready_weapons if weapon.is_shield), None)
    covered = BEHIND_SHIELD + (("Th",) if shield and "kite" in shield.name.lower() else ())
    if not left or spot.location not in covered:
        shield = None
    if shield or (not left and spot.location == "Ha"):
        table.note(f"The {'shield' if shield else 'lance’s vamplate'} counts as plate there.")
        spot = replace(spot, armour=spot.armour.plus(PLATE))
    return replace(spot, name=f"{spot.name} ({'left' if left else 'right'})"), shield


def _rocked(table: GameTable, rider: Rider, spot: harm.Spot, impact: int) -> bool:
    knight = rider.knight
    strength = knight.score("Strength") - knight.physical_penalty
    dice = d((spot.area is not Area.HEAD) + rider.horse.war_saddle) + strength
    effective = table.roll(
        f"{knight}’s effective Strength",
        dice,
        lambda total: "Rocked" if impact > total else "Firm",
        f"Needs the impact of {impact} or more",
    )
    if not dice.sides:
        table.note(f"Impact {impact} against effective Strength {effective}.")
    return impact > effective


def _keeps_seat(table: GameTable, rider: Rider) -> bool:
    knight = rider.knight
    bonus = table.roll("The war saddle’s help", d(rider.horse.war_saddle))
    words = ("Keeps the saddle", "Unhorsed")
    return against_score(table, knight, f"{knight}’s stumble roll", d(3), "Agility", bonus, words)


def _verdict(*riders: Rider) -> str:
    seated = [rider.knight for rider in riders if not rider.unhorsed]
    if len(seated) == 1:
        return f"{seated[0]} {WINS_THE_JOUST}"
    if seated and all(knight.lances_broken < MOST_LANCES for knight in seated):
        return ""
    for knight in seated:
        knight.gait = None
    cause = "Three lances are broken" if seated else "Both are down"
    return f"{cause}: they settle it on foot, and the first to floor the other wins."
