"""Who may lead a Land Search, and when (S2, V2)."""

from dataclasses import replace

from club.refusals import Refusal
from realm.rules import figures
from realm.rules.command import Command, Receipt
from realm.rules.records import CountryId, Party, Person, QueuedSearch, Rest, Turn
from realm.rules.reference import Settings
from realm.rules.state import Realm


def qualified(settings: Settings, calling: str, rank: int) -> bool:
    return calling in settings.leader_ranks and rank >= settings.leader_ranks[calling]


def may_serve(settings: Settings, leader: Person, country: CountryId) -> bool:
    """Whether they are a member of the country, or can be borrowed from another."""
    return leader.country == country or (settings.borrowed_leaders and leader.country is not None)


def free_from(realm: Realm, player: int) -> Turn:
    rest = realm.rests.get(player)
    return rest.until if rest else 0


def require_leader(
    realm: Realm, leader: Person, country: CountryId, turn: Turn, swift: bool
) -> None:
    settings = realm.settings
    if not may_serve(settings, leader, country):
        message = f"{leader.name} is not a member of {realm.name(country)}."
        raise Refusal("leader_unqualified", message, "S2")
    if not qualified(settings, leader.calling, leader.rank):
        message = (
            f"{leader.name} is a rank {leader.rank} {figures.class_name(leader.calling)}. "
            f"A search needs {figures.say(settings, 'leader_ranks')}."
        )
        raise Refusal("leader_unqualified", message, "S2")
    if swift and leader.calling not in settings.swift_classes:
        swift_classes = figures.classes(settings.swift_classes)
        message = (
            f"{leader.name} cannot lead a swift party, because only {swift_classes} can be in one."
        )
        raise Refusal("not_swift", message, "V2")
    if (free := free_from(realm, leader.player)) > turn:
        message = f"{leader.name} is resting, and can next lead at {realm.when(free)}."
        if leader.country != country:  # The length of the rest would tell how a search went.
            message = f"{leader.name} is not available to lead at {realm.when(turn)}."
        raise Refusal("leader_resting", message, "S2")


def start_rest(realm: Realm, leader: Person, *, killed: bool) -> None:
    missed = realm.settings.killed_leader_rest if killed else realm.settings.leader_rest
    until = realm.clock.current + missed + 1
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
        resting = realm.remove(Rest, self.merged)
        if resting and resting.until > free_from(realm, self.kept):
            realm.put(replace(resting, player=self.kept))
        led: list[Party | QueuedSearch] = [*realm.parties.values(), *realm.queued_searches.values()]
        for search in led:
            if search.leader and search.leader.player == self.merged:
                realm.change(search, leader=replace(search.leader, player=self.kept))
        return Receipt("Two records of one player were merged.")
