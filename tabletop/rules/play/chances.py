"""A fighter's target on d100, with every modifier of the situation."""

from tabletop.rules import situation
from tabletop.rules.figures import ItemisedSum, halve
from tabletop.rules.people import Fighter
from tabletop.rules.play.checks import mastery, physical
from tabletop.rules.scene import Game, Scene, hindered
from tabletop.rules.situation import DODGE_CLASS, EXPOSURE, OPEN_GROUND, Posture
from tabletop.rules.table import GameTable
from tabletop.rules.weapons import Grip, Weapon

PER_CLASS = 5
VISOR = -5


def to_attack(
    table: GameTable,
    scene: Scene,
    who: Fighter,
    foe: Fighter,
    weapon: Weapon,
    thrusting: bool = False,
    threshold: int = OPEN_GROUND,
    jousting: bool = False,
) -> ItemisedSum:
    weapon_class = weapon.attack
    if who.gait and not weapon.is_shield:
        weapon_class += situation.class_shifts(who.gait)[0]
    counted = halve(weapon_class) if thrusting and scene.darkness(who) else weapon_class
    tally = _with_weapon(table, who, weapon).add("attack class", PER_CLASS * counted)
    room = _room(scene, who, foe, threshold)
    tally.add("close mode", situation.close_mode(weapon_class, room, thrusting))
    return _in_situation(tally, scene, who, foe, jousting=jousting)


def to_block(
    table: GameTable,
    scene: Scene,
    who: Fighter,
    foe: Fighter,
    weapon: Weapon,
    threshold: int = OPEN_GROUND,
) -> ItemisedSum:
    tally, weapon_class = _with_weapon(table, who, weapon), weapon.defence
    if not weapon.is_shield:
        weapon_class += situation.class_shifts(who.gait)[1] if who.gait else 0
        room = _room(scene, who, foe, threshold)
        tally.add("close mode", situation.close_mode(weapon_class, room))
    tally.add("defence class", PER_CLASS * weapon_class)
    return _in_situation(tally, scene, who, foe, defending=True)


def to_dodge(table: GameTable, scene: Scene, who: Fighter, foe: Fighter) -> ItemisedSum:
    cramp = situation.close_mode(DODGE_CLASS, _room(scene, who, foe, OPEN_GROUND))
    tally = physical(table, who, "Dodge").add("close mode", cramp)
    return _in_situation(tally, scene, who, foe, defending=True)


def to_grapple(
    table: GameTable, scene: Scene, who: Fighter, foe: Fighter, with_legs: bool = False
) -> ItemisedSum:
    level = mastery(table, who, "Unarmed").mastery
    tally = ItemisedSum("Unarmed", level).add(
        "with the legs", halve(level) - level if with_legs else 0
    )
    return _in_situation(hindered(who, tally), scene, who, foe)


def _with_weapon(table: GameTable, who: Fighter, weapon: Weapon) -> ItemisedSum:
    skill = mastery(table, who, weapon.skill)
    tally = ItemisedSum(skill.name, skill.mastery)
    if who.gait:
        tally.add(
            "no better than Riding", min(0, mastery(table, who, "Riding").mastery - skill.mastery)
        )
        if who.gait.is_fast and weapon.grip is not Grip.COUCHED and not weapon.is_shield:
            tally.add(f"at a {who.gait}", -10)
    tally.add("specialty", skill.bonus_with(weapon.name)).add("hand mode", -weapon.hand_penalty)
    return hindered(who, tally)


def _room(scene: Scene, who: Fighter, foe: Fighter, threshold: int) -> int:
    """H-26: a hold leaves little room, and two on the ground none at all."""
    if foe is scene.held_by(who) or who is scene.held_by(foe):
        return 0 if who.posture is foe.posture is Posture.PRONE else min(1, scene.threshold)
    return min(threshold, scene.threshold)


def _in_situation(
    tally: ItemisedSum,
    scene: Scene,
    who: Fighter,
    foe: Fighter,
    *,
    defending: bool = False,
    jousting: bool = False,
) -> ItemisedSum:
    tally.add("darkness", scene.darkness(who))
    tally.add("helm", VISOR if who.suit.hinders_sight and not jousting else 0)
    if defending and scene.game is Game.PENDRAGON:
        return tally  # P-07 puts posture on the attack alone, where H-11 puts it on both rolls.
    if who.posture is not Posture.PRONE:
        if who.posture is not foe.posture:
            tally.add(f"foe {foe.posture}", EXPOSURE[foe.posture])
    elif scene.game is Game.PENDRAGON and foe.posture is not Posture.PRONE:
        tally.add("prone", -20)
    return tally
