"""Land Searches, and the invasion of monsters after an escape (S1 to S7)."""

from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from club.refusals import Refusal
from realm.rules import charts, land, land_event, leaders, marching, prizes
from realm.rules.command import Receipt
from realm.rules.editions import Edition
from realm.rules.figures import LARGEST_PARTY
from realm.rules.grid import Hex, in_order
from realm.rules.journeys import Expedition
from realm.rules.records import (
    Battle,
    BattleKind,
    CountryId,
    Escape,
    Outcome,
    Party,
    PartyStage,
    Person,
    Prize,
    Purpose,
)
from realm.rules.reference import Settings, Stones
from realm.rules.state import Realm


def search_fee(party_size: int, prices: Settings) -> Stones:
    """S1: a flat fee covers a basic party, leader included."""
    return prices.search + prices.extra_searcher * max(0, party_size - prices.basic_party)


class Search(Expedition, kind="search"):
    leader: Person
    size: int | None = None
    """With the leader. None means a basic party."""

    def members(self, settings: Settings) -> int:
        return settings.basic_party if self.size is None else self.size

    def apply(self, realm: Realm) -> Receipt:
        return self.send(realm, realm.stamp.id)

    def send(self, realm: Realm, party_id: str) -> Receipt:
        land_event.require_free(realm, self.country)
        land.require_unclaimed(realm, self.at, "S1")
        size = self.members(realm.settings)
        if not 1 <= size <= LARGEST_PARTY:
            raise Refusal("bad_amount", f"A party has 1 to {LARGEST_PARTY} members.", "S1")
        # A leader's rest is judged for the arrival, but its refusal comes before the journey's.
        arrival = realm.clock.filing
        try:
            journey = self.plan(realm, size)
            arrival = journey.due
        except Refusal as refusal:
            if refusal.code == "over_capacity" and realm.edition >= Edition.SECOND:
                with suppress(Refusal):
                    arrival = self.plan(realm).due
            raise
        finally:
            leaders.require_leader(realm, self.leader, self.country, arrival, self.swift)
        fee = search_fee(size, realm.settings)
        party = self.party(realm, party_id, Purpose.SEARCH, fee)
        party = replace(party, leader=self.leader, size=size, basic_size=realm.settings.basic_party)
        return self.set_out(realm, journey, party, fee, f"Land Search of {self.at}")


class InvadeMonsters(Expedition, kind="invade_monsters"):
    def apply(self, realm: Realm) -> Receipt:
        land_event.require_free(realm, self.country)
        land.require_unclaimed(realm, self.at, "S4")
        if _escape_id(self.country, self.at) not in realm.escapes:
            message = (
                f"You can invade the monsters at {self.at} only if your leader escaped from them "
                "at the last event."
            )
            raise Refusal("no_escape", f"{message} Send a Land Search instead.", "S4")
        fee = realm.settings.monster_invasion
        party = self.party(realm, realm.stamp.id, Purpose.MONSTERS, fee)
        return self.set_out(realm, self.plan(realm), party, fee, f"Invasion of {self.at}")


def _escape_id(country: CountryId, at: Hex) -> str:
    return f"{country}-{at}"


def _parties(realm: Realm) -> list[Party]:
    found = (party for party in realm.parties.values() if party.purpose is not Purpose.WAR)
    return sorted(found, key=lambda party: party.country)


def _gathered(realm: Realm, stage: PartyStage) -> dict[Hex, list[Party]]:
    groups = defaultdict(list)
    for party in _parties(realm):
        if party.stage is stage:
            groups[party.target].append(party)
    return {at: groups[at] for at in in_order(groups)}


def searching(realm: Realm) -> dict[Hex, list[Party]]:
    """The parties whose search takes place at the current event, by hex."""
    return _gathered(realm, PartyStage.SEARCHING)


def _send_home(realm: Realm, party: Party, why: str) -> None:
    marching.disband(realm, party)
    text = f"Your party for {party.target} has gone home, because {why}. Its fee is not refunded."
    realm.tell(party.country, "search", text, at=party.target)


def march(realm: Realm) -> None:
    for party in _parties(realm):
        if party.target in realm.holdings:
            _send_home(realm, party, "the hex now has an owner")  # S6
        elif party.stage is PartyStage.UNDERWAY and marching.advance(realm, party):
            charts.uncover(realm, party.target)
            realm.change(party, stage=PartyStage.WAITING)
        elif party.stage is PartyStage.SEARCHING and realm.at_war(party.country):
            realm.change(party, stage=PartyStage.WAITING)  # Its postponed battle waits too.


def settle_rivals(realm: Realm) -> None:
    """S5: of rival parties, those with the shortest journey search. S7: one at war waits."""
    postponed = searching(realm)
    for at, arrived in _gathered(realm, PartyStage.WAITING).items():
        ready = [p for p in arrived if not realm.at_war(p.country) and at not in postponed]
        fewest = min((party.points for party in ready), default=0)
        for party in ready:
            if party.points == fewest:
                realm.change(party, stage=PartyStage.SEARCHING)
            else:
                _send_home(realm, party, "another party got there first")


def expire_escapes(realm: Realm, kept_from_filing: set[CountryId]) -> None:
    """S4: the right runs out at the first lock for which the country could have filed."""
    for escape in list(realm.escapes.values()):
        if escape.country in kept_from_filing or realm.at_war(escape.country):
            realm.change(escape, turn=realm.clock.current + 1)
        else:
            realm.drop(escape)


def recall_from_lost_ground(realm: Realm) -> None:
    """After an override or an edit of the map, no party searches what cannot be claimed."""
    grid = realm.grid
    targets = {party.target for party in realm.parties.values()}
    if realm.holdings.keys().isdisjoint(targets) and grid.all_land(targets):
        return
    for party in _parties(realm):
        claimed = party.target in realm.holdings and party.stage is PartyStage.SEARCHING
        if claimed or not grid.is_land(party.target):
            _send_home(realm, party, "the hex can no longer be claimed")


def battles(realm: Realm) -> list[Battle]:
    """S3: with no monsters and no rival there is no battle."""
    found = []
    for at, parties in searching(realm).items():
        if len(parties) > 1 or (at in realm.contents and realm.contents[at].guarded):
            invasion = all(party.purpose is Purpose.MONSTERS for party in parties)
            kind = BattleKind.MONSTERS if invasion else BattleKind.SEARCH
            found.append(Battle(at=at, kind=kind, sides=tuple(p.country for p in parties)))
    return found


def settle(realm: Realm, results: Mapping[Hex, Outcome]) -> None:
    # A player who has led for another country since this filing needs a stand-in.
    unled = {
        party.id
        for party in _parties(realm)
        if party.leader and leaders.free_from(realm, party.leader.player) > realm.clock.current
    }
    for at, parties in searching(realm).items():
        if at in results:
            if not results[at].postponed:
                _conclude(realm, at, parties, results[at])
        elif parties[0].id in unled:
            _send_home(realm, parties[0], "its leader was resting, and nobody else led it")
        else:
            _conclude(realm, at, parties, Outcome(winner=parties[0].country))


def _conclude(realm: Realm, at: Hex, parties: list[Party], outcome: Outcome) -> None:
    for party in parties:
        country = party.country
        marching.disband(realm, party)
        realm.remove(Escape, _escape_id(country, at))  # S4: one escape, one invasion.
        if party.leader:
            leaders.start_rest(realm, party.leader, killed=country in outcome.killed)
        if country == outcome.winner:
            _claim(realm, party)
        elif party.leader and country in outcome.escaped:
            text = (
                f"{party.leader.name} escaped from {at}, and reports finding "
                f"{_learn(realm, country, at)}."
            )
            if outcome.winner is None:
                turn = realm.clock.filing
                realm.put(Escape(id=_escape_id(country, at), country=country, at=at, turn=turn))
                text += (
                    " Your whole country can go back to invade it, if you declare that before "
                    f"the deadline for {realm.when(turn)}."
                )
            realm.tell(country, "search", text, at=at)
        else:
            by = " by the monsters" if len(parties) == 1 else ""
            text = f"Your party was beaten{by} at {at}, and came home with nothing."
            realm.tell(country, "search", text, at=at)


def _learn(realm: Realm, country: CountryId, at: Hex) -> str:
    contents = realm.contents.get(at)
    if contents is None:  # Only in a preview, for a viewer who may not know.
        return "whatever lies there"
    realm.change(contents, known_by=tuple(sorted({*contents.known_by, country})))
    return "nothing new" if contents.cleared else charts.describe(realm, contents)


def _claim(realm: Realm, party: Party) -> None:
    at, country = party.target, party.country
    realm.tell(
        country, "search", f"Your party took {at}. It found {_learn(realm, country, at)}.", at=at
    )
    mine = land.claim(realm, country, at).mine
    text = (
        f"{realm.name(country)} has grown: its explorers claimed the {realm.grid.terrain[at]} at "
        f"{at}."
    )
    if mine is not None:
        text += f" They found a mine there, which earns {realm.settings.money(mine)} a season."
    realm.proclaim("search", text, at=at)
    if contents := realm.contents.get(at):
        if contents.reward and not contents.cleared:
            source = f"{contents.find or 'ruins'} at {at}"
            prizes.award(
                realm, Prize(id=party.id, country=country, reward=contents.reward, source=source)
            )
        realm.change(contents, cleared=True)
