"""Importing the searches, voyages and passage of a running campaign."""

from dataclasses import replace

from club.refusals import Refusal
from realm.rules import land, marching, passage, ships
from realm.rules.adoption import Adoption, put_on_the_march
from realm.rules.command import Receipt
from realm.rules.grid import Hex
from realm.rules.money import require_other
from realm.rules.records import CountryId, Party, Person, Purpose, Way
from realm.rules.searches import Search
from realm.rules.state import Realm


class AdoptSearch(Adoption, kind="adopt_search"):
    """Imports a Land Search that is already paid for, so it is never refunded."""

    at: Hex
    leader: Person
    size: int
    swift: bool = False
    events_away: int | None = None
    """1 is the next event. None is as long as the whole march takes. A ship keeps its own pace."""
    ship: str | None = None
    """The ship that the party is aboard, wherever that lies."""
    landing: Hex | None = None
    """The sea hex from which it will land or, with no ship, from which it has landed."""

    def apply(self, realm: Realm) -> Receipt:
        name = realm.country(self.country).name
        land.require_unclaimed(realm, self.at, "S1")
        if any(party.country == self.country and not party.war for party in realm.parties.values()):
            raise Refusal("land_event_taken", f"{name} has a search under way already.", "T6")
        if self.landing and not realm.grid.is_sea(self.landing):
            raise Refusal("no_route", f"A party lands from the sea, not from {self.landing}.", "H2")
        sent = self._send(realm)
        if sent is None:
            message = (
                f"{name} has no open way by land to {self.at}. List any passage that it has. "
                "If the party went by sea, give its ship or its landing."
            )
            raise Refusal("no_route", message, "V3")
        due = marching.due(realm, sent)
        text = f"The Land Search of {self.at} arrives at {realm.when(due)}."
        return Receipt(text, due=due, id=sent.id)

    def _send(self, realm: Realm) -> Party | None:
        search = Search(
            country=self.country,
            at=self.at,
            leader=self.leader,
            swift=self.swift,
            landing=self.landing,
        )
        party = search.party(realm, realm.stamp.id, Purpose.SEARCH, refundable=0)
        party = replace(party, turn=realm.clock.closed, size=self.size, leader=self.leader)
        if self.ship is None:
            return put_on_the_march(realm, party, self.events_away, self.landing)
        ship = ships.require_idle(realm, self.country, self.ship)
        return search.plan_aboard(realm, ship, self.size).begin(realm, party)


class AdoptVoyage(Adoption, kind="adopt_voyage"):
    """The ship sails on from where it lies."""

    ship: str
    to: Hex

    def apply(self, realm: Realm) -> Receipt:
        return ships.Sail(country=self.country, ship=self.ship, to=self.to).apply(realm)


class AdoptPassage(Adoption, kind="adopt_passage"):
    """Imports passage that the country has granted. At sea, it counts as accepted."""

    to: CountryId
    over: Way

    def apply(self, realm: Realm) -> Receipt:
        host, guest = realm.country(self.country), require_other(realm, self.country, self.to)
        passage.put(realm, self.over, host.id, guest.id, open=True)
        return Receipt(f"{guest.name} has passage by {self.over} from {host.name}.")
