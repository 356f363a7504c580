"""Secret orders that are filed for a liaison when a war's choice comes."""

from collections.abc import Mapping
from dataclasses import replace

from club.refusals import Refusal, not_found
from club.text import listing
from realm.rules import marching, recorded_results
from realm.rules.command import Filing, Receipt
from realm.rules.grid import Hex, position
from realm.rules.records import CountryId, Outcome, StandingOrder, War
from realm.rules.records import WarStage as Stage
from realm.rules.state import Realm
from realm.rules.war import machine
from realm.rules.war.declarations import Cease, Counterattack, PressOn, own_war

MOST_TARGETS = 20


def order_id(war: str, country: CountryId) -> str:
    return f"{war}-{country}"


class LeaveStandingOrder(Filing, kind="leave_standing_order"):
    war: str
    targets: tuple[Hex, ...] = ()
    """Taken in turn. A defender who names none always counterattacks the nearest lost hex."""
    swift: bool = False
    stop: bool = False
    """Cease or decline once the war's next battle is closed. It takes no targets."""

    def apply(self, realm: Realm) -> Receipt:
        war = own_war(realm, self.country, self.war)
        targets = tuple(dict.fromkeys(self.targets))
        if len(targets) > MOST_TARGETS:
            raise Refusal("bad_amount", f"Name {MOST_TARGETS} hexes at most.", "W6")
        if self.stop:
            if targets:
                raise Refusal("bad_amount", "An order to stop names no hexes.", "W6")
            if self.country == war.attacker and war.stage in machine.DEFENDERS_HALF:
                raise Refusal("not_your_move", "Your attack is over. You may offer peace.", "W6")
            text = "Stop after this battle."
        elif self.country == war.attacker:
            if war.stage in machine.DEFENDERS_HALF or war.stage is Stage.TRAPPED:
                raise Refusal("not_your_move", "You can take no more hexes in this war.", "W6")
            if not targets or any(realm.owner(at) != war.defender for at in targets):
                raise Refusal("not_enemy_hex", f"Name hexes of {realm.name(war.defender)}.", "W6")
            text = f"If we win, press on to {listing(targets, 'then')}."
        else:
            if any(at not in war.lost and realm.owner(at) != self.country for at in targets):
                raise Refusal(
                    "not_lost_hex", "Name hexes that you hold, or have lost in this war.", "W7"
                )
            text = (
                f"Counterattack {listing(targets, 'then')}." if targets else "Always counterattack."
            )
        key = order_id(war.id, self.country)
        realm.put(
            StandingOrder(
                id=key,
                war=war.id,
                country=self.country,
                targets=targets,
                swift=self.swift,
                stop=self.stop,
            )
        )
        return Receipt(f"Standing order: {text}")


class DropStandingOrder(Filing, kind="drop_standing_order"):
    war: str

    def apply(self, realm: Realm) -> Receipt:
        if realm.standing_orders.pop(order_id(self.war, self.country), None) is None:
            raise not_found("standing order")
        return Receipt("The standing order is dropped.")


def file_due(realm: Realm) -> None:
    """Files the orders whose choice is open. The oldest war goes first, as it picks first (W3)."""
    if not realm.standing_orders:
        return
    for war_id in [war.id for war in realm.live_wars()]:
        if realm.wars[war_id].stage in machine.CHOICES:
            _stop_if_ordered(realm, war_id)
        war, order = realm.wars[war_id], _order_of_mover(realm, war_id)
        # T8: a country that may pay nothing out keeps its order until the close.
        if (
            order
            and war.stage in machine.CHOICES
            and not recorded_results.treasury_lost(realm, order.country)
        ):
            _file(realm, war, order)


def stop_after_battles(realm: Realm, results: Mapping[Hex, Outcome]) -> None:
    """At a close. It also stops an attack that would go on unasked, as with a siege."""
    for war in realm.live_wars():
        if any(b.war == war.id and not results[at].postponed for at, b in realm.battles.items()):
            _stop_if_ordered(realm, war.id)


def _order_of_mover(realm: Realm, war_id: str) -> StandingOrder | None:
    return realm.standing_orders.get(order_id(war_id, machine.sides(realm.wars[war_id])[0]))


def _stop_if_ordered(realm: Realm, war_id: str) -> None:
    """When the attacker stops, the initiative passes to a defender who may have the same order."""
    while (order := _order_of_mover(realm, war_id)) and order.stop:
        realm.drop(order)
        receipt = Cease(country=order.country, war=war_id).apply(realm)
        realm.tell(
            order.country, "war", f"Your standing order was filed. {receipt.text}", war=war_id
        )


def _file(realm: Realm, war: War, order: StandingOrder) -> None:
    kind = PressOn if order.country == war.attacker else Counterattack
    why_not = "None of its hexes can be attacked."
    for at in _candidates(realm, war, order):
        filing = kind(country=order.country, at=at, swift=order.swift)
        try:
            filing.apply(realm.draft())
        except Refusal as refusal:
            why_not = refusal.message
            continue
        text = f"Your standing order was filed. {filing.apply(realm).text}"
        realm.tell(order.country, "war", text, war=war.id, at=at)
        if order.targets == (at,):
            realm.drop(order)
        else:
            realm.put(replace(order, targets=tuple(t for t in order.targets if t != at)))
        return
    realm.drop(order)
    realm.tell(
        order.country, "choice", f"Your standing order could not be filed. {why_not}", war=war.id
    )


def _candidates(realm: Realm, war: War, order: StandingOrder) -> list[Hex]:
    if order.country == war.attacker:
        return [at for at in order.targets if realm.owner(at) == war.defender][:1]
    lost = machine.recoverable(realm, war)
    if order.targets:
        return [at for at in order.targets if at in lost]
    points = marching.travel_points(realm, order.country)
    return sorted(lost, key=lambda at: (at not in points, points.get(at, 0), position(at)))
