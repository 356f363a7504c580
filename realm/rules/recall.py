"""Calling a party home (T5, V4), and a search's change of leader on the day (S2)."""

from club.refusals import not_found
from realm.rules import leaders, marching, searches
from realm.rules.command import Command, Filing, Receipt, Right
from realm.rules.grid import Hex
from realm.rules.records import CountryId, Party, Person, StandingOrder, WarStage
from realm.rules.state import Realm
from realm.rules.war import machine, standing_orders


class Recall(Filing, kind="recall"):
    """Withdraws a search or an invasion. At a tie, this is how a party concedes (S5)."""

    party: str

    def apply(self, realm: Realm) -> Receipt:
        party = realm.find_own(self.country, Party, self.party, "party")
        refund = marching.withdraw(realm, party)
        text = f"The party for {party.target} is called home, "
        text += f"and {realm.settings.money(refund)} are refunded." if refund else "with no refund."
        if party.war:
            key = standing_orders.order_id(party.war, party.country)
            # A standing order that stayed would file the recalled attack's successor at once.
            if realm.remove(StandingOrder, key):
                text += " The rest of your standing order is cancelled."
            text += _after_recall(realm, party, party.war)
        return Receipt(text, cost=-refund)


def _after_recall(realm: Realm, party: Party, war_id: str) -> str:
    war = realm.wars[war_id]
    if war.joined and party.turn == realm.clock.filing:
        machine.chronicle(
            realm, war, f"{realm.name(party.country)} called off its march on {party.target}."
        )
        machine.reopen_choice(realm, war)
        return " You may choose again."
    machine.give_up(realm, war)
    over = realm.wars[war_id].stage is WarStage.ENDED
    return " The war is over." if over else " Your attack is over."


class StandIn(Command, kind="stand_in"):
    """Another leader takes the search on the day. With none, the party goes home."""

    right = Right.REFEREE

    at: Hex
    country: CountryId
    leader: Person | None

    def apply(self, realm: Realm) -> Receipt:
        there = searches.searching(realm).get(self.at, []) if realm.clock.locked else []
        party = next((p for p in there if p.country == self.country and p.leader), None)
        if party is None:
            raise not_found("search at this event")
        if self.leader is None:
            marching.disband(realm, party)
            text = f"The search of {self.at} had no leader, so its fee is lost."
        else:
            leaders.require_leader(
                realm, self.leader, self.country, realm.clock.current, party.swift
            )
            realm.change(party, leader=self.leader)
            text = f"{self.leader.name} leads the search of {self.at}."
        realm.tell(self.country, "search", text, at=self.at)
        return Receipt(text)
