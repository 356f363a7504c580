"""Weapons, armour and kit on a character's sheet."""

from typing import Annotated

from msgspec import structs

from club.refusals import Refusal
from tabletop.rules import kit
from tabletop.rules.armour import Frame, Height, Suit
from tabletop.rules.body import Ratings
from tabletop.rules.people import Fighter, KitItem
from tabletop.rules.play.actions import D100_SHEETS, SHEET, Ask, Engaged, action, awake
from tabletop.rules.play.checks import CORE, check_weapon, gain_advantage
from tabletop.rules.scene import Scene
from tabletop.rules.suits import SUITS
from tabletop.rules.table import GameTable
from tabletop.rules.weapons import SHARPNESS_COST, Grip, Weapon, armoury

MOST_THINGS = 100
EDGES = {"fine": 1, "razor": 2}
Owned = Annotated[Weapon, Ask(among=lambda who: [w for w in who.weapons if not w.is_limb])]
Rating = Annotated[int, Ask(high=50)]
Pounds = Annotated[float, Ask("Weight, in pounds", 0, 5000)]
Quantity = Annotated[int, Ask(low=1, high=999)]


def write_impact(impact: Ratings) -> str:
    return " ".join(f"{r}{a}" for r, a in zip(impact, "bep", strict=False) if r or a == "b")


@action("Take up a weapon", "P-02", D100_SHEETS, awake)
def take_weapon(
    table: GameTable, who: Fighter, weapon: Annotated[str, Ask(among=list(armoury()))]
) -> None:
    """Choose a weapon that the rules list. For any other, use Another weapon."""
    _arm(table, who, armoury()[weapon])


@action("Another weapon", "P-02", D100_SHEETS, awake)
def own_weapon(
    table: GameTable,
    who: Fighter,
    name: Annotated[str, Ask(high=30)],
    skill: Annotated[str, Ask(high=30, help="Such as Sword. Write Shield for a shield.")],
    weight: Pounds = 3,
    quality: Rating = 11,
    attack: Annotated[int, Ask("Attack class", 0, 10)] = 3,
    defence: Annotated[int, Ask("Defence class", 0, 10)] = 2,
    blunt: Rating = 0,
    edge: Rating = 0,
    point: Rating = 0,
    one_hand: Annotated[int, Ask("Penalty in one hand", 0, 100, "0 for a one-handed weapon.")] = 0,
) -> None:
    """A weapon from your own tables, or a beast’s claws."""
    skill = skill.capitalize()
    if skill == "Unarmed":
        raise Refusal("unarmed", "Hand, foot and head are there already. Name another skill.")
    impact = Ratings(blunt, edge, point)
    _arm(table, who, Weapon(name, skill, weight, quality, attack, defence, impact, one_hand))


@action("Change grip", "H-16 H-23", D100_SHEETS, awake)
def change_grip(
    table: GameTable,
    who: Fighter,
    weapon: Owned,
    grip: Annotated[Grip, Ask("Held")] = Grip.ONE_HAND,
) -> None:
    """A two-handed weapon in one hand has a penalty, and loses a tenth of it from its impact."""
    if grip is Grip.COUCHED and weapon.skill not in ("Lance", "Spear"):
        raise Refusal("not_a_lance", "Only a lance can be couched.")
    if grip is Grip.OFF_HAND:
        why = f"The penalty for the other hand {CORE}"
        weapon.off_hand_penalty = table.number(
            "What is the penalty?", 0, 100, why, weapon.off_hand_penalty
        )
    weapon.grip = grip
    table.result(f"{weapon}: penalty {weapon.hand_penalty}, impact {write_impact(weapon.impact)}.")


@action("Sharpen", "H-17", D100_SHEETS, awake)
def sharpen(
    table: GameTable, who: Fighter, weapon: Owned, edge: Annotated[str, Ask(among=EDGES)] = "fine"
) -> None:
    """A fine edge adds 1 to edge and point for 1 quality, and a razor edge 2 for 3."""
    if len(weapon.aspects) == 1 or EDGES[edge] <= weapon.sharpness:
        raise Refusal("sharp_enough", f"{weapon} can be made no sharper that way.")
    cost = SHARPNESS_COST[EDGES[edge]] - SHARPNESS_COST[weapon.sharpness]
    weapon.quality, weapon.sharpness = max(0, weapon.quality - cost), EDGES[edge]
    table.result(f"{weapon}: impact {write_impact(weapon.impact)}, quality {weapon.quality}.")


@action("Weapon damage check", "H-18 H-17 H-27", D100_SHEETS)
def damage_weapon(
    table: GameTable, scene: Scene, who: Fighter, weapon: Owned, foe: Engaged = None
) -> None:
    """Roll 3d6. If that is one over the weapon’s quality, it loses a point of quality and any
    sharpening. If it is higher still, the weapon breaks."""
    quality = weapon.quality
    if check_weapon(table, who, weapon) > quality and foe:
        gain_advantage(table, scene, foe)
    if not weapon.broken:
        table.result(f"{weapon} is at quality {weapon.quality}.")


@action("Repair a weapon", "H-18", D100_SHEETS, awake)
def mend_weapon(
    table: GameTable,
    who: Fighter,
    weapon: Owned,
    quality: Annotated[int, Ask("Quality of the repair", 1, 50)] = 10,
) -> None:
    """It keeps the lower of its own quality and the repair’s."""
    weapon.quality, weapon.broken = min(weapon.quality, quality), False
    table.result(f"{weapon} is whole, at quality {weapon.quality}.")


@action("Put down a weapon", games=D100_SHEETS)
def discard_weapon(table: GameTable, who: Fighter, weapon: Owned) -> None:
    """Takes it off the sheet."""
    who.weapons.remove(weapon)
    table.result(f"{weapon} is gone.")


def _fit(who: Fighter) -> dict[str, object]:
    return {"height": who.suit.height, "frame": who.suit.frame, "soaked": who.suit.soaked}


@action("Armour", "H-33 H-34", D100_SHEETS, current=_fit)
def wear(
    table: GameTable,
    who: Fighter,
    suit: Annotated[
        str | None,
        Ask(
            "A printed suit",
            help="Empty to keep what is worn. The armour builder makes any other.",
            among=[*SUITS, "No armour"],
        ),
    ] = None,
    height: Height = Height.AVERAGE,
    frame: Frame = Frame.MEDIUM,
    soaked: Annotated[bool, Ask("Soaked, which doubles the weight of quilt")] = False,
) -> None:
    """Height and frame set the size, and so the weight."""
    chosen = SUITS.get(suit, Suit()) if suit else who.suit
    put_on(table, who, structs.replace(chosen, height=height, frame=frame, soaked=soaked))


def put_on(table: GameTable, who: Fighter, suit: Suit) -> None:
    who.suit = suit
    table.result(f"{who} wears {float(suit.weight):g} lb of armour, of average APV {suit.average}.")
    for shortcoming in who.shortcomings:
        table.note(shortcoming)


@action("Starting kit", "H-02", SHEET, lambda who: who.can_act and not who.kit)
def starting_kit(table: GameTable, who: Fighter) -> None:
    """The usual 33 lb. Its clothes are worn as armour, unless other armour already is."""
    who.kit = [KitItem(*entry) for entry in kit.BELONGINGS.items()]
    if not who.suit.pieces:
        who.suit = structs.replace(who.suit, pieces=SUITS["Unarmoured/1"].pieces)
    _weigh(table, who)


@action("Pack something", "H-02", D100_SHEETS, awake)
def pack(
    table: GameTable,
    who: Fighter,
    item: Annotated[str, Ask(among=kit.GOODS)],
    quantity: Quantity = 1,
) -> None:
    """From the list of things whose weight is known."""
    pack_other.procedure(table, who, item, kit.GOODS[item], quantity)


@action("Pack something else", "H-02", D100_SHEETS, awake)
def pack_other(
    table: GameTable,
    who: Fighter,
    item: Annotated[str, Ask(high=40)],
    weight: Pounds = 1,
    quantity: Quantity = 1,
) -> None:
    """Name it, and give the weight of one."""
    _require_room(who)
    who.kit.append(KitItem(item, weight, quantity))
    _weigh(table, who)


@action("Unpack something", "H-02", D100_SHEETS)
def unpack(
    table: GameTable,
    who: Fighter,
    item: Annotated[KitItem, Ask(among=lambda who: who.kit)],
    quantity: Quantity = 1,
) -> None:
    """Takes something that was eaten, sold or left behind out of their kit."""
    item.quantity -= quantity
    who.kit = [kept for kept in who.kit if kept.quantity > 0]
    _weigh(table, who)


def _arm(table: GameTable, who: Fighter, weapon: Weapon) -> None:
    _require_room(who)
    who.weapons.append(weapon)
    table.note(f"{weapon}: impact {write_impact(weapon.impact)}, quality {weapon.quality}.")
    for held in who.free_a_hand_for_the_shield():
        table.note(
            f"With a shield, the {held.name.lower()} is held in one hand: −{held.hand_penalty}."
        )
    if not who.skill(weapon.skill):
        table.note(f"{who} has no {weapon.skill} skill yet.")
    _weigh(table, who)


def _require_room(who: Fighter) -> None:
    if len(who.kit) + len(who.weapons) >= MOST_THINGS:
        raise Refusal("too_many", f"A sheet holds {MOST_THINGS} things. Put something down first.")


def _weigh(table: GameTable, who: Fighter) -> None:
    table.result(
        f"{who} carries {float(who.load):,.1f} lb, which is encumbrance {who.encumbrance}."
    )
