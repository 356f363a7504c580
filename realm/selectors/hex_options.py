"""What a country can do at a hex. Each option is the rule's own answer, previewed."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from urllib.parse import urlencode

from club.models import Club
from club.refusals import Refusal
from club.viewer import Viewer
from realm.rules import building, land, prizes, seats, ships, sites, transfers
from realm.rules.command import Command
from realm.rules.grid import Hex
from realm.rules.journeys import Expedition
from realm.rules.records import CountryId, Person, Ship, Turn, WarStage, Work
from realm.rules.reference import AssetKind, PrizeKind, Stones
from realm.rules.searches import InvadeMonsters, Search
from realm.rules.state import Realm
from realm.rules.war import machine
from realm.rules.war.declarations import Counterattack, DeclareWar, PressOn, attack_of
from realm.selectors import previews
from realm.selectors.leaders import Candidate, candidates, scouts_and_rangers
from realm.selectors.map import day_of

MOST_SHIPS = 3
"""Of a fleet, only the nearest ships are tried: each try is a search of the sea."""


@dataclass(frozen=True)
class Option:
    label: str
    form: str
    """The name of the filing's route, which takes the country."""
    query: str
    refusal: Refusal | None = None
    cost: Stones = 0
    due: Turn | None = None
    day: str = ""
    route: tuple[Hex, ...] = ()
    points: int = 0
    leaders: list[Candidate] | None = None
    """For a search: each Ranger and Scout, and why one cannot lead it."""


@dataclass
class Planner:
    realm: Realm
    """As the viewer sees it."""
    viewer: Viewer
    club: Club
    country: CountryId
    at: Hex
    fleet: list[Ship] = field(init=False)

    def __post_init__(self) -> None:
        own = (ship for ship in self.realm.ships.values() if ship.owner == self.country)
        self.fleet = sorted(own, key=lambda ship: self.realm.grid.distance(ship.at, self.at))

    def options(self) -> list[Option]:
        owner = self.realm.owner(self.at)
        if self.realm.grid.is_sea(self.at):
            found = self._at_sea()
        elif owner == self.country:
            found = self._at_home()
        else:
            found = self._in_the_wild() if owner is None else self._abroad(owner)
        return [*found, *self._prizes()]

    def _try(self, label: str, command: Command, **query: str) -> Option:
        option = Option(label, f"realm:{command.kind}", urlencode({"at": self.at} | query))
        try:
            receipt = previews.preview(command, self.viewer, self.realm).receipt
        except Refusal as refusal:
            return replace(option, refusal=refusal)
        option = replace(option, cost=receipt.cost, route=receipt.route, points=receipt.points)
        return self._dated(option, receipt.due)

    def _dated(self, option: Option, due: Turn | None) -> Option:
        return replace(option, due=due, day=day_of(self.realm, due)) if due else option

    def _at_home(self) -> Iterator[Option]:
        realm, country, at = self.realm, self.country, self.at
        yield from self._building(AssetKind.STRUCTURE)
        yield from self._building(AssetKind.SETTLEMENT)
        home = realm.country(country)
        if realm.has_castle(at) and at != home.capitol:
            yield self._try("Move the Capitol here", seats.MoveCapitol(country=country, to=at))
        if realm.has_castle(at) and at != home.treasury:
            yield self._try("Move the Treasury here", seats.MoveTreasury(country=country, to=at))
        if at not in home.founding and (taker := self._any_taker()):
            offer = transfers.OfferHex(country=country, to=taker, at=at)
            yield self._try("Offer this hex to a country", offer)

    def _building(self, kind: AssetKind) -> Iterator[Option]:
        realm = self.realm
        busy = building.under_way(realm, self.country)
        standing = sites.standing(realm, self.at, kind)
        if busy and busy.at == self.at and realm.assets[busy.asset].kind is kind:
            standing = None if kind is AssetKind.SHIP else busy.asset
        for asset in sorted(realm.assets.values(), key=lambda asset: asset.cost):
            if asset.kind is not kind or standing not in (None, asset.upgrades_from):
                continue
            rule = building.Upgrade if standing else building.Build
            verb = "Upgrade to" if standing else "Build"
            label = f"Queue: {verb.lower()} a {asset.name}" if busy else f"{verb} a {asset.name}"
            command = rule(country=self.country, asset=asset.key, at=self.at, queue=bool(busy))
            # A queued work pays nothing yet, and its price is what the liaison wants to know.
            work = Work(id="", country=self.country, asset=asset.key, at=self.at, replaces=standing)
            option = self._try(label, command, asset=asset.key)
            yield replace(option, cost=building.terms(realm, work)[0])

    def _at_sea(self) -> Iterator[Option]:
        realm, country = self.realm, self.country
        for ship in self.fleet[:MOST_SHIPS]:
            name = realm.assets[ship.asset].name
            if ship.at != self.at:
                sail = ships.Sail(country=country, ship=ship.id, to=self.at)
                yield self._try(f"Sail the {name} here from {ship.at}", sail, ship=ship.id)
                continue
            if ship.id not in realm.voyages:
                yield Option(f"Sail this {name}", "realm:sail", urlencode({"ship": ship.id}))
            if taker := self._any_taker():
                offer = transfers.OfferShip(country=country, to=taker, ship=ship.id)
                yield self._try(f"Offer this {name} to a country", offer, ship=ship.id)
        if land.beside_own_land(realm, country, self.at) and not realm.ship_at(self.at):
            yield from self._building(AssetKind.SHIP)

    def _in_the_wild(self) -> Iterator[Option]:
        realm, country, at = self.realm, self.country, self.at
        if any((e.country, e.at) == (country, at) for e in realm.escapes.values()):
            yield from self._ways("Invade the monsters", InvadeMonsters(country=country, at=at))
        # The way and the fee are the same whoever leads, so a leader without fault is tried.
        anyone = Person(player=0, character=0, name="", country=country, calling="ranger", rank=3)
        members = scouts_and_rangers(self.viewer, self.club, country)
        ways = self._ways("Search this hex", Search(country=country, at=at, leader=anyone))
        first = next(ways)
        if first.due:
            first = replace(first, leaders=candidates(realm, members, country, first.due))
        yield from (first, *ways)

    def _abroad(self, owner: CountryId) -> Iterator[Option]:
        realm, country, at = self.realm, self.country, self.at
        attack, enemy = attack_of(realm, country), realm.name(owner)
        defences = (war for war in realm.live_wars(country) if war.defender == country)
        if any(at in machine.recoverable(realm, war) for war in defences):
            return self._ways("Counterattack here", Counterattack(country=country, at=at))
        if attack and attack.defender == owner and attack.stage is not WarStage.DISPLACED:
            return self._ways("Press on to this hex", PressOn(country=country, at=at))
        return self._ways(f"Declare war on {enemy}", DeclareWar(country=country, at=at))

    def _ways(self, label: str, command: Expedition) -> Iterator[Option]:
        """On foot, and then swiftly or by ship where that is sooner."""
        on_foot = self._try(label, command)
        if on_foot.refusal:
            # It cannot be filed today, but the liaison can still plan for it.
            with suppress(Refusal):
                journey = command.plan(self.realm)
                on_foot = replace(on_foot, route=journey.way, points=journey.points)
                on_foot = self._dated(on_foot, journey.due)
        others = []
        if on_foot.due != self.realm.clock.filing:
            swift = replace(command, swift=True)
            others.append(self._try(f"{label}, with a swift party", swift, swift="on"))
            for ship in self.fleet[:MOST_SHIPS]:
                by_ship = f"{label}, by the {ships.describe(self.realm, ship)}"
                others.append(self._try(by_ship, replace(command, ship=ship.id), ship=ship.id))
        sooner = [way for way in others if way.due and not 0 < (on_foot.due or 0) <= way.due]
        yield from (*sooner, on_foot) if on_foot.due is None else (on_foot, *sooner)

    def _prizes(self) -> Iterator[Option]:
        for prize in self.realm.prizes.values():
            if prize.country == self.country and prize.reward.kind is not PrizeKind.STONES:
                label = f"Place a prize here: {prizes.describe(self.realm, prize.reward)}"
                placing = prizes.PlacePrize(country=self.country, prize=prize.id, at=self.at)
                if not (option := self._try(label, placing, prize=prize.id)).refusal:
                    yield option

    def _any_taker(self) -> CountryId | None:
        """The form asks which country. One that is at peace shows whether any could take it."""
        others = (other.id for other in self.realm.living() if other.id != self.country)
        return min(others, key=lambda other: bool(self.realm.live_wars(other)), default=None)
