"""Adding what a fight did to a character, whose own sheet may have changed in the meantime.

Three versions are compared: the `original` that the fight copied, the fighter as they are after
it (`fought`), and the character as they are now (`own`).
"""

from collections.abc import Callable
from typing import TypeVar

from msgspec import Struct, structs

from tabletop.rules.injury import POINTS_A_LEVEL, Condition, Wound, hunger_dice
from tabletop.rules.people import Fighter
from tabletop.rules.two_dice import TwoDiceArms
from tabletop.rules.weapons import Grip, Weapon

S = TypeVar("S", bound=Struct)
COUNTED = ("blood_lost", "malnutrition", "malnutrition_points", "role_play_points")


def add_changes(own: Fighter, original: Fighter, fought: Fighter) -> None:
    for name in COUNTED:
        change = getattr(fought, name) - getattr(original, name)
        setattr(own, name, max(0, getattr(own, name) + change))
    if (fought.hunger, fought.fed) != (original.hunger, original.fed):
        own.hunger, own.fed = fought.hunger, fought.fed
    own.wounds = _merged_list(
        own.wounds, original.wounds, fought.wounds, lambda wound: (wound.kind, wound.place)
    )
    weapons = _merged_list(own.weapons, original.weapons, fought.weapons, str)
    # Only a fight has the action that picks a weapon up, so none stays dropped after it.
    own.weapons = [structs.replace(weapon, dropped=False) for weapon in weapons]
    had_points = not own.is_cut_down
    if fought.arms and fought.arms != original.arms:
        own.arms = _merged_arms(own.arms, original.arms, fought.arms)
    if fought.condition is not original.condition:
        if own.condition is original.condition:
            own.condition = Condition.AWAKE
        own.worsen(fought.condition)
    if had_points and own.is_cut_down:
        own.worsen(Condition.UNCONSCIOUS)


def summary(who: Fighter) -> dict[str, str]:
    """In words, everything that `add_changes` can change."""
    healing = f", healing {who.malnutrition_points}/{POINTS_A_LEVEL}"
    words = {
        "Condition": who.condition.capitalize(),
        "Wounds": "; ".join(map(_wound, who.wounds)),
        "Blood lost": str(who.blood_lost),
        "Hunger dice": f"{hunger_dice(who.hunger)}" + ("" if who.fed else ", not fed"),
        "Malnutrition": f"{who.malnutrition}" + (healing if who.malnutrition_points else ""),
        "Role-play points": str(who.role_play_points),
        "Weapons": "; ".join(_weapon(weapon) for weapon in who.weapons if not weapon.is_limb),
        "Survival points": f"{who.arms.survival} of {who.arms.most_survival}" if who.arms else "",
        "Two-dice equipment": _equipment(who.arms) if who.arms else "",
    }
    return {label: text or "None" for label, text in words.items()}


def _merged(own: S, original: S, fought: S) -> S:
    """`own`, with each field that the fight changed."""
    was = structs.asdict(original)
    changed = {name: now for name, now in structs.asdict(fought).items() if now != was[name]}
    return structs.replace(own, **changed)


def _merged_list(
    own: list[S], original: list[S], fought: list[S], identity: Callable[[S], object]
) -> list[S]:
    """Wounds and weapons have no ids, so a changed one is recognised by its `identity`."""
    merged, changed, gained = list(own), _without(original, fought), _without(fought, original)
    for was in changed:
        candidates = [was] if was in merged else _without(merged, _without(original, changed))
        mine, now = (
            next((thing for thing in things if identity(thing) == identity(was)), None)
            for things in (candidates, gained)
        )
        if now is not None:
            gained.remove(now)
        if mine is not None:
            place = merged.index(mine)
            merged[place : place + 1] = [] if now is None else [_merged(mine, was, now)]
    return merged + gained


def _without(things: list[S], taken: list[S]) -> list[S]:
    left = list(things)
    for thing in taken:
        if thing in left:
            left.remove(thing)
    return left


def _merged_arms(
    own: TwoDiceArms | None, original: TwoDiceArms | None, fought: TwoDiceArms
) -> TwoDiceArms:
    if own is None:
        return structs.replace(fought, uses_spent=0)
    original = original or structs.replace(own, survival=own.most_survival, wear=0)
    merged = _merged(own, original, fought)
    lost_here, lost_before, lost_after = (
        arms.most_survival - arms.survival for arms in (own, original, fought)
    )
    lost = max(0, lost_here + lost_after - lost_before)
    merged.survival = max(0, merged.most_survival - lost)
    merged.wear, merged.uses_spent = max(0, own.wear + fought.wear - original.wear), 0
    return merged


def _wound(wound: Wound) -> str:
    healing = f", healing {wound.points}/{POINTS_A_LEVEL}" if wound.points else ""
    return f"{wound}{', bleeding' if wound.bleeding else ''}{healing}"


def _weapon(weapon: Weapon) -> str:
    states = {
        f"quality {weapon.quality}": True,
        f"sharpened +{weapon.sharpness}": weapon.sharpness,
        weapon.grip.value: weapon.grip is not Grip.INTENDED,
        "dropped": weapon.dropped,
        "broken": weapon.broken,
    }
    return f"{weapon} ({', '.join(state for state, holds in states.items() if holds)})"


def _equipment(arms: TwoDiceArms) -> str:
    wear = "failed" if arms.shield_failed else f"wear {arms.wear}"
    shield = [f"{arms.shield} shield of {arms.material} ({wear})"] if arms.shield.uses else []
    return "; ".join([*arms.weapons, *arms.layers, *shield])
