"""Where a war stands, whose move it is, and what each side can do."""

from dataclasses import dataclass
from datetime import datetime

from django.utils import dateformat, timezone

from club.models import Club
from club.text import listing
from realm.models import ChronicleLine
from realm.rules import recorded
from realm.rules.records import Battle, CountryId, Turn, War
from realm.rules.records import WarStage as Stage
from realm.rules.state import Realm
from realm.rules.war import machine, standing_orders
from realm.rules.war.declarations import Cease, DropPeaceOffer, OfferPeace
from realm.selectors import calendar
from realm.selectors.country import results
from realm.selectors.country.items import (
    Action,
    Item,
    address,
    button,
    link,
    refund_terms,
    sentence,
)

HALVES = {
    "The attack": {
        Stage.MARCH: "March",
        Stage.FIELD: "Field battle",
        Stage.SIEGE: "Siege",
        Stage.ATTACKERS_CHOICE: "Attacker’s choice",
        Stage.TRAPPED: "Defender trapped",
    },
    "The counterattack": {
        Stage.DEFENDERS_CHOICE: "Defender’s choice",
        Stage.COUNTER_MARCH: "March",
        Stage.COUNTER_FIELD: "Field battle",
        Stage.COUNTER_SIEGE: "Siege",
    },
}


@dataclass(frozen=True)
class Locks:
    """When each event locks. Only the current one's time is known (T2)."""

    realm: Realm
    next_at: datetime | None

    @classmethod
    def of(cls, realm: Realm, club: Club) -> "Locks":
        event = None if realm.clock.locked else calendar.events(realm).get(realm.clock.current)
        return cls(realm, calendar.lock_time(realm, event, club) if event else None)

    def words(self, turn: Turn) -> str:
        if self.next_at and turn == self.realm.clock.current:
            return dateformat.format(timezone.localtime(self.next_at), r"\o\n D j M \a\t H:i")
        return f"when {self.realm.when(turn)} locks"


def title(realm: Realm, war: War) -> str:
    return f"{realm.name(war.attacker)} against {realm.name(war.defender)}"


def page(war: War, label: str = "See the war") -> Action:
    return Action(label, address("war", war.id))


def story(war: War) -> list[ChronicleLine]:
    return list(ChronicleLine.objects.standing().filter(war=war.id).select_related("entry"))


def stages(war: War) -> dict[str, list[tuple[str, bool]]]:
    """Each half's stages by name, and whether the war stands there."""
    now = Stage.ATTACKERS_CHOICE if war.stage is Stage.DISPLACED else war.stage
    return {
        half: [(name, stage is now) for stage, name in members.items()]
        for half, members in HALVES.items()
    }


def position(locks: Locks, war: War) -> str:
    """What happens next, or whose move it is, what it costs and when it runs out."""
    realm, prices = locks.realm, locks.realm.settings
    mover, other = map(realm.name, machine.sides(war))
    if war.stage is Stage.ENDED:
        return f"The war is over: {war.ending}."
    if war.stage in machine.CHOICES:
        choice = {
            Stage.DISPLACED: "name another hex, free, or the war ends",
            Stage.ATTACKERS_CHOICE: f"press on for {prices.press_on:,} stones, or cease",
            Stage.DEFENDERS_CHOICE: (
                f"counterattack for {prices.counterattack:,} stones, or decline and end the war"
            ),
        }[war.stage]
        return f"{mover} has the move: {choice}. The choice runs out {locks.words(war.turn)}."
    if (due := battle_in(realm, war)) and due.outcome:
        return f"{mover} and {other} meet at {due.at}. {results.words(realm, due)}"
    when = realm.when(war.turn)
    if war.stage in machine.MARCHES:
        return f"{mover} is marching on {war.target}, and will attack {other} there at {when}."
    if war.stage is Stage.TRAPPED:
        return (
            f"{other} is trapped in its Capitol, and earns nothing until it wins a reverse siege. "
            f"The next is at {when}."
        )
    battle = "siege of" if war.stage in machine.SIEGES else "field battle for"
    return f"{mover} attacks {other} in the {battle} {war.target}, at {when}."


def battle_in(realm: Realm, war: War) -> Battle | None:
    """The war's battle at the locked event, if the viewer may see the docket."""
    battle = realm.battles.get(war.target or "") if realm.clock.locked else None
    return battle if battle and battle.war == war.id else None


def is_move_of(war: War, country: CountryId) -> bool:
    return war.stage in machine.CHOICES and machine.sides(war)[0] == country


def enemy(war: War, country: CountryId) -> CountryId:
    return war.defender if country == war.attacker else war.attacker


def choices(realm: Realm, war: War, country: CountryId) -> list[Action]:
    """For the side that has the initiative."""
    if machine.sides(war)[0] != country:
        return []
    cease = Cease(country=country, war=war.id)
    if results.forbids(realm, cease):
        return []
    after = realm.draft()
    cease.apply(after)
    ends = after.wars[war.id].stage is Stage.ENDED
    outcome = "The war ends" if ends else f"{realm.name(war.defender)} may then counterattack"
    if war.stage in machine.MARCHES:
        outcome += f", and {refund_terms(realm, cease)}"
    label = "Decline" if war.stage is Stage.DEFENDERS_CHOICE else "Cease"
    stop = button(label, cease, f"{label}? {outcome}.")
    if war.stage is Stage.DEFENDERS_CHOICE:
        go_on = link("Counterattack", "counterattack", country, primary=True)
        return [stop] if recorded.treasury_lost(realm, country) else [go_on, stop]
    if war.stage in machine.CHOICES:
        label = "Name another hex" if war.stage is Stage.DISPLACED else "Press on"
        return [link(label, "press_on", country, primary=True), stop]
    return [stop]


def stopping(realm: Realm, war: War, country: CountryId) -> list[Action]:
    """For the winner of a recorded battle, who cannot cease until the close (T8)."""
    battle = battle_in(realm, war)
    order = realm.standing_orders.get(standing_orders.order_id(war.id, country))
    if not (battle and battle.outcome and battle.outcome.winner == country) or (
        order and order.stop
    ):
        return []
    if country == war.defender:
        could_go_on = bool(machine.recoverable(realm, war))
    else:
        could_go_on = war.stage not in machine.DEFENDERS_HALF
    question = "Stop after this battle? Your win counts, and then you attack no further."
    if war.stage in machine.FIELDS and realm.holdings[battle.at].structure:
        if country == battle.sides[0]:
            question += f" You give up the siege, so you do not take {battle.at}."
    elif country == war.attacker and battle.at == realm.countries[war.defender].capitol:
        question += f" {realm.name(war.defender)} does not stay trapped."
    stop = standing_orders.LeaveStandingOrder(country=country, war=war.id, stop=True)
    return [button("Stop after this", stop, question)] if could_go_on else []


def peace(realm: Realm, war: War, country: CountryId) -> Item:
    other = realm.name(enemy(war, country))
    agree, drop = (kind(country=country, war=war.id) for kind in (OfferPeace, DropPeaceOffer))
    terms = "If both agree, the war ends and the map stays as it is."
    if battle_in(realm, war) in recorded.battles(realm, country):
        terms = "The battle has a result, so peace must wait until the event is closed."
    if war.peace_offered_by is None:
        return Item("Peace", terms, [button("Offer peace", agree, f"Offer {other} peace?")])
    if war.peace_offered_by == country:
        return Item(f"You have offered {other} peace", terms, [button("Take it back", drop)])
    accept = button("Make peace", agree, f"Make peace with {other}?", primary=True)
    return Item(f"{other} offers peace", terms, [accept, button("Turn it down", drop)])


def standing_order(realm: Realm, war: War, country: CountryId) -> Item | None:
    order = realm.standing_orders.get(standing_orders.order_id(war.id, country))
    attacking = country == war.attacker
    drop = standing_orders.DropStandingOrder(country=country, war=war.id)
    if order and order.stop:
        what = "Stop after this battle. Its result counts, and then you attack no further."
        return Item("Secret standing order", what, [button("Drop", drop)])
    if order:
        hexes = listing(order.targets, "then")
        what = f"if we win, press on to {hexes}" if attacking else f"counterattack {hexes}"
        what = what if order.targets else "always counterattack"
        return Item(
            "Secret standing order",
            sentence(what + (", with a swift party" if order.swift else "")),
            [link("Change", "standing_order", country, war=war.id), button("Drop", drop)],
        )
    if attacking and (war.stage in machine.DEFENDERS_HALF or war.stage is Stage.TRAPPED):
        return None
    return Item(
        "No standing order",
        "One is kept secret, and is filed for you when your choice comes.",
        [link("Leave an order", "standing_order", country, war=war.id)],
    )


def orders(realm: Realm, war: War, country: CountryId) -> list[Item]:
    """All that one side can do in a war that has not ended."""
    found = []
    if actions := choices(realm, war, country):
        yours = is_move_of(war, country)
        text = "Your move" if yours else "You have the initiative"
        found.append(Item(text, "Silence until the lock gives it up." * yours, actions, yours))
    if actions := stopping(realm, war, country):
        found.append(Item("You won the battle", "You can choose now to go no further.", actions))
    order = standing_order(realm, war, country)
    return results.allowed(realm, [*found, *([order] if order else []), peace(realm, war, country)])
