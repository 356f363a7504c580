"""Secret orders that are filed for a liaison when a war's choice comes."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import product

from club.refusals import Refusal, not_found
from club.text import listing
from realm.rules import marching, recorded_results, ships
from realm.rules.command import Filing, Receipt
from realm.rules.editions import Edition
from realm.rules.grid import Hex, position
from realm.rules.journeys import Expedition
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
    ship: str | None = None
    """Carries the party to any target that it cannot reach on foot."""

    def apply(self, realm: Realm) -> Receipt:
        war = own_war(realm, self.country, self.war)
        targets = tuple(dict.fromkeys(self.targets))
        if len(targets) > MOST_TARGETS:
            raise Refusal("bad_amount", f"Name {MOST_TARGETS} hexes at most.", "W6")
        if self.stop:
            if targets:
                raise Refusal("bad_amount", "An order to stop cannot name any hexes.", "W6")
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
        order = StandingOrder(
            id=order_id(war.id, self.country),
            war=war.id,
            country=self.country,
            targets=targets,
            swift=self.swift,
            stop=self.stop,
            ship=self.ship,
        )
        text = f"Standing order: {text}"
        if realm.edition >= Edition.SECOND and not self.stop:
            _require_ways(realm, war, order)
            if _is_due(realm, war, order):
                filed = _file_first_possible(realm, war, realm.put(order))
                return replace(filed, text=f"{text} It is carried out at once. {filed.text}")
        realm.put(order)
        return Receipt(text)


def _require_ways(realm: Realm, war: War, order: StandingOrder) -> None:
    """Each target must be reachable once the present battle and the other targets are won."""
    later = ships.after_voyages(realm, order.country)
    capitol = realm.countries[war.defender].capitol
    if order.ship:
        ships.require_idle(later, order.country, order.ship)

    def give(at: Hex | None, owner: CountryId) -> None:
        if at and at != capitol and later.owner(at) in (war.attacker, war.defender):
            later.change(later.holdings[at], owner=owner)

    give(war.target, machine.sides(war)[0])
    if order.country == war.defender:
        for at in order.targets:
            give(at, war.attacker)
    left = list(order.targets)
    while reached := next((at for at in left if _has_way(later, order, at)), None):
        left.remove(reached)
        give(reached, order.country)
    if left:
        advice = "Check that the ship is next to your land" if order.ship else "Name a ship"
        message = f"There is no open way to {listing(left)}. {advice}, or ask for passage."
        raise Refusal("no_route", message, "W6")


def _has_way(realm: Realm, order: StandingOrder, at: Hex) -> bool:
    for ship in _transports(order):
        with suppress(Refusal):
            Expedition(country=order.country, at=at, ship=ship).plan(realm)
            return True
    return False


def _transports(order: StandingOrder) -> tuple[str | None, ...]:
    """On foot is tried first, because a ship costs a fare."""
    return (None, order.ship) if order.ship else (None,)


class DropStandingOrder(Filing, kind="drop_standing_order"):
    war: str

    def apply(self, realm: Realm) -> Receipt:
        if realm.remove(StandingOrder, order_id(self.war, self.country)) is None:
            raise not_found("standing order")
        return Receipt("The standing order is cancelled.")


def file_due(realm: Realm) -> None:
    """Files the orders whose choice is open. The oldest war goes first, as it picks first (W3)."""
    if not realm.standing_orders:
        return
    for war_id in [war.id for war in realm.live_wars()]:
        if realm.wars[war_id].stage in machine.CHOICES:
            _stop_if_ordered(realm, war_id)
        war, order = realm.wars[war_id], _order_of_mover(realm, war_id)
        if order and _is_due(realm, war, order):
            _file(realm, war, order)
    if realm.edition >= Edition.SECOND:
        for order in [order for order in realm.standing_orders.values() if _is_spent(realm, order)]:
            realm.drop(order)


def _is_spent(realm: Realm, order: StandingOrder) -> bool:
    """Whether it is the order of an attacker who can take no more hexes."""
    war = realm.wars[order.war]
    is_besieging = war.stage is Stage.TRAPPED and not order.stop
    return order.country == war.attacker and (war.stage in machine.DEFENDERS_HALF or is_besieging)


def _is_due(realm: Realm, war: War, order: StandingOrder) -> bool:
    """T8: a country that may pay nothing out keeps its order until the close."""
    is_its_move = war.stage in machine.CHOICES and machine.sides(war)[0] == order.country
    return is_its_move and not recorded_results.treasury_lost(realm, order.country)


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
            order.country, "war", f"Your standing order was carried out. {receipt.text}", war=war_id
        )


def _file(realm: Realm, war: War, order: StandingOrder) -> None:
    try:
        receipt = _file_first_possible(realm, war, order)
    except Refusal as refusal:
        realm.drop(order)
        text = f"Your standing order could not be carried out, and is cancelled. {refusal.message}"
        realm.tell(order.country, "choice", text, war=war.id)
    else:
        text = f"Your standing order was carried out. {receipt.text}"
        realm.tell(order.country, "war", text, war=war.id, at=realm.wars[war.id].target)


def _file_first_possible(realm: Realm, war: War, order: StandingOrder) -> Receipt:
    """Changes nothing if it raises a Refusal, which is that of the last attack that it tried."""
    kind = PressOn if order.country == war.attacker else Counterattack
    code = "not_enemy_hex" if kind is PressOn else "not_lost_hex"
    why_not = Refusal(code, "None of its hexes can be attacked.", "W6")
    for at, ship in product(_candidates(realm, war, order), _transports(order)):
        filing = kind(country=order.country, at=at, swift=order.swift, ship=ship)
        try:
            filing.apply(realm.draft())
        except Refusal as refusal:
            why_not = refusal
            continue
        if order.targets == (at,):
            realm.drop(order)
        else:
            realm.put(replace(order, targets=tuple(t for t in order.targets if t != at)))
        return filing.apply(realm)
    raise why_not


def _candidates(realm: Realm, war: War, order: StandingOrder) -> list[Hex]:
    if order.country == war.attacker:
        held = [at for at in order.targets if realm.owner(at) == war.defender]
        return held if realm.edition >= Edition.SECOND else held[:1]
    lost = machine.recoverable(realm, war)
    if order.targets:
        return [at for at in order.targets if at in lost]
    points = marching.travel_points(realm, order.country)
    return sorted(lost, key=lambda at: (at not in points, points.get(at, 0), position(at)))
