"""Moving, getting up, picking things up, breaking off, and tests of skill."""

from typing import Annotated

from msgspec import structs

from club.refusals import Refusal
from club.text import count
from tabletop.rules import movement
from tabletop.rules.creation import SPECIALTY_BONUS
from tabletop.rules.dice import d
from tabletop.rules.figures import ItemisedSum
from tabletop.rules.movement import Pace
from tabletop.rules.people import Fighter, Held, Horse, Skill, example_horse
from tabletop.rules.play import melee
from tabletop.rules.play.actions import (
    D100_SHEETS,
    Ask,
    Engaged,
    Foe,
    Modifier,
    RolePlay,
    action,
    awake,
    require_awake,
)
from tabletop.rules.play.checks import (
    against_score,
    gain_advantage,
    keeps_feet,
    physical,
    scatter,
    try_for,
)
from tabletop.rules.play.grappling import wrestle
from tabletop.rules.scene import Scene, hindered
from tabletop.rules.situation import Aim, Gait, Posture
from tabletop.rules.success import PER_PENALTY_POINT, Level
from tabletop.rules.table import GameTable
from tabletop.rules.weapons import Weapon

Opposed = Annotated[bool, Ask("The foe attacks to prevent it")]
Easy = Annotated[bool, Ask("Nothing makes it hard, so there is no roll")]


@action("Test a skill", "P-01 H-04 H-06", D100_SHEETS, when=awake)
def skill_test(
    table: GameTable,
    who: Fighter,
    skill: Annotated[Skill, Ask(among=lambda who: who.skills)],
    bodily: Annotated[bool, Ask("It is physical, so encumbrance counts")] = True,
    specialty: Annotated[bool, Ask("A specialty applies")] = False,
    modifier: Modifier = 0,
    points: RolePlay = 0,
) -> None:
    """A roll on d100, less penalties. Multiples of 5 are critical."""
    if specialty and not skill.specialties:
        raise Refusal("no_specialty", f"{who} has no specialty in {skill.name}.")
    target = ItemisedSum(skill.name, skill.mastery).add("specialty", SPECIALTY_BONUS * specialty)
    if bodily:
        hindered(who, target)
    else:
        target.add("injuries", -PER_PENALTY_POINT * who.universal_penalty)
    level = try_for(table, who, f"tests {skill.name}", target.add("other", modifier), points)
    table.result(f"{level.words}.")


@action("Move", "H-15 H-19 P-06", when=awake)
def move(
    table: GameTable,
    who: Fighter,
    pace: Annotated[
        Pace, Ask(help="Half to engage, full to charge, double when free of foes.")
    ] = Pace.FULL,
) -> None:
    """How far they can go this round, with their load and wounds."""
    hexes = movement.allowance(who.move, pace)
    table.result(f"{who} may go {count(hexes, 'hex', 'hexes')} ({hexes * movement.FEET_A_HEX} ft).")
    table.note(phase_words(who.move, pace))
    zone = (
        "their own hex alone" if who.posture is Posture.PRONE else "their hex and the six round it"
    )
    table.note(f"They stop on entering a foe’s engagement zone. Their own is {zone}.")


def phase_words(speed: int, pace: Pace) -> str:
    strides = movement.phases(speed, pace)
    if len(strides) > 10:
        return "The table of phases stops at Move 20."
    return (
        f"Phase by phase, that is {len(strides)} of the 10 phases, of "
        f"{', '.join(map(str, strides))} hexes. Our copy of the rules does not show which "
        "phases they are, so choose them yourself."
    )


def _ease(who: Fighter) -> dict[str, object]:
    """The Pendragon conversion seldom rolls for these."""
    return {"easy": who.is_pendragon}


@action(
    "Get up",
    "H-11 P-06",
    when=lambda who: who.can_act and who.posture is not Posture.STANDING,
    current=_ease,
)
def rise(
    table: GameTable,
    scene: Scene,
    who: Fighter,
    foe: Engaged = None,
    opposed: Opposed = False,
    easy: Easy = False,
) -> None:
    """They stand if 3d6 plus their physical penalty is at most their Agility. If it is one over,
    they get to their knees."""
    holder = scene.held_by(who)
    if holder and holder.hold and holder.hold.part is Held.LEG:
        raise Refusal("held", f"{who} cannot get up while {holder} holds their legs.")
    chance = _under_attack(table, scene, who, foe) if foe and opposed else (3, 0)
    if chance is None:
        return
    limit = who.score("Agility") + chance[1]

    def posture(roll: int) -> Posture:
        return {0: Posture.STANDING, 1: Posture.KNEELING}.get(max(0, roll - limit), who.posture)

    dice, working = d(chance[0]) + who.physical_penalty, f"Needs {limit} or less"
    roll = (
        0 if easy else table.roll(f"{who} rises", dice, lambda r: posture(r).capitalize(), working)
    )
    who.posture = posture(roll)
    table.result(f"{who} is {who.posture}.")
    if foe and not opposed and who.posture is not Posture.STANDING:
        gain_advantage(table, scene, foe)


@action("Pick something up", "H-11 P-06", when=awake, current=_ease)
def grope(
    table: GameTable,
    scene: Scene,
    who: Fighter,
    weapon: Annotated[
        Weapon | None,
        Ask(
            "A dropped weapon",
            help="Leave it empty for anything else.",
            among=lambda who: [w for w in who.weapons if w.dropped],
        ),
    ] = None,
    foe: Engaged = None,
    opposed: Opposed = False,
    raced: Annotated[bool, Ask("The foe snatches at it too")] = False,
    easy: Easy = False,
) -> None:
    """They get it if 3d6 plus their physical penalty is at most their Dexterity."""

    def reaches(person: Fighter, dice: int = 3, bonus: int = 0) -> bool:
        words = ("Has it", "Misses")
        return against_score(table, person, f"{person} reaches", d(dice), "Dexterity", bonus, words)

    if foe and raced:
        require_awake(foe, "snatch at it")
        got = [person for person in (who, foe) if reaches(person)]
        if not got:
            scatter(table, weapon or "thing")
        elif len(got) == 2:
            own, theirs = wrestle(table, who, foe)
            got = [] if own == theirs else [who if own > theirs else foe]
    else:
        chance = _under_attack(table, scene, who, foe) if foe and opposed else (3, 0)
        got = [who] if chance and (easy or reaches(who, *chance)) else []
        if foe and not opposed and not got:
            gain_advantage(table, scene, foe)
    table.result(f"{got[0]} has it." if got else "Nobody has it yet.")
    if got and weapon:
        who.weapons.remove(weapon)
        weapon.dropped = False
        got[0].weapons.append(weapon)


@action("Disengage", "H-19", when=awake)
def disengage(
    table: GameTable,
    who: Fighter,
    foe: Annotated[Fighter, Ask("From")],
    second_foe: Annotated[Fighter | None, Ask("And from", folded=True)] = None,
    third_foe: Annotated[Fighter | None, Ask("And also from", folded=True)] = None,
) -> None:
    """They step one hex away, and may make a half move as well if their Initiative roll is the
    best. A Pendragon knight needs no roll."""
    hexes = count(movement.allowance(who.move, Pace.HALF), "hex", "hexes")
    own, best = Level.MS, Level.MF
    if not who.is_pendragon:
        own = _initiative(table, who)
        best = max(_initiative(table, other) for other in (foe, second_foe, third_foe) if other)
    table.result(
        f"{who} steps one hex clear, and " + (f"may go {hexes} more." if own > best else "stops.")
    )
    if own is Level.CF and table.confirm(f"Must {who} make a stumble roll?"):
        keeps_feet(table, who)


@action("Meet a foe closing in", "H-27", when=lambda who: who.can_act and not who.is_pendragon)
def meet(table: GameTable, scene: Scene, who: Fighter, foe: Foe) -> None:
    """When a foe comes within reach, both test Initiative. If this fighter does better, they gain
    a tactical advantage."""
    require_awake(foe, "close in")
    if _initiative(table, who) > _initiative(table, foe):
        gain_advantage(table, scene, who)
    else:
        table.result(f"{who} gains nothing.")


@action("Contest of strength", "H-12", when=awake)
def contest(table: GameTable, who: Fighter, foe: Foe) -> None:
    """The better level of success wins. The weaker of the two rolls at a lower multiple."""
    require_awake(foe, "take part")
    own, theirs = wrestle(table, who, foe)
    table.result("A tie: go again." if own == theirs else f"{who if own > theirs else foe} wins.")


def _riding(who: Fighter) -> dict[str, object]:
    gait = who.gait or ("" if who.horse else Gait.CANTER)
    return {"gait": gait, **structs.asdict(who.horse or example_horse())}


@action("Mount or dismount", "H-23 H-24", when=awake, current=_riding)
def mount(
    table: GameTable,
    who: Fighter,
    gait: Annotated[Gait | None, Ask(help="Leave it empty to dismount.")] = None,
    initiative: Annotated[int, Ask("The horse’s Initiative")] = 47,
    endurance: Annotated[int, Ask("The horse’s Endurance", 1, 100)] = 16,
    load: Annotated[int, Ask("All that it carries, in pounds", 0, 2000)] = 340,
    threshold: Annotated[int, Ask("What it carries freely, in pounds", 0, 2000, folded=True)] = 300,
    war_saddle: Annotated[bool, Ask("A war saddle")] = True,
) -> None:
    """A rider has half the encumbrance, and no more skill with a weapon than at Riding."""
    who.horse = Horse(initiative, endurance, load, threshold, war_saddle)
    who.gait, who.posture = gait, Posture.STANDING
    table.result(f"{who} is mounted: {gait}." if gait else f"{who} is on foot.")


def _initiative(table: GameTable, who: Fighter) -> Level:
    return try_for(table, who, "tests Initiative", physical(table, who, "Initiative"))


def _under_attack(
    table: GameTable, scene: Scene, who: Fighter, foe: Fighter
) -> tuple[int, int] | None:
    """The dice and bonus for the attempt, or None if the foe's blow put an end to it."""
    require_awake(foe, "attack")
    weapon = foe.ready_weapons[0]
    swap = melee.swing(table, scene, foe, who, weapon, 0)
    if swap.attacker_strikes:
        melee.land(table, scene, swap, weapon, Aim.MID, weapon.aspects[0])
        return None
    return (2 if swap.result == "DTA" else 3), swap.margin
