"""Harm from outside the melee, and what follows any harm: waking, bleeding, healing, hunger."""

from typing import Annotated

from club.refusals import Refusal
from club.text import count
from tabletop.rules import injury
from tabletop.rules.body import LOCATIONS, Area, Aspect, Ratings
from tabletop.rules.dice import d, parse
from tabletop.rules.figures import ItemisedSum
from tabletop.rules.injury import STANCHING_BONUS, Condition, Ration, Wound
from tabletop.rules.people import Fighter
from tabletop.rules.play import harm
from tabletop.rules.play.actions import D100_SHEETS, Ask, action, alive, require_awake
from tabletop.rules.play.checks import CORE, try_for
from tabletop.rules.scene import Scene
from tabletop.rules.situation import Aim, Gait
from tabletop.rules.success import PER_PENALTY_POINT, Level, attempt
from tabletop.rules.table import GameTable

PLACES = {location.name: key for key, location in LOCATIONS.items()}
DiceText = Annotated[str, Ask("Dice", high=60, help="Such as 2d6, or a plain number.")]


@action("Take a hit", "H-28 H-29 H-37 H-13 P-09", D100_SHEETS)
def hit(
    table: GameTable,
    scene: Scene,
    who: Fighter,
    dice: DiceText = "2d6",
    aspect: Aspect = Aspect.POINT,
    rating: Annotated[int, Ask("The weapon’s impact in that aspect", 0, 100)] = 0,
    blunt: Annotated[int, Ask("Its blunt impact, for blunt trauma", 0, 100)] = 0,
    aim: Aim = Aim.MID,
    place: Annotated[
        str | None, Ask("Location", help="Leave it empty to roll.", among=PLACES)
    ] = None,
) -> None:
    """An arrow, a trap, or any blow that you have settled by your own tables."""
    ratings = {"blunt": blunt}
    if rating:
        ratings[aspect.value] = rating
    impact = Ratings(**ratings)
    pool = parse(dice)
    spot = (
        harm.at_location(table, who, PLACES[place])
        if place
        else harm.locate(table, who, aim, scene.detail)
    )
    harm.blow(table, scene, who, spot, pool, impact, aspect)


@action("Caught in a blast", "H-37", D100_SHEETS)
def blast(
    table: GameTable,
    scene: Scene,
    who: Fighter,
    dice: DiceText = "3d6",
    aspect: Aspect = Aspect.FIRE,
) -> None:
    """One impact against each of the six body areas."""
    impact = table.roll("The blast", parse(dice))
    for area in Area:
        for side in ("left ", "right ") if area in (Area.ARM, Area.LEG) else ("",):
            spot = harm.Spot(side + area, who.suit.over(area), area)
            effective = impact - spot.armour.of(aspect)
            if effective > 0:
                harm.suffer(table, scene, who, spot, aspect, effective)
            else:
                table.note(f"The armour saves the {spot.name}.")


@action("Fall", "H-08", D100_SHEETS)
def fall(
    table: GameTable,
    scene: Scene,
    who: Fighter,
    feet: Annotated[int, Ask("Height, in feet", 1, 100_000)] = 12,
    modifier: Annotated[int, Ask("Modifier for the surface", -100, 100, f"Its table {CORE}")] = 0,
) -> None:
    """Blunt impact to as many as three places, through the armour."""
    harm.fall(table, scene, who, feet, modifier)


@action(
    "Fall from the horse",
    "P-08",
    when=lambda who: who.horse,
    current=lambda who: {"gait": who.gait or Gait.STILL},
)
def unhorse(table: GameTable, scene: Scene, who: Fighter, gait: Gait = Gait.STILL) -> None:
    """From 1d6 at a standstill to 5d6 at a gallop."""
    harm.unhorse(table, scene, who, gait)


@action("Add a wound", "H-13", D100_SHEETS)
def wound(
    table: GameTable,
    scene: Scene,
    who: Fighter,
    code: Annotated[str, Ask("Severity", among=["M1", "S2", "S3", "G4", "G5", "K4", "K5"])],
    aspect: Aspect = Aspect.EDGE,
    place: Annotated[str, Ask("Where", high=30)] = "",
) -> None:
    """A wound read from your own injury table. The shock roll follows."""
    harm.take_wound(table, scene, who, harm.new_wound(code, aspect, place))


@action("Try to wake", "H-13", D100_SHEETS, lambda who: who.condition is Condition.UNCONSCIOUS)
def wake(
    table: GameTable,
    scene: Scene,
    who: Fighter,
    calm: Annotated[bool, Ask("The crisis is over")] = False,
    helped: Annotated[
        int, Ask("Help from water or a slap", 0, 20, "Taken off the roll.", folded=True)
    ] = 0,
) -> None:
    """During a crisis, they roll once a turn to wake. After it, they wake in a few minutes. On
    waking, they roll to avoid going into shock."""
    scene.begin_turn()
    penalty = who.universal_penalty
    if calm:
        table.roll(f"Minutes until {who} wakes", d(2) + penalty)
    elif not harm.endures(table, who, "waking", d(3) + (penalty - helped), ("Wakes", "Stays out")):
        table.result(f"{who} is still unconscious.")
        return
    steady = harm.endures(table, who, "roll against shock", d(3) + penalty, ("Steady", "In shock"))
    if steady:
        who.recover()
    else:
        who.condition = Condition.SHOCK
    table.result(f"{who} is {who.condition}.")


@action("Stop the bleeding", "H-30", D100_SHEETS, alive)
def stanch(
    table: GameTable,
    who: Fighter,
    wound: Annotated[Wound, Ask(among=lambda who: [w for w in who.wounds if w.bleeding])],
    healer: Annotated[
        Fighter | None, Ask("Treated by", help="Leave it empty for someone else.")
    ] = None,
    physician: Annotated[int, Ask("Someone else’s Physician EML", help="0 for a layman.")] = 0,
) -> None:
    """The healer tests Physician plus 50, and may try once a minute. After a marginal success,
    the patient still loses one level of blood."""
    if healer:
        require_awake(healer, "treat anyone")
    target = ItemisedSum("Physician", healer.mastery("Physician") if healer else physician)
    if healer and target.total:
        target.add("injuries", -PER_PENALTY_POINT * healer.universal_penalty)
    target.add("stopping blood", STANCHING_BONUS)
    level = (
        try_for(table, healer, f"treats {who}", target)
        if healer
        else attempt(table, "Treatment", target)
    )
    wound.bleeding = level < Level.MS
    table.result("It still bleeds." if wound.bleeding else "The bleeding stops.")
    if level is Level.MS:
        _bleed(table, who, 1)


@action("Minutes pass", "H-30", D100_SHEETS)
def minutes(
    table: GameTable,
    scene: Scene,
    minutes: Annotated[int, Ask(low=1, high=600)] = 1,
    each: Annotated[
        bool, Ask("Count each bleeding wound", help="The rule leaves this open.")
    ] = False,
) -> None:
    """Everyone who bleeds loses a level of blood a minute: shock at half their Endurance, a coma
    at three quarters, and death at all of it."""
    bleeding = [person for person in scene.people if person.is_bleeding]
    for who in bleeding:
        _bleed(table, who, minutes * (sum(w.bleeding for w in who.wounds) if each else 1))
    if not bleeding:
        table.result("Nobody is bleeding.")


@action(
    "Rest a day", "H-31", D100_SHEETS, lambda who: alive(who) and (who.wounds or who.malnutrition)
)
def heal(table: GameTable, who: Fighter) -> None:
    """A healing roll for each wound after 12 hours’ rest. Five points take off an injury level."""
    if who.is_bleeding:
        raise Refusal("bleeding", f"{who} is still bleeding. Stop that first.")
    if not who.wounds and not who.fed:
        raise Refusal("hungry", f"{who} must eat a full ration before malnutrition can heal.")
    why = f"It comes from the healing rate, and the table of treatments {CORE}"
    for wound in who.wounds:
        wound.healing_target = table.number(
            f"Healing target for the {wound}?", 0, 200, why, wound.healing_target
        )
        wound.heal(attempt(table, f"The {wound}", ItemisedSum("Target", wound.healing_target)))
        progress = f"Now {wound.code}, with {count(wound.points, 'healing point')}."
        table.result(progress if wound.level else "It has healed.")
    who.wounds = [wound for wound in who.wounds if wound.level]
    if who.malnutrition and who.fed:
        target = table.number("Healing target for malnutrition, at rate H5?", 0, 200, why)
        gained = injury.healing_points(
            attempt(table, "Malnutrition", ItemisedSum("Target", target))
        )
        lost, who.malnutrition_points = divmod(
            who.malnutrition_points + gained, injury.POINTS_A_LEVEL
        )
        who.malnutrition -= lost
        if not who.malnutrition:
            who.malnutrition_points = 0
        table.result(f"Malnutrition is at level {who.malnutrition}.")


@action("A day’s food", "H-09", D100_SHEETS, alive)
def eat(
    table: GameTable,
    who: Fighter,
    ration: Annotated[Ration, Ask("Eaten today")] = Ration.NONE,
    water: Annotated[bool, Ask("There was water")] = True,
) -> None:
    """Use this once for each day. Too little food or water adds dice to the daily malnutrition
    roll, and a day with enough of both takes away its largest die."""
    who.hunger = injury.hunger_after(who.hunger, ration, water)
    who.fed = ration is Ration.FULL and water
    dice = injury.hunger_dice(who.hunger)
    if who.fed:
        table.result(f"No roll today. The hunger dice are down to {dice}.")
        return

    def read(roll: int) -> str:
        return count(injury.malnutrition(roll, who.endurance), "injury level")

    roll = table.roll(
        f"{who}’s malnutrition roll", dice, read, f"Against Endurance {who.endurance}"
    )
    who.malnutrition = max(who.malnutrition, injury.malnutrition(roll, who.endurance))
    table.result(f"{who} is at malnutrition level {who.malnutrition}.")
    if not who.malnutrition:
        return
    kill = table.number("What does the K1 roll show?", 1, 30, f"The kill roll {CORE}")
    table.note(
        f"With malnutrition that is {kill + who.malnutrition}, against Endurance {who.endurance}."
    )
    if kill + who.malnutrition > who.endurance:
        harm.lapse(table, who, Condition.DEAD)
    elif not harm.endures(
        table, who, "shock roll", d(1) + who.universal_penalty, ("Holds up", "Coma")
    ):
        harm.lapse(table, who, Condition.COMA)


def _bleed(table: GameTable, who: Fighter, levels: int) -> None:
    who.blood_lost = min(who.endurance, who.blood_lost + levels)
    table.result(f"{who} has lost {count(who.blood_lost, 'level')} of blood, of {who.endurance}.")
    harm.lapse(table, who, injury.after_blood_loss(who.blood_lost, who.endurance))
