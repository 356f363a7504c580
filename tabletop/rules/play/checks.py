"""The small rolls that many actions share."""

from tabletop.rules import movement, weapons
from tabletop.rules.dice import Dice, d
from tabletop.rules.figures import ItemisedSum, signed
from tabletop.rules.people import Fighter, Skill
from tabletop.rules.scene import Game, Scene, hindered
from tabletop.rules.situation import Posture
from tabletop.rules.success import Level, attempt, strength_multiple
from tabletop.rules.table import GameTable
from tabletop.rules.weapons import Weapon

CORE = "is in the HârnMaster core rules, which this site does not have."


def mastery(table: GameTable, who: Fighter, name: str) -> Skill:
    """The skill. One that is not on the sheet is asked for, and then kept."""
    skill = who.skill(name)
    if skill is None:
        why = f"It is not on the sheet, and the level at which a skill opens {CORE}"
        skill = Skill(name, table.number(f"What is {who}’s {name} ML?", 0, 200, why))
        who.skills.append(skill)
    return skill


def physical(table: GameTable, who: Fighter, name: str) -> ItemisedSum:
    return hindered(who, ItemisedSum(name, mastery(table, who, name).mastery))


def try_for(
    table: GameTable, who: Fighter, doing: str, target: ItemisedSum, points: int | None = None
) -> Level:
    """A test on d100. H-04: role-play points are asked for, unless a form has `points` already."""
    if _is_helpless(table, who):
        return Level.CF
    if points is None:
        points = _points_spent(table, who, doing)
    who.role_play_points -= points
    return attempt(table, f"{who} {doing}", target, points, checks=who.is_pendragon)


def ruling(table: GameTable, scene: Scene, label: str, options: dict[str, str], why: str) -> str:
    """Asks the game master, and suggests what they last said to the same question."""
    scene.rulings[label] = table.choose(label, options, why, scene.rulings.get(label, ""))
    return scene.rulings[label]


def gain_advantage(table: GameTable, scene: Scene, who: Fighter) -> None:
    """H-27."""
    if scene.game is Game.CHARACTER or not who.can_act:
        return
    if scene.advantage is None:
        scene.advantage = who.id
        table.result(f"{who} gains a tactical advantage.")
    else:
        table.note("This turn has had its one tactical advantage, so it ends.")


def against_score(
    table: GameTable,
    who: Fighter,
    label: str,
    dice: Dice,
    attribute: str,
    bonus: int,
    words: tuple[str, str],
) -> bool:
    """Dice and the physical penalty, at or under an attribute."""
    if _is_helpless(table, who):
        return False
    limit = ItemisedSum(attribute, who.score(attribute)).add(
        "bonus" if bonus > 0 else "penalty", bonus
    )
    working = f"Needs {limit.total} or less: {limit}"
    if who.physical_penalty:
        working += f". The roll includes physical penalty {signed(who.physical_penalty)}"
    return table.within(label, dice + who.physical_penalty, limit.total, words, working)


def keeps_feet(table: GameTable, who: Fighter, bonus: int = 0) -> bool:
    words = ("Stays up", "Falls")
    if against_score(table, who, f"{who}’s stumble roll", d(3), "Agility", bonus, words):
        return True
    floor(who)
    table.result(f"{who} falls prone.")
    return False


def floor(who: Fighter) -> None:
    who.posture, who.gait = Posture.PRONE, None


def keeps_grip(table: GameTable, who: Fighter, weapon: Weapon) -> bool:
    if weapon.is_limb or not weapon.ready:
        return True
    options = {"held": f"Keeps the {weapon.name.lower()}", "dropped": "Drops it"}
    weapon.dropped = (
        table.choose(f"{who}’s fumble roll", options, f"The fumble roll {CORE}") == "dropped"
    )
    return not weapon.dropped


def scatter(table: GameTable, thing: object) -> None:
    table.roll(f"Where the {str(thing).lower()} lands", d(1, 10), movement.scatter)


def check_weapon(table: GameTable, who: Fighter, weapon: Weapon, dice: int = 3) -> int:
    """H-18. Gives the roll, which a lance's splinters depend on."""
    quality = weapon.quality
    roll = table.roll(
        f"Damage check for {who}’s {weapon.name.lower()}",
        d(dice),
        lambda total: weapons.damage_check(total, quality),
        f"Needs quality {quality} or less",
    )
    if roll > quality:
        weapon.sharpness = 0
        if roll == quality + 1:
            weapon.quality = max(0, quality - 1)
        else:
            weapon.broken = True
            table.result(f"{who}’s {weapon.name.lower()} breaks.")
    return roll


def strength_target(own: int, foe: int) -> ItemisedSum | None:
    """H-12. None for a sure loss."""
    multiple = strength_multiple(own, foe)
    return ItemisedSum(f"Strength {own} × {multiple} =", own * multiple) if multiple else None


def _is_helpless(table: GameTable, who: Fighter) -> bool:
    if not who.can_act:
        table.note(f"{who} is {who.condition}, and fails without a roll.")
    return not who.can_act


def _points_spent(table: GameTable, who: Fighter, doing: str) -> int:
    if not who.role_play_points:
        return 0
    options = {str(n): str(n or "None") for n in who.points_to_spend}
    return int(table.choose(f"{who} {doing}. Any role-play points?", options, suggested="0"))
