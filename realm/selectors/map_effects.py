"""What a new map would do to the parties and ships that are on their way."""

from collections.abc import Iterator

from club.text import count
from realm.rules import marching, ships
from realm.rules.grid import Grid
from realm.rules.records import Party, Voyage
from realm.rules.state import Realm
from realm.rules.war.campaign import BLOCKED_LOCKS


def warnings(seen: Realm, grid: Grid) -> list[str]:
    """A sentence for each journey that the new map would cut, end, delay or hasten.

    `seen` is a viewer's `sight.visible`, so another country's secret changes nothing here.
    """
    after = seen.draft(maps={0: grid}, map_version=0)
    found = [text for party in seen.parties.values() for text in _of_party(seen, after, party)]
    found += (text for trip in seen.voyages.values() for text in _of_voyage(seen, after, trip))
    for search in seen.queued_searches.values():
        if seen.grid.is_land(search.at) and not grid.is_land(search.at):
            who = seen.name(search.country)
            found.append(f"{who} could not start its queued search of {search.at}.")
    return sorted(found)


def _of_party(seen: Realm, after: Realm, party: Party) -> Iterator[str]:
    kind = "war party" if party.war else "party"
    who = f"The {kind} of {seen.name(party.country)} that is bound for {party.target}"
    lost = [at for at in party.route if seen.grid.is_land(at) and not after.grid.is_land(at)]
    if not after.grid.is_land(party.target):
        yield f"{who} would be sent home, and its fee lost."
    elif lost:
        outcome = (
            f"Unless it is rerouted within {count(BLOCKED_LOCKS, 'event')}, it is lost, "
            "which can end the war."
            if party.war
            else "It waits until it is rerouted or called home."
        )
        yield f"{who} would have its route cut at {lost[0]}. {outcome}"
    elif (due := marching.due(after, party)) != (was := marching.due(seen, party)):
        yield f"{who} would arrive at {seen.when(due)}, instead of {seen.when(was)}."


def _of_voyage(seen: Realm, after: Realm, voyage: Voyage) -> Iterator[str]:
    lost = [at for at in voyage.route if seen.grid.is_sea(at) and not after.grid.is_sea(at)]
    if not lost or voyage.ship not in seen.ships:
        return
    way_round = ships.sea_route(after, seen.ships[voyage.ship].at, voyage.to)
    outcome = "It has no other way there." if way_round is None else "It would sail another way."
    party = ships.aboard(seen, voyage.ship)
    if way_round is None and party and party.war:
        outcome += " It carries a war party, so this can end the war."
    who = f"The ship of {seen.name(voyage.country)} that is bound for {voyage.to}"
    yield f"{who} would have its route cut at {lost[0]}. {outcome}"
