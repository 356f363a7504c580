"""Every action, under the heading that pages show it by."""

from club.refusals import Refusal
from tabletop.rules.people import Fighter
from tabletop.rules.play import (
    blows,
    care,
    footwork,
    gear,
    grappling,
    joust,
    learning,
    lookups,
    making,
    melee,
    running,
)
from tabletop.rules.play.actions import Action
from tabletop.rules.scene import Game, Scene

STARTS = [making.buy_all, making.buy_key, making.roll_up, making.convert_knight]
GROUPS = {
    "Fight": [
        joust.ride_a_pass, melee.attack, melee.barge, melee.disarm, melee.sweep, grappling.grapple,
        grappling.tackle, grappling.squeeze, grappling.throw, grappling.grab, grappling.let_go,
        blows.blow, blows.shoot,
    ],
    "Move and test": [
        footwork.skill_test, footwork.rise, footwork.move, footwork.grope, footwork.disengage,
        footwork.meet, footwork.contest, footwork.mount,
    ],
    "Harm and healing": [
        care.wake, care.stanch, care.hit, care.wound, care.blast, care.fall, care.unhorse,
        care.heal, care.eat, running.set_state, blows.survive,
    ],
    "Skills": [
        learning.open_skill, learning.specialise, learning.native_languages,
        learning.second_language, learning.improve, learning.set_skill, running.give_initiative,
    ],
    "Arms and armour": [
        gear.take_weapon, gear.own_weapon, gear.wear, gear.change_grip, gear.sharpen,
        gear.damage_weapon, gear.mend_weapon, gear.discard_weapon, blows.equip,
    ],
    "Kit": [gear.starting_kit, gear.pack, gear.pack_other, gear.unpack],
    "Profile": [
        learning.award, making.describe, making.trade_points, making.set_attribute,
        making.roll_move, running.leave,
    ],
    "The sheet": [
        running.end_turn, running.end_round, running.add_fighter, blows.add_two_dice_fighter,
        *STARTS, running.set_scene, care.minutes,
    ],
}  # fmt: skip
ACTIONS = {action.key: action for group in GROUPS.values() for action in group}
AT_HAND = [
    melee.attack, grappling.squeeze, grappling.throw, grappling.grab, grappling.let_go, blows.blow,
    blows.shoot, footwork.skill_test, footwork.rise, care.wake, care.stanch,
]  # fmt: skip

LOOKUP_GROUPS = {
    "Dice and tests": [lookups.dice, lookups.skill_test, lookups.luck, lookups.strength],
    "Hazards": [lookups.falling, lookups.darkness, lookups.mass_injury, lookups.distance],
    "Workshop": [
        lookups.craft, lookups.craftsman, lookups.sharpening, lookups.making, lookups.weapon_damage,
        lookups.repair, lookups.found_armour,
    ],
}  # fmt: skip
LOOKUPS = {action.key: action for group in LOOKUP_GROUPS.values() for action in group}


def is_offered(action: Action, scene: Scene, who: Fighter | None) -> bool:
    """A character's sheet is started once, and holds one person."""
    if action in STARTS and scene.game is Game.CHARACTER and scene.people:
        return False
    return action.offered(scene, who)


def find_actor(action: Action, scene: Scene, who: int | None) -> Fighter | None:
    """The fighter with that id, or None for no id. Refuses an action that is not offered now."""
    person = scene.find(who)
    if (who is not None and person is None) or not is_offered(action, scene, person):
        raise Refusal("not_now", f"“{action.title}” cannot be done as things now stand.")
    return person


def offered(scene: Scene, who: Fighter | None) -> dict[str, list[Action]]:
    groups = {
        heading: [action for action in group if is_offered(action, scene, who)]
        for heading, group in GROUPS.items()
    }
    return {heading: group for heading, group in groups.items() if group}
