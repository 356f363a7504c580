"""Running a fight: who is in it, turns and rounds, and the surroundings."""

from typing import Annotated

from club.refusals import Refusal
from tabletop.rules import situation
from tabletop.rules.armour import Suit
from tabletop.rules.injury import Condition
from tabletop.rules.people import Fighter, Skill, example_horse
from tabletop.rules.play.actions import (
    D100_FIGHTS,
    D100_SHEETS,
    FIGHTS,
    Ask,
    Name,
    Score,
    Side,
    action,
)
from tabletop.rules.play.blows import arms
from tabletop.rules.play.checks import mastery
from tabletop.rules.scene import Game, HitDetail, Scene
from tabletop.rules.situation import OPEN_GROUND, Gait, Posture, Sky
from tabletop.rules.suits import SUITS
from tabletop.rules.table import GameTable
from tabletop.rules.weapons import armoury

Day = Annotated[int, Ask("Day of the month", 1, 30, "It sets the moon.")]
Light = Annotated[
    int | None,
    Ask("Hexes beyond a torch’s pool of light", 0, 100, "0 is inside it. Empty for no torch."),
]


def join(table: GameTable, scene: Scene, person: Fighter) -> None:
    scene.add(person)
    if scene.game is Game.JOUST:
        if person.horse is None:
            table.note("They ride the rules’ example horse. Change it under Mount or dismount.")
        person.horse = person.horse or example_horse()
        person.gait = Gait.CANTER if person.can_act else None
    if scene.game is not Game.CHARACTER:
        table.result(f"{person} joins the fight.")
    if scene.game is Game.TWO_DICE:
        if person.arms is None:
            table.note("Their survival points equal their Endurance. Change them under Equip.")
        arms(person).uses_spent = 0
    if person.can_act:
        person.posture = Posture.STANDING
        person.recover()  # Older sheets can hold somebody who was woken with no survival points.


def lacks_initiative(scene: Scene, person: Fighter) -> bool:
    """A HârnMaster fight is ordered by a skill that a Pendragon knight does not have."""
    return scene.game is Game.HARN and not person.skill("Initiative")


@action("Give their Initiative", "", (Game.HARN, Game.JOUST), lambda w: not w.skill("Initiative"))
def give_initiative(table: GameTable, who: Fighter) -> None:
    """Fighters act in order of Initiative, and this one has none on their sheet."""
    table.result(f"{who}’s Initiative is {mastery(table, who, 'Initiative').mastery}.")


@action("Add a quick fighter", "H-34 P-02", D100_FIGHTS)
def add_fighter(
    table: GameTable,
    scene: Scene,
    name: Name,
    side: Side = "",
    number: Annotated[int, Ask("How many", 1, 12)] = 1,
    suit: Annotated[str | None, Ask("Armour", among=SUITS)] = None,
    weapon: Annotated[str | None, Ask(among=[w for w in armoury() if w != "Kite shield"])] = None,
    shield: Annotated[bool, Ask("A kite shield")] = False,
    skill: Annotated[
        int, Ask("Weapon ML", help="Also used for the shield, Unarmed and Riding.")
    ] = 60,
    initiative: int = 60,
    dodge: int = 55,
    strength: Score = 11,
    dexterity: Score = 11,
    agility: Score = 11,
    endurance: Score = 11,
    size: Annotated[int | None, Ask("Size, for Pendragon", 1, 100)] = None,
) -> None:
    """Adds guards, bandits or others who need no character sheet. Change any figure."""
    if scene.game is Game.PENDRAGON and size is None:
        raise Refusal(
            "no_size", "A Pendragon fighter needs a Size, which knockback is read against."
        )
    for _ in range(number):
        attributes = {"Strength": strength, "Dexterity": dexterity, "Agility": agility}
        person = Fighter(name, side=side, endurance=endurance, base_move=agility)
        person.attributes = attributes | ({"Size": size} if size else {})
        person.suit = SUITS[suit] if suit else Suit()
        person.weapons += [
            w for w in armoury().values() if w.name == weapon or (shield and w.is_shield)
        ]
        person.free_a_hand_for_the_shield()
        trained = dict.fromkeys([*(w.skill for w in person.weapons), "Riding"], skill)
        levels = trained | {"Initiative": initiative, "Dodge": dodge}
        person.skills = [Skill(*entry) for entry in levels.items()]
        join(table, scene, person)


@action("End the turn", "P-05 H-27", D100_FIGHTS)
def end_turn(table: GameTable, scene: Scene) -> None:
    """Passes to the next in order, or to a new round."""
    if scene.outcome:
        table.result(scene.outcome)
        return
    if scene.current:
        scene.acted.append(scene.current.id)
    scene.turn = scene.advantage = None
    if scene.current is None:
        scene.round, scene.acted = scene.round + 1, []
        table.note(f"Round {scene.round} begins.")
    scene.begin_turn()
    table.result(f"It is {scene.current}’s turn." if scene.current else "Nobody can act.")


@action("End the round", "D-04", (Game.TWO_DICE,))
def end_round(table: GameTable, scene: Scene) -> None:
    """Shields can be used again. Fighters with no survival points left are out of the fight."""
    for person in scene.people:
        if person.arms:
            person.arms.uses_spent = 0
            if person.is_cut_down and person.can_act:
                person.condition = Condition.UNCONSCIOUS
                table.result(f"{person} is out of the fight.")
    if not scene.outcome:
        scene.round += 1
    table.result(scene.outcome or f"Round {scene.round} begins.")


def _situation(scene: Scene) -> dict[str, object]:
    return {
        "night": scene.night,
        "day": scene.day_of_month,
        "sky": scene.sky,
        "threshold": scene.threshold if scene.threshold < OPEN_GROUND else None,
        "detail": scene.detail,
    }


@action("Light and room", "H-21 H-22 H-37", current=_situation)
def set_scene(
    table: GameTable,
    scene: Scene,
    night: Annotated[bool, Ask("It is night")] = False,
    day: Day = 15,
    sky: Sky = Sky.CLEAR,
    threshold: Annotated[
        int | None,
        Ask(
            "Close mode threshold",
            0,
            4,
            "How much room there is: 0 is least. Empty if open.",
        ),
    ] = None,
    detail: Annotated[HitDetail, Ask("Look up the armour that a blow meets")] = HitDetail.AREA,
) -> None:
    """Darkness and a cramped place make attacks and defences harder, until you change them."""
    scene.night, scene.day_of_month, scene.sky, scene.detail = night, day, sky, detail
    scene.threshold = OPEN_GROUND if threshold is None else threshold
    light = f"Night, {situation.moon(day)} moon, {sky}: {scene.darkness()}" if night else "Daylight"
    room = "open ground" if threshold is None else f"close mode {threshold}"
    table.result(f"{light}; {room}; armour {detail}.".replace("-", "−"))


def _state(who: Fighter) -> dict[str, object]:
    return {
        "condition": who.condition,
        "posture": who.posture,
        "light": who.hexes_beyond_light,
        "penalty": who.other_penalty,
        "blood_lost": who.blood_lost,
        "side": who.side,
    }


@action("Set their state", "H-02 H-13 P-07", D100_SHEETS, current=_state)
def set_state(
    table: GameTable,
    who: Fighter,
    condition: Condition = Condition.AWAKE,
    posture: Posture = Posture.STANDING,
    light: Light = None,
    penalty: Annotated[int, Ask("Other universal penalty", 0, 40, "Such as for fatigue.")] = 0,
    blood_lost: Annotated[int, Ask("Levels of blood lost", 0, 100)] = 0,
    side: Side = "",
    mended: Annotated[
        bool,
        Ask("Clear all wounds and hunger", help="It restores survival points too.", folded=True),
    ] = False,
) -> None:
    """Set these by hand, as when somebody recovers from shock or lights a lantern."""
    if condition is Condition.AWAKE:
        who.recover()
    who.condition, who.posture = Condition.AWAKE, posture
    who.worsen(condition)
    who.hexes_beyond_light, who.other_penalty = light, penalty
    who.blood_lost, who.side = blood_lost, side
    if mended:
        who.wounds, who.hunger, who.malnutrition, who.fed = [], [], 0, True
        who.malnutrition_points = 0
        if who.arms:
            who.arms.survival = who.arms.most_survival
    table.result(f"{who} is {who.condition} and {who.posture}, at penalty {who.universal_penalty}.")


@action("Leave the fight", games=FIGHTS)
def leave(table: GameTable, scene: Scene, who: Fighter) -> None:
    """Takes them off the sheet. Undo brings them back."""
    if scene.round > 1 or scene.acted or scene.turn or not who.can_act:
        scene.departed.append(who.side)
    scene.people.remove(who)
    for other in scene.people:
        if other.hold and other.hold.on == who.id:
            other.hold = None
    table.result(f"{who} leaves the fight.")
