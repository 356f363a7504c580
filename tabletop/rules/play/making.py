"""The ways to start a character."""

from typing import Annotated

from club.refusals import Refusal
from club.text import count, listing
from tabletop.rules import creation, pendragon
from tabletop.rules.creation import (
    BASE_ATTRIBUTE,
    HIGHEST_ATTRIBUTE,
    KEY_ATTRIBUTES,
    OTHER_ATTRIBUTES,
)
from tabletop.rules.dice import Dice, d
from tabletop.rules.pendragon import PER_SKILL_POINT, Helm
from tabletop.rules.people import Fighter, Skill
from tabletop.rules.play.actions import D100_SHEETS, SHEET, Ask, Name, Score, action
from tabletop.rules.play.checks import CORE
from tabletop.rules.play.running import give_initiative, join, lacks_initiative
from tabletop.rules.scene import Scene
from tabletop.rules.table import GameTable
from tabletop.rules.weapons import armoury

BEST_THREE = Dice((6, 6, 6, 6), drop_lowest=True)
Bought = Annotated[int, Ask(low=3, high=HIGHEST_ATTRIBUTE)]
KnightSkill = Annotated[int, Ask(high=40)]
RareSkill = Annotated[int, Ask(high=40, folded=True)]
Attribute = Annotated[str, Ask(among=lambda who: who.attributes)]


def _harnic(who: Fighter) -> bool:
    return not who.is_pendragon


@action("Buy attributes with 50 points", "H-03 H-15", SHEET)
def buy_all(
    table: GameTable,
    scene: Scene,
    name: Name,
    strength: Bought = 8,
    stamina: Bought = 8,
    dexterity: Bought = 8,
    agility: Bought = 8,
    intelligence: Bought = 8,
    aura: Bought = 8,
    will: Bought = 8,
    eyesight: Bought = 8,
    hearing: Bought = 8,
    smell: Bought = 8,
    voice: Bought = 8,
) -> None:
    """Each attribute starts at 8. A step costs 1 up to 15, then 2, 3 and 4; a step down pays back
    as much. Comeliness is rolled."""
    key = (strength, stamina, dexterity, agility, intelligence, aura, will)
    _buy(table, scene, name, (*key, eyesight, hearing, smell, voice), creation.FULL_POOL)


@action("Buy key attributes with 30 points", "H-03 H-15", SHEET)
def buy_key(
    table: GameTable,
    scene: Scene,
    name: Name,
    strength: Bought = 8,
    stamina: Bought = 8,
    dexterity: Bought = 8,
    agility: Bought = 8,
    intelligence: Bought = 8,
    aura: Bought = 8,
    will: Bought = 8,
) -> None:
    """The seven key attributes start at 8. A step costs 1 up to 15, then 2, 3 and 4. The other
    five are rolled."""
    scores = (strength, stamina, dexterity, agility, intelligence, aura, will)
    _buy(table, scene, name, scores, creation.KEY_POOL)


@action("Roll attributes", "H-03 H-15", SHEET)
def roll_up(table: GameTable, scene: Scene, name: Name) -> None:
    """The best three of 4d6 for each key attribute, and 3d6 for the rest. Points can be traded
    between them afterwards."""
    _finish(table, scene, Fighter(name))


@action("Convert a Pendragon knight", "P-02 P-03 P-04", D100_SHEETS)
def convert_knight(
    table: GameTable,
    scene: Scene,
    name: Name,
    size: Score = 14,
    dexterity: Score = 11,
    strength: Score = 14,
    constitution: Score = 14,
    helm: Annotated[
        Helm | None, Ask("Helm", help="Reinforced chainmail comes with it. Empty for no armour.")
    ] = None,
    horsemanship: KnightSkill = 10,
    sword: KnightSkill = 15,
    lance: KnightSkill = 10,
    shield: Annotated[int, Ask(high=40, help="Pendragon has no such skill. 0 for no shield.")] = 10,
    spear: RareSkill = 0,
    dagger: RareSkill = 0,
    mace: RareSkill = 0,
    axe: RareSkill = 0,
    flail: RareSkill = 0,
) -> None:
    """Type in the Pendragon figures. The knight carries a sword and shield, if
    skilled in them; other weapons can be taken up afterwards."""
    profile = pendragon.profile(strength, constitution, size, dexterity)
    knight = Fighter(name, occupation="knight", endurance=profile.endurance, base_move=profile.move)
    knight.attributes = {
        "Size": size,
        "Dexterity": dexterity,
        "Strength": strength,
        "Constitution": constitution,
    }
    skills = {
        "Riding": horsemanship, "Sword": sword, "Lance": lance, "Shield": shield, "Spear": spear,
        "Dagger": dagger, "Mace": mace, "Axe": axe, "Flail": flail,
    }  # fmt: skip
    knight.skills = [
        Skill(skill, PER_SKILL_POINT * value) for skill, value in skills.items() if value
    ]
    knight.skills += [Skill("Dodge", profile.dodge), Skill("Unarmed", profile.unarmed)]
    carried = (armoury()[weapon] for weapon in ("Broadsword", "Kite shield"))
    knight.weapons += [weapon for weapon in carried if skills[weapon.skill]]
    if helm:
        knight.suit = pendragon.harness(helm)
    table.result(
        f"Endurance {profile.endurance}, Move {profile.move}, Dodge {profile.dodge}, Unarmed "
        f"{profile.unarmed}. A load of {float(knight.load):g} lb "
        f"is encumbrance {knight.encumbrance}."
    )
    join(table, scene, knight)
    if lacks_initiative(scene, knight):
        give_initiative.procedure(table, knight)


@action("Trade attribute points", "H-03", SHEET, _harnic)
def trade_points(
    table: GameTable,
    who: Fighter,
    attribute: Attribute,
    score: Annotated[int, Ask("To", 3, HIGHEST_ATTRIBUTE)],
) -> None:
    """Lower one attribute to free its points, then spend them on another."""
    cost = creation.point_cost(who.attributes[attribute], score)
    if cost > who.spare_points:
        spare = who.spare_points
        raise Refusal(
            "too_few_points", f"That costs {count(cost, 'point')}, and {who} has {spare}."
        )
    who.spare_points -= cost
    table.result(f"{attribute} is {score}, with {count(who.spare_points, 'point')} to spare.")
    _change_attribute(table, who, attribute, score)


@action("Set an attribute", games=D100_SHEETS)
def set_attribute(table: GameTable, who: Fighter, attribute: Attribute, score: Score) -> None:
    """At no cost: for race, frame, age, or a character made elsewhere."""
    table.result(f"{attribute} is {score}.")
    _change_attribute(table, who, attribute, score)


@action("Roll for Move", "H-15", SHEET, _harnic)
def roll_move(table: GameTable, who: Fighter) -> None:
    """Move is Agility, unless the player chances 3d6 for up to a fifth more or less."""
    agility = who.score("Agility")
    roll = table.roll("Move", d(3), lambda total: f"Move {creation.rolled_move(agility, total)}")
    who.base_move = creation.rolled_move(agility, roll)
    table.result(f"Move is {who.base_move}.")


def _details(who: Fighter) -> dict[str, object]:
    return {
        "name": who.name,
        "occupation": who.occupation,
        "endurance": who.endurance,
        "move": who.base_move,
    }


@action("Name and profile", games=D100_SHEETS, current=_details)
def describe(
    table: GameTable,
    who: Fighter,
    name: Name,
    endurance: Score,
    move: Score,
    occupation: Annotated[
        str, Ask(high=40, help="Such as farmer. Some trades train in the militia.")
    ] = "",
) -> None:
    """Endurance and Move here are before any penalty."""
    who.name, who.occupation, who.endurance, who.base_move = name, occupation, endurance, move
    table.result(f"{name} has Endurance {endurance} and Move {move}.")


def _derived(who: Fighter) -> dict[str, int]:
    """The figures that the documents work out from attributes: P-04, or else H-15."""
    if not who.score("Constitution"):
        return {"Move": who.attributes.get("Agility", 0)}
    profile = pendragon.profile(*map(who.score, ("Strength", "Constitution", "Size", "Dexterity")))
    return {name.capitalize(): figure for name, figure in profile._asdict().items()}


def _change_attribute(table: GameTable, who: Fighter, attribute: str, score: int) -> None:
    """Each derived figure shifts by as much as its formula, so it keeps what was rolled or set."""
    before = _derived(who)
    who.attributes[attribute] = score
    for name, figure in _derived(who).items():
        shift = figure - before[name]
        if not shift:
            continue
        if name == "Move":
            who.base_move = now = max(1, who.base_move + shift)
        elif name == "Endurance":
            who.endurance = now = max(1, who.endurance + shift)
        elif skill := who.skill(name):
            skill.mastery = now = max(0, skill.mastery + shift)
        else:
            continue
        table.result(f"{name} is now {now}.")
    if "Endurance" not in before:
        table.note(
            f"Endurance is still {who.endurance}, and skill bases are unchanged, because their "
            "formulas are in the HârnMaster core rules. Change Endurance under Name and profile."
        )


def _buy(table: GameTable, scene: Scene, name: str, scores: tuple[int, ...], pool: int) -> None:
    bought = dict(zip(KEY_ATTRIBUTES + OTHER_ATTRIBUTES, scores, strict=False))
    cost = sum(creation.point_cost(BASE_ATTRIBUTE, score) for score in scores)
    if cost > pool:
        raise Refusal(
            "too_few_points", f"Those cost {cost} points, which is {cost - pool} too many."
        )
    table.note(f"{cost} of {pool} points are spent.")
    _finish(table, scene, Fighter(name, attributes=bought, spare_points=pool - cost))


def _finish(table: GameTable, scene: Scene, person: Fighter) -> None:
    for attribute in KEY_ATTRIBUTES + OTHER_ATTRIBUTES:
        if attribute not in person.attributes:
            dice = BEST_THREE if attribute in KEY_ATTRIBUTES else d(3)
            person.attributes[attribute] = table.roll(attribute, dice)
    table.note(listing(f"{name} {score}" for name, score in person.attributes.items()) + ".")
    person.endurance = table.number(f"What is {person}’s Endurance?", 1, 100, f"Its formula {CORE}")
    person.base_move = person.score("Agility")
    table.result(f"{person} is ready for skills and kit.")
    join(table, scene, person)
