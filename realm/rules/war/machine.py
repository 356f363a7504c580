"""The stages of a war, and the transitions that are allowed between them."""

import re
from typing import Any

from realm.rules import marching
from realm.rules.grid import Hex
from realm.rules.records import CountryId, Turn, War
from realm.rules.records import WarStage as Stage
from realm.rules.state import Realm

NEXT: dict[Stage, set[Stage]] = {
    # The attacker's half. Losing or ceasing anywhere in it passes the choice to the defender.
    Stage.MARCH: {Stage.FIELD, Stage.DISPLACED, Stage.ATTACKERS_CHOICE, Stage.DEFENDERS_CHOICE},
    Stage.DISPLACED: {Stage.MARCH},
    Stage.FIELD: {Stage.SIEGE, Stage.ATTACKERS_CHOICE, Stage.DEFENDERS_CHOICE},
    Stage.SIEGE: {Stage.ATTACKERS_CHOICE, Stage.TRAPPED, Stage.DEFENDERS_CHOICE},
    Stage.ATTACKERS_CHOICE: {Stage.MARCH, Stage.DEFENDERS_CHOICE},
    Stage.TRAPPED: {Stage.DEFENDERS_CHOICE},
    # The defender's half, from which there is no way back.
    Stage.DEFENDERS_CHOICE: {Stage.COUNTER_MARCH},
    Stage.COUNTER_MARCH: {Stage.COUNTER_FIELD, Stage.DEFENDERS_CHOICE},
    Stage.COUNTER_FIELD: {Stage.COUNTER_SIEGE, Stage.DEFENDERS_CHOICE},
    Stage.COUNTER_SIEGE: {Stage.DEFENDERS_CHOICE},
}
"""A war can also end at any stage."""

NAMES = {
    Stage.MARCH: "Attacker on the march",
    Stage.DISPLACED: "Attacker must name another hex",
    Stage.FIELD: "Field battle",
    Stage.SIEGE: "Siege",
    Stage.ATTACKERS_CHOICE: "Attacker’s choice",
    Stage.TRAPPED: "Defender trapped",
    Stage.DEFENDERS_CHOICE: "Defender’s choice",
    Stage.COUNTER_MARCH: "Counterattack on the march",
    Stage.COUNTER_FIELD: "Counterattack’s field battle",
    Stage.COUNTER_SIEGE: "Counterattack’s siege",
    Stage.ENDED: "Over",
}

DEFENDERS_HALF = {
    Stage.DEFENDERS_CHOICE,
    Stage.COUNTER_MARCH,
    Stage.COUNTER_FIELD,
    Stage.COUNTER_SIEGE,
}
CHOICES = {Stage.DISPLACED, Stage.ATTACKERS_CHOICE, Stage.DEFENDERS_CHOICE}
MARCHES = {Stage.MARCH, Stage.COUNTER_MARCH}
FIELDS = {Stage.FIELD, Stage.COUNTER_FIELD}
SIEGES = {Stage.SIEGE, Stage.COUNTER_SIEGE}

_PLAINER = {
    r" ceased its attack": " stopped attacking",
    r", its way being closed$": " because its party was blocked at two deadlines in a row",
    r", being trapped in its own Capitol$": " because it was trapped in its own Capitol",
    r", (\w+) having changed hands$": r" because \1 changed hands",
    r", its party being lost$": " because its party was lost",
    r" none of the lost hexes$": " none of the hexes that it took",
}


def plainly(why: str) -> str:
    """A war's `ending`, as people read it. The stored words must stay, or replays would differ."""
    for stored, shown in _PLAINER.items():
        why = re.sub(stored, shown, why)
    return why


def move(realm: Realm, war: War, stage: Stage, **changes: Any) -> War:
    now = realm.wars[war.id].stage
    if stage not in NEXT.get(now, ()):
        raise AssertionError(f"a war cannot go from {now} to {stage}")
    return realm.change(war, stage=stage, **changes)


def sides(war: War) -> tuple[CountryId, CountryId]:
    """The country that has the initiative, then the other."""
    if war.stage in DEFENDERS_HALF:
        return war.defender, war.attacker
    return war.attacker, war.defender


def recoverable(realm: Realm, war: War) -> list[Hex]:
    """W7: the hexes lost in this war that the attacker still holds."""
    capitol = realm.countries[war.attacker].capitol
    return [at for at in war.lost if realm.owner(at) == war.attacker and at != capitol]


def chronicle(realm: Realm, war: War, text: str) -> None:
    realm.proclaim("war", text, war=war.id, at=war.target)


def stand_down(realm: Realm, war: War) -> int:
    """Sends home the war's party, if one is marching, and gives what was refunded."""
    party = realm.parties.get(war.id)
    return marching.withdraw(realm, party) if party else 0


def end(realm: Realm, war: War, why: str) -> None:
    stand_down(realm, war)
    for order in [order for order in realm.standing_orders.values() if order.war == war.id]:
        realm.drop(order)
    names = f"{realm.name(war.attacker)} and {realm.name(war.defender)}"
    chronicle(realm, war, f"The war between {names} is over: {plainly(why)}.")
    turn = realm.clock.current
    realm.change(war, stage=Stage.ENDED, target=None, turn=turn, peace_offered_by=None, ending=why)


def choice(realm: Realm, war: War) -> str:
    """What the side whose move it is can do, in words that follow "can"."""
    prices = realm.settings
    if war.stage is Stage.DISPLACED:
        return "choose another hex to attack, at no cost"
    if war.stage is Stage.ATTACKERS_CHOICE:
        return f"press on to another hex for {prices.money(prices.press_on)}, or stop attacking"
    return f"counterattack for {prices.money(prices.counterattack)}, to win back a lost hex"


def if_you_do_nothing(war: War, deadline: str, *, who: str = "you") -> str:
    what = "attack" if war.stage is Stage.ATTACKERS_CHOICE else "war"
    return f"If {who} do nothing by {deadline}, the {what} ends."


def open_choice(realm: Realm, war: War, stage: Stage, deadline: Turn) -> None:
    war = move(
        realm, war, stage, target=None, turn=deadline, deadline=deadline, capacity=None, swift=False
    )
    chooser, other = sides(war)
    by = f"the deadline for {realm.when(deadline)}"
    text = (
        f"It is your move against {realm.name(other)}. You can {choice(realm, war)}. "
        f"{if_you_do_nothing(war, by)}"
    )
    realm.tell(chooser, "choice", text, war=war.id)


def pass_to_defender(realm: Realm, war: War, deadline: Turn, why: str) -> None:
    """W6, W7: the defender may counterattack, if there is anything left to take back."""
    war = realm.wars[war.id]
    if recoverable(realm, war):
        chronicle(realm, war, f"{plainly(why)}. {realm.name(war.defender)} may now counterattack.")
        open_choice(realm, war, Stage.DEFENDERS_CHOICE, deadline)
    else:
        end(realm, war, why)


def give_up(realm: Realm, war: War, why: str = "") -> None:
    """The side with the initiative ceases (W6) or declines (W7)."""
    name = realm.name(sides(war)[0])
    if war.stage in DEFENDERS_HALF:
        end(realm, war, f"{name} gave up its counterattack{why}")
    else:
        stand_down(realm, war)
        pass_to_defender(realm, war, realm.clock.filing + 1, f"{name} ceased its attack{why}")


def reopen_choice(realm: Realm, war: War) -> None:
    """A step that was never locked is undone, and its side chooses again."""
    if war.stage is Stage.COUNTER_MARCH:
        stage = Stage.DEFENDERS_CHOICE
    else:
        stage = Stage.ATTACKERS_CHOICE if war.joined else Stage.DISPLACED
    stand_down(realm, war)
    open_choice(realm, war, stage, max(war.deadline, realm.clock.filing))
