"""What each country has under way, in a line apiece, for the event desk."""

from collections import defaultdict
from collections.abc import Iterator

from realm.rules import building, marching, seats, ships, transfers
from realm.rules.records import CountryId, Party, PartyStage, Purpose
from realm.rules.state import Realm
from realm.rules.war import machine


def by_country(realm: Realm) -> dict[CountryId, list[str]]:
    found = defaultdict(list)
    for country, line in (*_wars(realm), *_journeys(realm), *_at_home(realm)):
        found[country].append(line)
    return dict(found)


def _wars(realm: Realm) -> Iterator[tuple[CountryId, str]]:
    for war in realm.live_wars():
        stage = machine.NAMES[war.stage].lower()
        if war.stage in machine.CHOICES:
            state = f"{stage}, until {realm.when(war.turn)} locks"
        else:
            state = f"{stage}, {war.target} at {realm.when(war.turn)}"
        yield war.attacker, f"War on {realm.name(war.defender)}: {state}"
        yield war.defender, f"Invaded by {realm.name(war.attacker)}: {state}"


def _expedition(realm: Realm, party: Party) -> str:
    what = "Land Search of" if party.purpose is Purpose.SEARCH else "Invasion of the monsters at"
    leader = f", led by {party.leader.name}" if party.leader else ""
    if party.stage is PartyStage.WAITING:
        return f"{what} {party.target}{leader}: arrived, and waiting"
    return f"{what} {party.target}{leader}, at {realm.when(marching.due(realm, party))}"


def _journeys(realm: Realm) -> Iterator[tuple[CountryId, str]]:
    for party in realm.parties.values():
        if not party.war:
            yield party.country, _expedition(realm, party)
    for voyage in realm.voyages.values():
        ship, when = realm.ships[voyage.ship], realm.when(ships.due(realm, voyage))
        yield voyage.country, f"The {ships.describe(realm, ship)} sails for {voyage.to}, by {when}"
    for move in realm.moves.values():
        when = realm.when(seats.due(realm, move))
        yield move.country, f"The {move.seat.title()} moves to {move.route[-1]}, by {when}"


def _at_home(realm: Realm) -> Iterator[tuple[CountryId, str]]:
    for work in sorted(realm.works.values(), key=lambda work: (work.queued, work.order)):
        state = "queued" if work.queued else f"ready at {realm.when(building.due(realm, work))}"
        yield work.country, f"{building.describe(realm, work)}, {state}"
    for offer in realm.offers.values():
        state = "not yet accepted" if offer.turn is None else f"at {realm.when(offer.turn)}"
        what = transfers.describe(realm, offer)
        yield offer.giver, f"Transfer of {what} to {realm.name(offer.taker)}, {state}"
        yield offer.taker, f"Transfer of {what} from {realm.name(offer.giver)}, {state}"
