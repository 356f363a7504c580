"""Attacks with weapons, fists and feet, and the three special attacks."""

from typing import Annotated

from club.refusals import Refusal
from tabletop.rules import situation
from tabletop.rules.body import Area, Aspect
from tabletop.rules.dice import d
from tabletop.rules.people import Fighter
from tabletop.rules.play import chances, harm
from tabletop.rules.play.actions import Ask, Foe, Modifier, RolePlay, action, awake
from tabletop.rules.play.checks import (
    against_score,
    floor,
    gain_advantage,
    keeps_feet,
    keeps_grip,
    scatter,
)
from tabletop.rules.play.exchange import (
    Exchange,
    choose_defence,
    defences,
    exchange,
    settle_defence,
)
from tabletop.rules.scene import Scene
from tabletop.rules.situation import Aim
from tabletop.rules.table import GameTable
from tabletop.rules.weapons import Weapon

QUADRUPED = 6
InHand = Annotated[Weapon, Ask("With", among=lambda who: who.ready_weapons)]
Unaware = Annotated[bool, Ask("The defender is unaware of it")]
LIMB_AREAS = {"Hand": Area.ARM, "Foot": Area.LEG, "Head": Area.HEAD}


def swing(
    table: GameTable,
    scene: Scene,
    who: Fighter,
    foe: Fighter,
    weapon: Weapon,
    aiming: int,
    modifier: int = 0,
    points: int = 0,
    thrusting: bool = False,
) -> Exchange:
    """Rolls an attack and its defence, and settles all but the attacker's own strike."""
    holder = scene.held_by(who)
    if holder and holder.hold and holder.hold.pins(weapon):
        raise Refusal(
            "held", f"{holder} has hold of {who}’s {holder.hold.what}. Use something else."
        )
    target = chances.to_attack(table, scene, who, foe, weapon, thrusting)
    target.add("aim", aiming).add("other", modifier)
    defence = choose_defence(table, foe, defences(table, scene, foe, who))
    swap = exchange(table, scene, who, foe, target, defence, points)
    settle_defence(table, scene, swap, weapon)
    if swap.result == "block" and defence.weapon:
        _bare_block(table, scene, who, weapon, defence.weapon)
        _bare_block(table, scene, foe, defence.weapon, weapon)
    if swap.result in ("miss", "block"):
        table.result(f"{who} misses." if swap.result == "miss" else f"{foe} blocks.")
    return swap


def land(
    table: GameTable,
    scene: Scene,
    swap: Exchange,
    weapon: Weapon,
    aim: Aim,
    aspect: Aspect,
    extra_dice: int = 0,
) -> None:
    foe, parrying = swap.defender, swap.defence.weapon
    if foe.is_pendragon and swap.defence.kind == "block" and parrying and parrying.is_limb:
        table.note("The blow lands on the limb that was raised against it.")
        spot = harm.in_area(table, foe, LIMB_AREAS[parrying.name], scene.detail)
    else:
        spot = harm.locate(table, foe, aim, scene.detail)
    harm.blow(table, scene, foe, spot, d(swap.dice + extra_dice), weapon.impact, aspect)
    if not swap.defender_strikes or not foe.can_act:
        gain_advantage(table, scene, swap.attacker)
    elif not swap.attacker.can_act:
        gain_advantage(table, scene, foe)


@action("Attack", "H-16 H-21 H-22 H-23 H-26 H-27 H-28 H-29 H-37 P-07 P-08 P-09", when=awake)
def attack(
    table: GameTable,
    scene: Scene,
    who: Fighter,
    foe: Foe,
    weapon: InHand,
    aim: Aim = Aim.MID,
    aspect: Annotated[
        Aspect | None,
        Ask(
            help="Leave it empty for the weapon’s best.",
            among=[Aspect.BLUNT, Aspect.EDGE, Aspect.POINT],
            folded=True,
        ),
    ] = None,
    charge: Annotated[bool, Ask("A charge on horseback", folded=True)] = False,
    modifier: Modifier = 0,
    points: RolePlay = 0,
) -> None:
    """One blow, from the attack roll through armour to wound, shock and knockback."""
    aspect = aspect or weapon.aspects[0]
    if aspect not in weapon.aspects:
        raise Refusal("no_such_aspect", f"{weapon} has no {aspect}. Pick another aspect.")
    if charge and not who.gait:
        raise Refusal("on_foot", f"{who} is on foot. Mount first, or leave out the charge.")
    aiming = situation.aiming(aim, weapon.name if weapon.is_limb else "")
    swap = swing(table, scene, who, foe, weapon, aiming, modifier, points, aspect is Aspect.POINT)
    if swap.attacker_strikes:
        land(table, scene, swap, weapon, aim, aspect, extra_dice=charge)
        if charge:
            keeps_grip(table, who, weapon)


def _for_barging(who: Fighter) -> list[Weapon]:
    return [w for w in who.ready_weapons if w.name == "Hand" or (w.is_shield and w.defence >= 4)]


@action("Barge", "H-20", when=awake)
def barge(
    table: GameTable,
    scene: Scene,
    who: Fighter,
    foe: Foe,
    weapon: Annotated[Weapon, Ask("With", among=_for_barging)],
    off_balance: Annotated[
        bool, Ask("The defender was moving, and not toward the attacker")
    ] = False,
    unaware: Unaware = False,
    four_legged: Annotated[bool, Ask("The attacker has four legs", folded=True)] = False,
    modifier: Modifier = 0,
    points: RolePlay = 0,
) -> None:
    """A charge with the body or a large shield, to knock a foe down. Each handicap of the
    defender’s adds a die to the roll that they must keep low."""
    swap = swing(table, scene, who, foe, weapon, 0, modifier, points)
    if swap.attacker_strikes:
        dice = d(swap.dice + who.score("Strength") // 6 + off_balance + unaware)
        if not against_score(table, foe, f"{foe} braces", dice, "Strength", 0, ("Stands", "Falls")):
            floor(foe)
            table.result(f"{foe} is pushed back a hex and falls prone.")
            gain_advantage(table, scene, who)
    elif swap.result == "miss" or (swap.defence.kind == "dodge" and swap.result == "DTA"):
        table.roll(f"Hexes that {who} rushes past", d(1, 3))
        if not keeps_feet(table, who, QUADRUPED if four_legged else 0):
            gain_advantage(table, scene, foe)


@action("Disarm", "H-20", when=awake)
def disarm(
    table: GameTable,
    scene: Scene,
    who: Fighter,
    foe: Foe,
    weapon: InHand,
    modifier: Modifier = 0,
    points: RolePlay = 0,
) -> None:
    """A blow at the foe’s weapon, at −10. They roll against Dexterity to keep it, with 2 added for
    a weapon in both hands, or 5 for a shield."""
    prize = pick_weapon(table, foe)
    swap = swing(table, scene, who, foe, weapon, -10, modifier, points)
    if not swap.attacker_strikes:
        return
    bonus = 5 if prize.is_shield else 2 if prize.needs_both_hands else 0
    words = ("Keeps it", "Drops it")
    if not against_score(table, foe, f"{foe} holds on", d(swap.dice), "Dexterity", bonus, words):
        prize.dropped = True
        table.result(f"{foe} drops the {prize.name.lower()}.")
        scatter(table, prize)
        gain_advantage(table, scene, who)


def _for_sweeping(who: Fighter) -> list[Weapon]:
    hafted = ("Spear", "Lance", "Polearm")
    return [w for w in who.ready_weapons if w.name == "Foot" or w.skill in hafted]


@action("Sweep", "H-20", when=awake)
def sweep(
    table: GameTable,
    scene: Scene,
    who: Fighter,
    foe: Foe,
    weapon: Annotated[Weapon, Ask("With", among=_for_sweeping)],
    unaware: Unaware = False,
    four_legged: Annotated[bool, Ask("The defender has four legs", folded=True)] = False,
    modifier: Modifier = 0,
    points: RolePlay = 0,
) -> None:
    """A leg, spear or polearm at the foe’s legs, at −10, to bring them down unhurt."""
    swap = swing(table, scene, who, foe, weapon, -10, modifier, points)
    if not swap.attacker_strikes:
        return
    dice, words = d(swap.dice + unaware), ("Stands", "Falls")
    bonus = QUADRUPED if four_legged else 0
    if not against_score(table, foe, f"{foe} keeps their feet", dice, "Agility", bonus, words):
        floor(foe)
        table.result(f"{foe} falls prone.")
        gain_advantage(table, scene, who)


def pick_weapon(table: GameTable, who: Fighter) -> Weapon:
    held = [weapon for weapon in who.ready_weapons if not weapon.is_limb]
    if not held:
        raise Refusal("unarmed", f"{who} holds no weapon.")
    options = {str(place): weapon.name for place, weapon in enumerate(held)}
    return held[int(table.choose(f"Which of {who}’s weapons?", options)) if held[1:] else 0]


def _bare_block(table: GameTable, scene: Scene, who: Fighter, own: Weapon, other: Weapon) -> None:
    """H-26: a limb that meets a limb takes one die, and one that meets a weapon two."""
    if own.is_limb:
        spot = harm.in_area(table, who, LIMB_AREAS[own.name], scene.detail)
        harm.blow(
            table, scene, who, spot, d(1 if other.is_limb else 2), other.impact, other.aspects[0]
        )
