"""What each lock and each close does to the wars."""

from collections.abc import Mapping

from realm.rules import docket, land, marching
from realm.rules.grid import Hex
from realm.rules.records import Battle, BattleKind, Outcome, War
from realm.rules.records import WarStage as Stage
from realm.rules.state import Realm
from realm.rules.war import loot, machine

BLOCKED_LOCKS = 2


def expire_choices(realm: Realm) -> None:
    """W6, W7: a side that has not chosen by the lock ceases its attack, or declines to attack."""
    for war in realm.live_wars():
        if war.stage not in machine.CHOICES or war.turn > realm.clock.current:
            continue
        if war.stage is Stage.DEFENDERS_CHOICE:
            machine.end(realm, war, f"{realm.name(war.defender)} did not counterattack")
        else:
            machine.give_up(realm, war)


def march(realm: Realm) -> None:
    for war in realm.live_wars():
        party = realm.parties.get(war.id)
        if party and marching.advance(realm, party):
            marching.disband(realm, party)
            stage = Stage.FIELD if war.stage is Stage.MARCH else Stage.COUNTER_FIELD
            war = machine.move(
                realm,
                war,
                stage,
                turn=realm.clock.current,
                capacity=party.capacity,
                swift=party.swift,
            )
        elif party and realm.parties[war.id].blocked >= BLOCKED_LOCKS:  # V4
            marching.disband(realm, party)
            machine.give_up(realm, war, ", its way being closed")
        if war.stage in machine.FIELDS and war.turn <= realm.clock.current:
            realm.change(war, joined=True)  # W2


def battle_of(realm: Realm, war: War) -> Battle | None:
    """The battle that is due in this war at the current event."""
    if war.target is None or war.turn > realm.clock.current:
        return None
    sides = machine.sides(war)
    if war.stage in machine.FIELDS:
        kind = BattleKind.FIELD
    elif war.stage in machine.SIEGES and realm.holdings[war.target].structure:
        kind = BattleKind.SIEGE
    elif war.stage is Stage.TRAPPED:
        kind, sides = BattleKind.REVERSE_SIEGE, (war.defender, war.attacker)
    else:
        return None
    return Battle(at=war.target, kind=kind, sides=sides, war=war.id)


def settle_battles(realm: Realm, results: Mapping[Hex, Outcome]) -> None:
    """T4: oldest first, so a country trapped in one war has ceased its attack in a younger (W9)."""
    works = loot.paid_for_later(realm)
    for war in realm.live_wars():
        at = war.target
        if at is None or war.turn > realm.clock.current or realm.trapped(machine.sides(war)[0]):
            continue
        if at in results and realm.battles[at].war == war.id:
            _after_battle(realm, war, realm.battles[at], results[at], works)
        elif war.stage in machine.SIEGES:  # W5: its structure has vanished.
            machine.chronicle(realm, war, f"The structure at {at} has gone, so there was no siege.")
            _hex_falls(realm, war, at, works)
    apply_outside_changes(realm)


def _after_battle(
    realm: Realm, war: War, battle: Battle, outcome: Outcome, works: loot.LaterWorks
) -> None:
    at, next_event = battle.at, realm.clock.filing
    what = {BattleKind.FIELD: "battle for", BattleKind.SIEGE: "siege of"}.get(
        battle.kind, "reverse siege at"
    )
    if outcome.winner is None:
        machine.chronicle(realm, war, f"The {what} {at} was postponed to {realm.when(next_event)}.")
        realm.change(war, turn=next_event)
        return
    score = "because the other side did not turn up" if outcome.absent else docket.score(outcome)
    machine.chronicle(realm, war, f"{realm.name(outcome.winner)} won the {what} {at}, {score}.")

    attacker, defender = realm.name(war.attacker), realm.name(war.defender)
    won = outcome.winner == battle.sides[0]
    if war.stage is Stage.TRAPPED:
        if won:
            machine.pass_to_defender(realm, war, next_event, f"{defender} broke out of its Capitol")
        else:
            realm.change(war, turn=next_event)
    elif not won and war.stage in machine.DEFENDERS_HALF:
        machine.end(realm, war, f"the counterattack of {defender} failed")
    elif not won:
        machine.pass_to_defender(realm, war, next_event, f"{attacker} was beaten back")
    elif war.stage in machine.FIELDS and realm.holdings[at].structure:
        siege = Stage.SIEGE if war.stage is Stage.FIELD else Stage.COUNTER_SIEGE
        machine.move(realm, war, siege, turn=next_event)
        machine.chronicle(realm, war, f"The siege of {at} follows at {realm.when(next_event)}.")
    else:
        _hex_falls(realm, war, at, works)


def _hex_falls(realm: Realm, war: War, at: Hex, works: loot.LaterWorks) -> None:
    winner, loser = machine.sides(war)
    next_event = realm.clock.filing
    if at == realm.countries[loser].treasury:
        loot.sack(realm, war, winner, loser, works)
    if at == realm.countries[loser].capitol:  # W9
        machine.move(realm, war, Stage.TRAPPED, turn=next_event)
        text = (
            f"{realm.name(loser)} is trapped in its Capitol, and earns nothing until it breaks out."
        )
        machine.chronicle(realm, war, text)
        return

    land.hand_over(realm, at, winner)
    if winner == war.attacker:
        machine.chronicle(realm, war, f"{realm.name(winner)} took {at} from {realm.name(loser)}.")
        realm.change(war, lost=tuple(dict.fromkeys((*war.lost, at))))
        machine.open_choice(realm, war, Stage.ATTACKERS_CHOICE, next_event)
    else:
        realm.change(war, lost=tuple(other for other in war.lost if other != at))
        machine.pass_to_defender(realm, war, next_event, f"{realm.name(winner)} took back {at}")


def apply_outside_changes(realm: Realm) -> None:
    """Updates each war for changes that were made outside it."""
    for war in realm.live_wars():
        mover, other = machine.sides(war)
        party = realm.parties.get(war.id)
        if war.stage is Stage.DEFENDERS_CHOICE:
            if not machine.recoverable(realm, war):
                machine.end(realm, war, f"{realm.name(other)} holds none of the lost hexes")
        elif realm.trapped(mover):  # W9
            machine.give_up(realm, war, ", being trapped in its own Capitol")
        elif war.target and not is_target(realm, war, war.target):
            machine.give_up(realm, war, f", {war.target} having changed hands")
        elif war.stage in machine.MARCHES and party is None:  # V4
            machine.give_up(realm, war, ", its party being lost")
        elif party and (due := marching.due(realm, party)) != war.turn:
            realm.change(war, turn=due)
            text = f"The attack on {war.target} is now expected at {realm.when(due)}."
            realm.tell(other, "war", text, war=war.id, at=war.target)


def is_target(realm: Realm, war: War, at: Hex) -> bool:
    if war.stage in machine.DEFENDERS_HALF:
        return at in machine.recoverable(realm, war)
    if war.stage is Stage.TRAPPED:
        return at == realm.countries[war.defender].capitol
    return realm.owner(at) == war.defender
