"""An attack against a defence: both rolls, and the game master's reading of the melee matrix."""

from dataclasses import dataclass
from typing import Literal

from tabletop.rules.body import Aspect
from tabletop.rules.dice import d
from tabletop.rules.figures import ItemisedSum
from tabletop.rules.people import Fighter, Held
from tabletop.rules.play import chances, harm
from tabletop.rules.play.checks import CORE, gain_advantage, keeps_feet, keeps_grip, ruling, try_for
from tabletop.rules.scene import Scene
from tabletop.rules.situation import OPEN_GROUND, Aim
from tabletop.rules.success import Level
from tabletop.rules.table import GameTable
from tabletop.rules.weapons import Weapon

RESULTS = {
    **{f"A{n}": f"Attacker strikes, {n}d6" for n in (1, 2, 3, 4)},
    "miss": "Miss",
    "block": "Blocked",
    "DTA": "Defender’s advantage",
    **{f"D{n}": f"Defender strikes, {n}d6" for n in (1, 2, 3, 4)},
    **{f"B{n}": f"Both strike, {n}d6" for n in (1, 2, 3, 4)},
    "AF": "Attacker fumbles",
    "DF": "Defender fumbles",
    "BF": "Both fumble",
    "AS": "Attacker stumbles",
    "DS": "Defender stumbles",
    "BS": "Both stumble",
}
_STRIKES = "A1 A2 A3 A4 miss DTA AF AS"
_POSSIBLE = {
    "block": f"{_STRIKES} block DF BF",
    "dodge": f"{_STRIKES} DS BS",
    "counterstrike": " ".join(RESULTS),
    "grapple": " ".join(RESULTS),
    "ignore": _STRIKES,
}


@dataclass(frozen=True)
class Defence:
    kind: Literal["block", "dodge", "counterstrike", "grapple", "ignore"]
    target: ItemisedSum | None = None
    weapon: Weapon | None = None

    @property
    def key(self) -> str:
        return f"{self.kind} {self.weapon}" if self.weapon else self.kind

    def __str__(self) -> str:
        words = {"grapple": "Grapple an arm"}.get(self.kind, self.kind.capitalize())
        words += f" with {self.weapon.name.lower()}" if self.weapon else ""
        return words + (f" ({self.target.total})" if self.target else "")


@dataclass(frozen=True)
class Exchange:
    attacker: Fighter
    defender: Fighter
    defence: Defence
    result: str
    margin: int
    """By how many levels the defender's roll was the better."""

    @property
    def dice(self) -> int:
        return int(self.result[1]) if self.result[1].isdigit() else 0

    @property
    def attacker_strikes(self) -> bool:
        return bool(self.dice) and self.result[0] in "AB"

    @property
    def defender_strikes(self) -> bool:
        return bool(self.dice) and self.result[0] in "DB"


def defences(
    table: GameTable, scene: Scene, who: Fighter, foe: Fighter, threshold: int = OPEN_GROUND
) -> list[Defence]:
    """What the defender can do with what is in hand, and the target for each."""
    if not who.can_act:
        return []
    holder = scene.held_by(who)
    hold = holder.hold if holder else None
    limb = "Foot" if hold and hold.part is Held.ARM else "Hand"
    free = [w for w in who.ready_weapons if not (hold and hold.pins(w))]
    arms = [w for w in free if not w.is_limb and who.skill(w.skill)]
    usable = arms + [w for w in free if w.name == limb and (who.skill(w.skill) or not arms)]
    found = [
        Defence("block", chances.to_block(table, scene, who, foe, w, threshold), w) for w in usable
    ]
    found.append(Defence("dodge", chances.to_dodge(table, scene, who, foe)))
    for weapon in usable:
        thrust = weapon.aspects[0] is Aspect.POINT and not weapon.is_shield
        target = chances.to_attack(table, scene, who, foe, weapon, thrust, threshold)
        found.append(Defence("counterstrike", target, weapon))
    return found


def choose_defence(table: GameTable, who: Fighter, options: list[Defence]) -> Defence:
    if not options:
        return Defence("ignore")
    keyed = {defence.key: defence for defence in [*options, Defence("ignore")]}
    words = {key: str(defence) for key, defence in keyed.items()}
    return keyed[table.choose(f"How does {who} defend?", words)]


def exchange(
    table: GameTable,
    scene: Scene,
    who: Fighter,
    foe: Fighter,
    target: ItemisedSum,
    defence: Defence,
    points: int = 0,
) -> Exchange:
    scene.begin_turn()
    attack, parry = try_for(table, who, "attacks", target, points), None
    if defence.target:
        parry = try_for(table, foe, "defends", defence.target)
    result = matrix(table, scene, defence.kind, attack, parry)
    return Exchange(who, foe, defence, result, 0 if parry is None else parry - attack)


def matrix(table: GameTable, scene: Scene, kind: str, attack: Level, defence: Level | None) -> str:
    if (kind, attack, defence) == ("counterstrike", Level.MS, Level.MF):
        table.note("A marginal success against a counterstrike’s marginal failure strikes for 2d6.")
        return "A2"
    cell = f"{attack.name} against {kind}" + ("" if defence is None else f" {defence.name}")
    options = {key: words for key, words in RESULTS.items() if key in _POSSIBLE[kind].split()}
    label = f"What does your melee table give for {cell}?"
    return ruling(table, scene, label, options, f"The melee matrix {CORE}")


def settle_defence(table: GameTable, scene: Scene, swap: Exchange, weapon: Weapon | None) -> None:
    """All that a result can bring besides the attacker's own strike."""
    attacker, defender, parrying = swap.attacker, swap.defender, swap.defence.weapon
    if swap.defender_strikes and parrying:
        spot = harm.locate(table, attacker, Aim.MID, scene.detail)
        harm.blow(table, scene, attacker, spot, d(swap.dice), parrying.impact, parrying.aspects[0])
    if swap.result == "DTA" or (swap.defender_strikes and not swap.attacker_strikes):
        gain_advantage(table, scene, defender)
    failed = []
    for mark, who, held in (("A", attacker, weapon), ("D", defender, parrying)):
        if swap.result in (f"{mark}F", "BF") and held and not keeps_grip(table, who, held):
            failed.append(who)
        gait = who.gait
        if swap.result in (f"{mark}S", "BS") and not keeps_feet(table, who):
            failed.append(who)
            if gait:
                harm.unhorse(table, scene, who, gait)
    if len(failed) == 1:
        gain_advantage(table, scene, defender if failed[0] is attacker else attacker)
