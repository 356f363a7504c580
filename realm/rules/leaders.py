"""Who may lead a Land Search, and when (S2, V2)."""

from dataclasses import replace

from club.refusals import Refusal
from realm.rules.command import Command, Receipt
from realm.rules.marching import SWIFT_CLASSES
from realm.rules.records import CountryId, Person, Rest, Turn
from realm.rules.state import Realm

RANK_NEEDED = {"ranger": 3, "scout": 5}


def qualified(calling: str, rank: int) -> bool:
    return calling in RANK_NEEDED and rank >= RANK_NEEDED[calling]


def free_from(realm: Realm, player: int) -> Turn:
    rest = realm.rests.get(player)
    return rest.until if rest else 0


def require_leader(
    realm: Realm, leader: Person, country: CountryId, turn: Turn, swift: bool
) -> None:
    if leader.country != country:
        message = f"{leader.name} is not a member of {realm.name(country)}."
        raise Refusal("leader_unqualified", message, "S2")
    if not qualified(leader.calling, leader.rank):
        message = (
            f"{leader.name} is a rank {leader.rank} {leader.calling.title()}. A search needs a "
            "Ranger of rank 3 or more, or a Scout of rank 5 or more."
        )
        raise Refusal("leader_unqualified", message, "S2")
    if swift and leader.calling not in SWIFT_CLASSES:
        message = (
            f"{leader.name} cannot lead a swift party, which is all Druids, Hunters and Rangers."
        )
        raise Refusal("not_swift", message, "V2")
    if (free := free_from(realm, leader.player)) > turn:
        message = f"{leader.name} is resting, and can next lead at {realm.when(free)}."
        raise Refusal("leader_resting", message, "S2")


def start_rest(realm: Realm, leader: Person, *, killed: bool) -> None:
    until = realm.clock.current + (3 if killed else 2)
    realm.put(
        Rest(
            player=leader.player,
            name=leader.name,
            until=max(until, free_from(realm, leader.player)),
        )
    )


def end_rests(realm: Realm) -> None:
    """Removes the rests that will be over by the next event."""
    for over in [rest for rest in realm.rests.values() if rest.until <= realm.clock.filing]:
        realm.drop(over)


class MergePlayers(Command, kind="merge_players"):
    """Merges two records of the same player, and keeps the longer of their rests."""

    kept: int
    merged: int

    def apply(self, realm: Realm) -> Receipt:
        resting = realm.rests.pop(self.merged, None)
        if resting and resting.until > free_from(realm, self.kept):
            realm.put(replace(resting, player=self.kept))
        for table in (realm.parties, realm.queued_searches):
            for search in list(table.values()):
                if search.leader and search.leader.player == self.merged:
                    realm.change(search, leader=replace(search.leader, player=self.kept))
        return Receipt("Two records of one player were merged.")
