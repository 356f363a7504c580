"""A secret order that is filed for a country when its choice in a war comes."""

from collections.abc import Iterable, Iterator

from club.submissions import Terms
from club.text import listing
from realm.declarations.base import Kind
from realm.declarations.expeditions import swift_field, swift_help
from realm.declarations.forms import FilingForm, choice, record_id
from realm.forms.fields import HexesField
from realm.rules import ships
from realm.rules.grid import Hex
from realm.rules.records import CountryId, War, WarStage
from realm.rules.state import Realm
from realm.rules.war import machine, standing_orders
from realm.selectors import terms
from realm.selectors.country import wars
from realm.selectors.country.items import Action, ActionItem, button, link, sentence


class StandingOrderForm(FilingForm):
    rule = standing_orders.LeaveStandingOrder
    title = "Leave a standing order"
    button = "Leave the order"
    intro = (
        "A standing order makes your next move in this war for you, so that you cannot miss the "
        "deadline. It is secret, and is carried out and paid for as soon as it is your move. If "
        "it is your move already, that is now."
    )
    picks = {"targets": "many"}

    war = record_id()
    targets = HexesField(label="Hexes, in order", required=False)
    swift = swift_field()
    ship = choice(
        "Ship for hexes overseas",
        required=False,
        empty_value=None,
        help_text="The party goes on foot wherever it can. A voyage costs the usual fare.",
    )

    @classmethod
    def route(cls) -> str:
        return "standing_order"

    def prepare(self) -> None:
        self.fields["swift"].help_text = swift_help(self.realm.settings)
        live = {war.id: war for war in self.realm.live_wars(self.country)}
        self.fought = war = live.get(self.so_far("war"))
        if war is None:
            self.lacking = "No such war is under way."
            return
        self.fields["targets"].help_text = (
            "Each time that you take a hex, you press on to the next of these."
            if war.attacker == self.country
            else "Leave it empty to always counterattack the nearest lost hex."
        )
        if order := self.realm.standing_orders.get(standing_orders.order_id(war.id, self.country)):
            self.initial = {**vars(order), **self.initial}
        if fleet := self.ship_names():
            self.set_choices("ship", {"": "No ship", **fleet})
        else:
            del self.fields["ship"]

    def offered(self) -> Iterable[Hex]:
        if self.fought is None:
            return ()
        held = [holding.at for holding in self.realm.land_of(self.fought.defender)]
        return held if self.fought.attacker == self.country else [*held, *self.fought.lost]


class StandingOrderKind(Kind, order=20):
    form = StandingOrderForm
    buttons = (standing_orders.LeaveStandingOrder, standing_orders.DropStandingOrder)

    def war_orders(self, war: War) -> Iterator[ActionItem]:
        if actions := stop_buttons(self.realm, war, self.country):
            yield ActionItem("You won the battle", "You can choose now to go no further.", actions)
        if order := _item(self.realm, war, self.country):
            yield order


def stop_buttons(realm: Realm, war: War, country: CountryId) -> list[Action]:
    """For the winner of a recorded battle, who cannot cease until the close (T8)."""
    battle = wars.battle_in(realm, war)
    order = realm.standing_orders.get(standing_orders.order_id(war.id, country))
    winner = battle and battle.outcome and battle.outcome.winner
    if battle is None or winner != country or (order and order.stop):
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


def _item(realm: Realm, war: War, country: CountryId) -> ActionItem | None:
    order = realm.standing_orders.get(standing_orders.order_id(war.id, country))
    attacking = country == war.attacker
    drop = standing_orders.DropStandingOrder(country=country, war=war.id)
    if order and order.stop:
        what = "Stop after this battle. Its result counts, and then you attack no further."
        return ActionItem("Secret standing order", what, [button("Drop", drop)])
    if order:
        hexes = listing(order.targets, "then")
        what = f"if we win, press on to {hexes}" if attacking else f"counterattack {hexes}"
        what = what if order.targets else "always counterattack"
        if ship := realm.ships.get(order.ship or ""):
            what += f", going overseas in the {ships.describe(realm, ship)}"
        return ActionItem(
            "Secret standing order",
            sentence(what + (", with a swift party" if order.swift else "")),
            [link("Change", "standing_order", country, war=war.id), button("Drop", drop)],
        )
    if attacking and (war.stage in machine.DEFENDERS_HALF or war.stage is WarStage.TRAPPED):
        return None
    return ActionItem(
        "No standing order",
        "A standing order is secret, and makes your next move for you when the time comes.",
        [link("Leave an order", "standing_order", country, war=war.id)],
    )


@terms.at_stake.register
def _at_stake(command: standing_orders.DropStandingOrder, seen: Realm) -> Terms:
    order = seen.standing_orders.get(standing_orders.order_id(command.war, command.country))
    return {"The order’s hexes": listing(order.targets if order else (), "then")}
