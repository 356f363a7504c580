"""A party that a search, an invasion or a war has sent out: rerouting and recalling it."""

from realm.declarations.base import Kind
from realm.declarations.forms import FilingForm, drawn_route, record_id
from realm.map.drawing.features import MapRoute
from realm.rules import marching
from realm.rules.command import Filing
from realm.rules.journeys import Reroute
from realm.rules.recall import Recall
from realm.rules.records import CountryId, Party, PartyStage, Purpose, Turn
from realm.rules.war import standing_orders
from realm.selectors.country import results
from realm.selectors.country.filer import Filer
from realm.selectors.country.items import ActionItem, button, link, refund_terms, sentence
from realm.selectors.map import day_of
from realm.selectors.under_way import BLOCKED, AdminAction, UnderWay, war_delay

_NAMES = {
    Purpose.SEARCH: ("Land Search of", "Land Search party"),
    Purpose.MONSTERS: ("Invasion of the monsters at", "invasion party"),
    Purpose.WAR: ("War party for", "war party"),
}
"""The words before its target in a list, and its name on the map."""


class RerouteForm(FilingForm):
    rule = Reroute
    title = "Reroute a party"
    button = "Take this way"
    intro = "It carries on from where it is now, and keeps any movement points that it has saved."
    picks = {"via": "route"}

    party = record_id()
    via = drawn_route()

    def prepare(self) -> None:
        party = self.realm.parties.get(self.so_far("party"))
        if party is None or party.country != self.country:
            self.lacking = "No such party is on its way."


class PartyKind(Kind, order=105):
    other_forms = (RerouteForm,)
    buttons = (Recall,)


def withdrawal(party: Party) -> Filing:
    return Recall(country=party.country, party=party.id)


class PartyUnderWay(UnderWay[Party], record=Party, order=20):
    admin_actions = (AdminAction("recall", "Call the party home", withdrawal),)

    def title(self) -> str:
        return f"{_NAMES[self.record.purpose][0]} {self.record.target}"

    def due(self) -> Turn:
        return marching.due(self.realm, self.record)

    def delay(self) -> str:
        return "" if self.record.war else war_delay(self.realm, self.record.country, self.due())

    def item(self, filer: Filer) -> ActionItem:
        realm, party, recall = self.realm, self.record, withdrawal(self.record)
        if results.forbids(realm, recall):
            return ActionItem(
                self.title(), "Its battle has a result, so it can no longer be called home."
            )
        moving = party.stage is PartyStage.UNDERWAY
        blocked = moving and marching.is_blocked(realm, party)
        if blocked:
            state = BLOCKED
            if party.war:
                state += " If it is blocked at two deadlines in a row, it gives up."
        elif note := filer.prospects.of(party).note:
            state = note
        elif party.stage is PartyStage.WAITING:
            state = "It has arrived, and waits for a war or a postponed battle to end."
        else:
            when = realm.when(self.due())
            state = f"It arrives at {when}." if moving else f"It has arrived, for {when}."
        refund = refund_terms(realm, recall)
        question = f"Call this party home? {sentence(refund)}"
        if party.war:
            question += " It may end your attack."
            if standing_orders.order_id(party.war, party.country) in realm.standing_orders:
                question += " The rest of your standing order is cancelled too."
        actions = [button("Call it home", recall, question)]
        if moving and not (party.ship and len(party.route) == 1):  # H2: it lands on its target.
            actions.insert(0, link("Reroute", "reroute", party.country, party=party.id))
        leader = f"Led by {party.leader.name}. " if party.leader else ""
        detail = f"{leader}{state} If you call it home now, {refund}."
        return ActionItem(self.title(), detail, actions, urgent=blocked)

    def desk_line(self, country: CountryId) -> str | None:
        party = self.record
        if party.war:
            return None
        leader = f", led by {party.leader.name}" if party.leader else ""
        if party.stage is PartyStage.WAITING:
            return f"{self.title()}{leader}: arrived, and waiting"
        return f"{self.title()}{leader}, {self.delay() or f'at {self.realm.when(self.due())}'}"

    def journey(self) -> MapRoute:
        realm, party = self.realm, self.record
        voyage = realm.voyages.get(party.ship or "")
        start = (realm.ships[voyage.ship].at, *voyage.route) if voyage else (party.at,)
        name = _NAMES[party.purpose][1]
        return MapRoute(
            party.country, (*start, *party.route), name, self.delay() or day_of(realm, self.due())
        )
