"""H-26: getting a hold, and what can be done with one."""

from typing import Annotated

from club.refusals import Refusal
from tabletop.rules.body import Area, Aspect, Ratings
from tabletop.rules.dice import Dice, d
from tabletop.rules.figures import ItemisedSum, halve
from tabletop.rules.people import Fighter, Held, Hold
from tabletop.rules.play import chances, harm
from tabletop.rules.play.actions import Ask, Foe, Modifier, RolePlay, action, awake
from tabletop.rules.play.checks import (
    floor,
    gain_advantage,
    keeps_feet,
    physical,
    strength_target,
    try_for,
)
from tabletop.rules.play.exchange import Defence, choose_defence, defences, exchange, settle_defence
from tabletop.rules.play.melee import LIMB_AREAS, pick_weapon
from tabletop.rules.scene import Scene, hindered
from tabletop.rules.situation import Aim
from tabletop.rules.success import Level
from tabletop.rules.table import GameTable
from tabletop.rules.weapons import Weapon

REACHING = {
    Held.HEAD: (-20, -10),
    Held.ARM: (-5, 0),
    Held.ITEM: (-10, 5),
    Held.TORSO: (-50, -10),
    Held.LEG: (-40, -10),
}
"""With one hand, and with both."""

Blocked = Annotated[
    int,
    Ask(
        "Hexes that the defender cannot dodge into",
        0,
        5,
        "Out of five. A runner caught from the front loses 3, and otherwise 2.",
    ),
]


def squeeze_dice(margin: int) -> Dice:
    """By how many levels the holder won. None at all for a loss."""
    return d(max(0, min(3, margin + 1)))


@action("Grapple", "H-26", when=awake)
def grapple(
    table: GameTable,
    scene: Scene,
    who: Fighter,
    foe: Foe,
    part: Annotated[Held, Ask("Reaching for")] = Held.ARM,
    both_hands: Annotated[bool, Ask("With both hands")] = True,
    blocked: Blocked = 0,
    with_legs: Annotated[bool, Ask("With the legs, at half skill", folded=True)] = False,
    modifier: Modifier = 0,
    points: RolePlay = 0,
) -> None:
    """Steps into the foe’s hex to take hold. A weapon that blocks is seized instead."""
    sought = Hold(foe.id, part, both_hands)
    if part is Held.ITEM and not foe.ready_weapons[0].is_limb:
        sought.weapon = pick_weapon(table, foe).name
    target = chances.to_grapple(table, scene, who, foe, with_legs)
    target.add(f"for the {part}", REACHING[part][both_hands]).add("other", modifier)
    options = _defences(table, scene, foe, who, both_hands, blocked)
    if foe.can_act and foe.skill("Unarmed"):
        options.append(Defence("grapple", chances.to_grapple(table, scene, foe, who)))
    swap = exchange(table, scene, who, foe, target, choose_defence(table, foe, options), points)
    if swap.defence.kind == "grapple" and swap.dice:
        who.hold, foe.hold = sought, Hold(who.id, Held.ARM, True)
        table.result("Each has hold of the other, and the turn ends.")
        return
    settle_defence(table, scene, swap, None)
    if (swap.attacker_strikes or swap.result == "block") and who.can_act:
        who.hold = sought if swap.attacker_strikes else _seize(foe, swap.defence.weapon, both_hands)
        table.result(f"{who} has hold of {foe}’s {who.hold.what}.")
        if not swap.defender_strikes:
            gain_advantage(table, scene, who)
    else:
        table.result(f"{who} gets no hold.")


@action("Tackle", "H-26", when=awake)
def tackle(
    table: GameTable,
    scene: Scene,
    who: Fighter,
    foe: Foe,
    blocked: Blocked = 0,
    ground: Annotated[int, Ask("Dice for the hardness of the ground", 0, 2)] = 0,
    four_legged: Annotated[bool, Ask("The defender has four legs", folded=True)] = False,
    modifier: Modifier = 0,
    points: RolePlay = 0,
) -> None:
    """A leap at the legs, which cannot be blocked. Hit or miss, the attacker ends up prone."""
    target = (
        chances.to_grapple(table, scene, who, foe).add("for the legs", -10).add("other", modifier)
    )
    options = [o for o in _defences(table, scene, foe, who, True, blocked) if o.kind != "block"]
    swap = exchange(table, scene, who, foe, target, choose_defence(table, foe, options), points)
    settle_defence(table, scene, swap, None)
    floor(who)
    if not swap.attacker_strikes or not who.can_act:
        table.result(f"{who} misses and falls prone.")
        if scene.advantage != foe.id:
            gain_advantage(table, scene, foe)
        return
    who.hold = Hold(foe.id, Held.LEG, True)
    if four_legged and keeps_feet(table, foe, -2):
        table.result(f"{who} is on the ground, with hold of a leg.")
        return
    floor(foe)
    table.result(f"Both are prone, and {who} has hold of {foe}’s legs.")
    if ground:
        harm.strike(table, scene, foe, harm.locate(table, foe, Aim.MID, scene.detail), d(ground))
    if not swap.defender_strikes:
        gain_advantage(table, scene, who)


@action("Squeeze", "H-26 H-12", when=lambda who: who.hold and who.hold.part is not Held.ITEM)
def squeeze(
    table: GameTable,
    scene: Scene,
    who: Fighter,
    bonus: Annotated[int, Ask("A creature’s bonus to squeeze impact", 0, 100, folded=True)] = 0,
) -> None:
    """A contest of strength. A draw deals 1d6, a win 2d6, and a win by two levels 3d6."""
    hold, foe = _hold(scene, who)
    own, theirs = wrestle(table, who, foe, hold.both_hands)
    if own < theirs:
        _lose_hold(table, scene, who, foe, own)
        return
    spot = harm.in_area(table, foe, Area(hold.part), scene.detail)
    if harm.strike(
        table, scene, foe, spot, squeeze_dice(own - theirs), Ratings(bonus), Aspect.BLUNT
    ):
        gain_advantage(table, scene, who)


@action("Throw", "H-26", when=lambda who: who.hold)
def throw(table: GameTable, scene: Scene, who: Fighter, points: RolePlay = 0) -> None:
    """Unarmed against Unarmed. A foe who is thrown lands prone, for 2d6."""
    _, foe = _hold(scene, who)

    def unarmed(person: Fighter) -> ItemisedSum:
        return physical(table, person, "Unarmed").add("darkness", scene.darkness(person))

    own = try_for(table, who, "throws", unarmed(who), points)
    theirs = try_for(table, foe, "resists", unarmed(foe))
    if own < theirs:
        _lose_hold(table, scene, who, foe, own)
    elif own == theirs:
        table.result(f"{foe} stays up, and the hold stands.")
    else:
        who.hold = foe.hold = None
        floor(foe)
        table.result(f"{foe} is thrown.")
        harm.strike(table, scene, foe, harm.locate(table, foe, Aim.MID, scene.detail), d(2))
        gain_advantage(table, scene, who)


@action("Wrest it away", "H-26 H-12", when=lambda who: who.hold and who.hold.part is Held.ITEM)
def grab(
    table: GameTable,
    scene: Scene,
    who: Fighter,
    foe_both_hands: Annotated[bool, Ask("The foe holds it in both hands")] = False,
) -> None:
    """A contest of strength for what is held. Strength is halved for somebody who uses one hand,
    and a shield’s straps add 20 to its owner’s target."""
    hold, foe = _hold(scene, who)
    prize = next((w for w in foe.weapons if w.name == hold.weapon), None)
    straps = 20 if prize and prize.is_shield else 0
    own, theirs = wrestle(table, who, foe, hold.both_hands, foe_both_hands, straps)
    if own == theirs:
        table.result("Neither gives way, and the hold stands.")
    elif own < theirs:
        _lose_hold(table, scene, who, foe, own)
    else:
        if prize:
            foe.weapons.remove(prize)
            who.weapons.append(prize)
        who.hold = None
        table.result(f"{who} takes the {hold.weapon.lower() or 'item'}.")
        gain_advantage(table, scene, who)


@action("Let go", "H-26", when=lambda who: who.hold)
def let_go(table: GameTable, scene: Scene, who: Fighter) -> None:
    """Releases the hold. To keep it instead, just end the turn."""
    table.result(f"{who} lets go of {_hold(scene, who)[1]}.")
    who.hold = None


def wrestle(
    table: GameTable,
    who: Fighter,
    foe: Fighter,
    both_hands: bool = True,
    foe_both_hands: bool = True,
    straps: int = 0,
) -> tuple[Level, Level]:
    """H-12. A sure loss is not rolled, and counts as a marginal failure against a success."""
    if not foe.can_act:
        table.note(f"{foe} is {foe.condition}, and cannot resist.")
        return Level.MS, Level.MF
    own = who.score("Strength") if both_hands else halve(who.score("Strength"))
    theirs = foe.score("Strength") if foe_both_hands else halve(foe.score("Strength"))
    targets = strength_target(own, theirs), strength_target(theirs, own)
    if targets[0] is None or targets[1] is None:
        table.note(f"Strength {own} against {theirs} is no contest.")
        return (Level.MS, Level.MF) if own > theirs else (Level.MF, Level.MS)
    resisting: ItemisedSum = hindered(foe, targets[1]).add("straps", straps)
    return try_for(table, who, "strains", hindered(who, targets[0])), try_for(
        table, foe, "resists", resisting
    )


def _defences(
    table: GameTable, scene: Scene, who: Fighter, foe: Fighter, both_hands: bool, blocked: int
) -> list[Defence]:
    options = defences(table, scene, who, foe, threshold=2 if both_hands else 4)
    for option in options:
        if option.kind == "dodge" and option.target:
            option.target.add("hemmed in", -10 * blocked)
    return [option for option in options if option.kind != "dodge" or blocked < 5]


def _seize(foe: Fighter, blocking: Weapon | None, both_hands: bool) -> Hold:
    if blocking and not blocking.is_limb:
        return Hold(foe.id, Held.ITEM, both_hands, blocking.name)
    return Hold(foe.id, Held(LIMB_AREAS[blocking.name if blocking else "Hand"]), both_hands)


def _hold(scene: Scene, who: Fighter) -> tuple[Hold, Fighter]:
    foe = scene.find(who.hold.on) if who.hold else None
    if who.hold is None or foe is None:
        raise Refusal("no_hold", f"{who} has no hold on anyone.")
    return who.hold, foe


def _lose_hold(table: GameTable, scene: Scene, who: Fighter, foe: Fighter, level: Level) -> None:
    who.hold = None
    table.result(f"{who}’s hold is broken.")
    if level is Level.CF:
        gain_advantage(table, scene, foe)
