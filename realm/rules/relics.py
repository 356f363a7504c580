"""The register of relics, and relics in battle (W12)."""

from collections.abc import Mapping
from dataclasses import replace

from club.refusals import Refusal
from realm.rules import docket
from realm.rules.command import Command, Receipt, Right
from realm.rules.grid import Hex, in_order
from realm.rules.records import CountryId, Outcome, Relic, Wielded
from realm.rules.state import Realm


class SaveRelic(Command, kind="save_relic"):
    relic: str | None = None
    """The relic's id, or None to add a relic."""
    name: str
    note: str = ""
    holder: str = ""
    held_for: CountryId | None = None

    def apply(self, realm: Realm) -> Receipt:
        if self.held_for is not None:
            realm.country(self.held_for)
        if self.relic:
            relic = realm.find(Relic, self.relic, "relic")
        else:
            relic = realm.put(Relic(id=realm.stamp.id, name=""))
        realm.change(
            relic, name=self.name, note=self.note, holder=self.holder, country=self.held_for
        )
        return Receipt(f"{self.name} is held by {self.holder or 'nobody'}.", id=relic.id)


class DropRelic(Command, kind="drop_relic"):
    relic: str

    def apply(self, realm: Realm) -> Receipt:
        relic = realm.find(Relic, self.relic, "relic")
        realm.drop(relic)
        return Receipt(f"{relic.name} has been taken off the list of relics.")


class WieldRelic(Command, kind="wield_relic"):
    """An empty `wielder` takes back an entry that was made by mistake."""

    right = Right.REFEREE

    at: Hex
    relic: str
    wielder: str
    side: CountryId

    def apply(self, realm: Realm) -> Receipt:
        battle, relic = docket.battle_at(realm, self.at), realm.find(Relic, self.relic, "relic")
        first = next((wielded for wielded in battle.relics if wielded.relic == relic.id), None)
        if not self.wielder:
            realm.change(battle, relics=tuple(w for w in battle.relics if w is not first))
            if battle.outcome and relic.id in battle.outcome.relics_claimed:
                claimed = tuple(r for r in battle.outcome.relics_claimed if r != relic.id)
                realm.change(battle, outcome=replace(battle.outcome, relics_claimed=claimed))
            return Receipt(f"{relic.name} was not wielded at {self.at}.")
        if self.side not in battle.sides:
            raise Refusal("bad_result", "That country is not in this battle.", "T4")
        if first:
            message = f"{relic.name} stays with {first.wielder} through all of this battle’s bouts."
            raise Refusal("relic_taken", message, "W12")
        wielded = Wielded(relic=relic.id, wielder=self.wielder, country=self.side)
        realm.change(battle, relics=(*battle.relics, wielded))
        return Receipt(f"{self.wielder} wields {relic.name} at {self.at}.")


def record_claims(realm: Realm, results: Mapping[Hex, Outcome]) -> None:
    for at in in_order(results):
        winner = results[at].winner
        for relic in filter(None, map(realm.relics.get, results[at].relics_claimed)):
            if winner is not None:
                realm.change(relic, claimed_by=winner, claimed_at=realm.clock.current)
                realm.proclaim("relic", f"{realm.name(winner)} claimed {relic.name} for the day.")
