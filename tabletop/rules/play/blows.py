"""D-01 to D-07: two-dice combat."""

from enum import StrEnum
from typing import Annotated

from club.text import count
from tabletop.rules import two_dice
from tabletop.rules.dice import d
from tabletop.rules.injury import Condition
from tabletop.rules.people import Fighter
from tabletop.rules.play.actions import Ask, Foe, Name, Score, Side, action, alive, require_awake
from tabletop.rules.play.checks import ruling
from tabletop.rules.scene import Game, Scene
from tabletop.rules.table import YES_OR_NO, GameTable
from tabletop.rules.two_dice import (
    BARE_HANDS,
    DAMAGE,
    ArmourLayer,
    ShieldMaterial,
    ShieldSize,
    TwoDiceArms,
)

TWO_DICE = (Game.TWO_DICE,)
SHIELD_BASH = "Shield"
LACKING = "The two-dice rules do not give"
EFFECTS = {
    "hit": "An ordinary hit",
    "miss": "No damage",
    "no-shield": "A hit that the shield cannot catch",
    "no-armour": "A hit that ignores armour",
    "neither": "A hit that ignores both",
    "shield-fails": "A hit, and the shield fails",
    "armour-fails": "A hit, and the armour fails",
}


class Missile(StrEnum):
    PIERCING = "arrow or other piercing missile"
    THROWN = "stone or other blunt missile"
    GUNSHOT = "gunshot"


def _choices(who: Fighter) -> list[str]:
    if who.arms is None:
        return []
    return [*who.arms.weapons, SHIELD_BASH] if who.arms.has_shield else [*who.arms.weapons]


@action("Strike", "D-01 D-02 D-03 D-04 D-05 D-06 D-07", TWO_DICE, lambda who: who.can_act)
def blow(
    table: GameTable,
    scene: Scene,
    who: Fighter,
    foe: Foe,
    weapon: Annotated[str, Ask("With", among=_choices)],
    defensive: Annotated[bool, Ask("The foe turns their own roll to defence")] = False,
) -> None:
    """Roll to hit, then for the foe’s shield, the damage and their armour. Everyone strikes at
    once, so a fighter who loses their last survival point this round may still strike."""
    if defensive:
        require_awake(foe, "defend")
    effect = _effect(table, scene, who, foe, defensive)
    if effect == "miss":
        table.result(f"{foe} takes no damage.")
        return
    deflected = _shield(table, foe, effect)
    if weapon == BARE_HANDS:
        roll = table.roll("Damage", d(1), lambda face: count(two_dice.third(face), "point"))
        damage = two_dice.third(roll)
    else:
        damage = table.roll("Damage", DAMAGE.get(weapon) or arms(who).make.damage, working=weapon)
    _wear_shield(table, foe, min(damage, deflected))
    _take(table, foe, effect, damage, deflected)


@action("Shoot", "D-04 D-05 D-07", TWO_DICE, lambda who: who.can_act)
def shoot(
    table: GameTable, scene: Scene, who: Fighter, foe: Foe, missile: Missile = Missile.PIERCING
) -> None:
    """Piercing missiles do not wear a shield, and only heavy steel stops a gunshot."""
    effect = _effect(table, scene, who, foe, defensive=False)
    if effect == "miss":
        table.result(f"{foe} takes no damage.")
        return
    pierced = missile is Missile.GUNSHOT and arms(foe).material is not ShieldMaterial.HEAVY_STEEL
    deflected = _shield(table, foe, effect, pierced)
    damage = table.number("How much damage?", 0, 200, f"{LACKING} damage for missiles.")
    if missile is Missile.THROWN:
        _wear_shield(table, foe, min(damage, deflected))
    _take(table, foe, effect, damage, deflected)


def arms(who: Fighter) -> TwoDiceArms:
    """A saved character comes with none, and has bare hands until they are equipped."""
    who.arms = who.arms or TwoDiceArms(who.endurance, who.endurance, [BARE_HANDS])
    return who.arms


def _equipment(who: Fighter) -> dict[str, object]:
    now = arms(who)
    return {
        "survival": now.most_survival,
        **dict(zip(("weapon", "second_weapon"), now.weapons, strict=False)),
        "shield": now.shield,
        "material": now.material,
        "armour": next((x for x in now.layers if x is not ArmourLayer.PARTIAL_PLATE), ""),
        "padding": ArmourLayer.PADDED in now.layers[1:],
        "partial_plate": ArmourLayer.PARTIAL_PLATE in now.layers,
    }


Survival = Annotated[int, Ask("Survival points", 1, 1000, f"{LACKING} a total, so set your own.")]
FirstWeapon = Annotated[str, Ask(among=DAMAGE)]
SecondWeapon = Annotated[str | None, Ask(among=DAMAGE, folded=True)]
Material = Annotated[ShieldMaterial, Ask("The shield’s material")]
Worn = Annotated[
    ArmourLayer | None, Ask(among=[x for x in ArmourLayer if x is not ArmourLayer.PARTIAL_PLATE])
]
Padding = Annotated[bool, Ask("Padding beneath")]
PartialPlate = Annotated[bool, Ask("Partial plate on top")]


@action("Equip", "D-01 D-05 D-06", TWO_DICE, current=_equipment)
def equip(
    table: GameTable,
    who: Fighter,
    survival: Survival,
    weapon: FirstWeapon = "Sword or axe",
    second_weapon: SecondWeapon = None,
    shield: ShieldSize = ShieldSize.NONE,
    material: Material = ShieldMaterial.WOOD,
    armour: Worn = None,
    padding: Padding = False,
    partial_plate: PartialPlate = False,
    new_shield: Annotated[bool, Ask("Replace the shield with a new one of the same kind")] = False,
) -> None:
    """Changes weapons, shield and armour. Lost survival points stay lost, and a shield keeps its
    wear until it is replaced."""
    wanted = {ArmourLayer.PADDED: padding, ArmourLayer.PARTIAL_PLATE: partial_plate}
    extra = [layer for layer, is_worn in wanted.items() if is_worn]
    layers = list(dict.fromkeys(([armour] if armour else []) + extra))
    two_dice.require_legal_layers(layers)
    two_dice.require_legal_shield(shield, material, who.score("Strength"))
    old = arms(who)
    lost = old.most_survival - old.survival
    weapons = [weapon, second_weapon] if second_weapon else [weapon]
    who.arms = TwoDiceArms(max(0, survival - lost), survival, weapons, layers, shield, material)
    if (shield, material) == (old.shield, old.material) and not new_shield:
        who.arms.wear, who.arms.shield_failed = old.wear, old.shield_failed
        who.arms.uses_spent = old.uses_spent
    worn = f"armour of {who.arms.armour}" if layers else "no armour"
    table.result(f"{who} has {count(survival, 'survival point')}, and {worn}.")


@action("Add a fighter", "D-01 D-05 D-06", TWO_DICE)
def add_two_dice_fighter(
    table: GameTable,
    scene: Scene,
    name: Name,
    survival: Survival,
    strength: Score = 7,
    agility: Score = 7,
    weapon: FirstWeapon = "Sword or axe",
    second_weapon: SecondWeapon = None,
    shield: ShieldSize = ShieldSize.NONE,
    material: Material = ShieldMaterial.WOOD,
    armour: Worn = None,
    padding: Padding = False,
    partial_plate: PartialPlate = False,
    side: Side = "",
) -> None:
    """A shield catches a blow if two dice show no more than Strength (for a large shield),
    Agility (for a small one) or the better of them (for a medium one)."""
    who = scene.add(Fighter(name, side=side, attributes={"Strength": strength, "Agility": agility}))
    equip.procedure(
        table,
        who,
        survival,
        weapon,
        second_weapon,
        shield,
        material,
        armour,
        padding,
        partial_plate,
    )


@action(
    "Change survival points",
    "D-07",
    (Game.TWO_DICE, Game.CHARACTER),
    lambda who: alive(who) and who.arms,
)
def survive(
    table: GameTable,
    scene: Scene,
    who: Fighter,
    change: Annotated[int, Ask(low=-1000, high=1000, help="Below 0 for a loss.")],
) -> None:
    """For healing, and for harm that the rules leave to you."""
    own = arms(who)
    own.survival = max(0, min(own.most_survival, own.survival + change))
    if own.survival and change > 0 and who.condition is Condition.UNCONSCIOUS:
        who.recover()
    elif who.is_cut_down and scene.game is Game.CHARACTER:
        who.worsen(Condition.UNCONSCIOUS)
    table.result(f"{who} has {own.survival} of {own.most_survival} survival points.")


def _effect(table: GameTable, scene: Scene, who: Fighter, foe: Fighter, defensive: bool) -> str:
    """D-03, and what the documents leave to the game master."""
    why = f"{LACKING} the number that a roll must reach."
    roll = table.roll(f"{who}’s roll", d(2), working="A 2 or a 12 has an effect of its own")
    if defensive:
        parry = table.roll(f"{foe}’s defensive roll", d(2))
        if ruling(table, scene, f"Is {foe}’s {parry} a success?", YES_OR_NO, why) == "yes":
            return "hit" if roll == 12 else "miss"
    if roll in (2, 12):
        why = f"{LACKING} the effects of 2 and 12."
        return ruling(table, scene, f"What does the {roll} do?", EFFECTS, why)
    hits = ruling(table, scene, f"Does {who}’s {roll} hit?", YES_OR_NO, why) == "yes"
    return "hit" if hits else "miss"


def _shield(table: GameTable, foe: Fighter, effect: str, pierced: bool = False) -> int:
    """How much the shield can deflect, which may be more than the blow deals."""
    own = arms(foe)
    if effect == "shield-fails" and own.has_shield:
        own.shield_failed = True
        table.result(f"{foe}’s shield fails.")
    if pierced or not own.has_shield or effect in ("no-shield", "neither") or not foe.can_act:
        return 0
    if not own.uses_left:
        table.note(f"{foe}’s shield has no use left this round.")
        return 0
    own.uses_spent += 1
    target = two_dice.catch_target(own.shield, foe.score("Strength"), foe.score("Agility"))
    if not table.within(f"{foe}’s shield", d(2), target, ("Catches it", "Misses it")):
        return 0
    return table.roll("The shield deflects", d(1))


def _wear_shield(table: GameTable, foe: Fighter, points: int) -> None:
    own = arms(foe)
    own.wear += points
    if points and own.make.fails_at and own.wear >= own.make.fails_at:
        own.shield_failed = True
        table.result(f"{foe}’s shield fails, after {own.wear} points.")


def _take(table: GameTable, foe: Fighter, effect: str, damage: int, deflected: int) -> None:
    own, stopped = arms(foe), 0
    if effect == "armour-fails":
        own.layers = []
        table.result(f"{foe}’s armour fails.")
    if effect not in ("no-armour", "neither"):
        stopped = table.roll(
            f"{foe}’s armour",
            own.armour,
            lambda total: f"{count(two_dice.net_damage(damage, deflected, total), 'point')} lost",
        )
    lost = two_dice.net_damage(damage, deflected, stopped)
    own.survival = max(0, own.survival - lost)
    table.note(f"Damage {damage}, less {deflected} for the shield and {stopped} for armour.")
    table.result(f"{foe} loses {count(lost, 'survival point')}, and has {own.survival} left.")
