"""Plays a club's past through the real commands, for the demo and the benchmark."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from datetime import datetime, time, timedelta
from random import Random

from club.models import Character, CheckIn, Club, Country, Credit, Event, Player, User
from club.refusals import Refusal
from club.viewer import Viewer
from realm.rules import docket, founding, leaders
from realm.rules.building import Build
from realm.rules.command import Command, Filing, Receipt
from realm.rules.founding import Found
from realm.rules.grid import Hex, in_order
from realm.rules.records import Battle, CountryId, Outcome, Person
from realm.rules.reference import AssetKind
from realm.rules.searches import Search
from realm.rules.state import Realm
from realm.selectors import facts
from realm.services import commands, land_events, schedule
from realm.storage import store

FORTNIGHT = timedelta(days=14)
EVENT_LENGTH = timedelta(hours=6)


class Simulation:
    def __init__(self, marshall: User, now: datetime, seed: int) -> None:
        self.club, self.marshall = Club.current(), Viewer(marshall)
        self.now, self.dice = now, Random(seed)
        self.liaisons: dict[CountryId, Viewer] = {}
        self.members: dict[CountryId, list[Character]] = {}
        self._leaders: dict[CountryId, list[Person]] = {}

    @property
    def realm(self) -> Realm:
        return store.load()

    def run(self, command: Command) -> Receipt:
        """As the country's liaison where that is enough, and otherwise as the Marshall."""
        actor = self.marshall
        if isinstance(command, Filing) and command.right is Filing.right:
            actor = self.liaisons[command.country]
        self.now += timedelta(minutes=1)
        return commands.execute(command, actor, now=self.now)

    def attempt(self, choices: Iterable[Command]) -> Receipt | None:
        """Gives the first of the commands that is not refused."""
        for command in choices:
            with suppress(Refusal):
                return self.run(command)
        return None

    def founding_land(self, capitol: Hex) -> tuple[Hex, ...] | None:
        realm, found = self.realm, [capitol]
        for at in found:
            for beside in realm.grid.neighbours(at):
                free = beside not in realm.holdings and not realm.settings.forbids(
                    realm.grid.regions.get(beside)
                )
                if free and realm.grid.is_land(beside) and beside not in found:
                    found.append(beside)
            if len(found) >= realm.settings.founding_hexes:
                break
        land = tuple(found[: realm.settings.founding_hexes])
        return None if any(founding.faults(realm, land)) else land

    def found(
        self, liaison: User, country: Country, land: tuple[Hex, ...], members: list[Character]
    ) -> None:
        self.liaisons[country.pk], self.members[country.pk] = Viewer(liaison), members
        self.run(Found(country=country.pk, name=country.name, land=land))

    def enrol(self, country: Country, roll: Iterable[tuple[str, int, int]]) -> list[Character]:
        """New players, from a name, a class's id and the credits that each brings."""
        names, classes, credits = zip(*roll, strict=True)
        players = Player.objects.bulk_create(Player(name=name.split()[0]) for name in names)
        characters = Character.objects.bulk_create(
            Character(player=player, name=name, character_class_id=calling, country=country)
            for player, name, calling in zip(players, names, classes, strict=True)
        )
        Credit.objects.bulk_create(
            Credit(character=character, amount=amount, reason="Brought forward", at=self.now)
            for character, amount in zip(characters, credits, strict=True)
            if amount
        )
        return characters

    def frontier(self, country: CountryId) -> list[Hex]:
        """The empty land beside a country's own, nearest to its Capitol first."""
        realm = self.realm
        grid, capitol = realm.grid, realm.countries[country].capitol
        beside = {at for holding in realm.land_of(country) for at in grid.neighbours(holding.at)}
        empty = in_order(at for at in beside if grid.is_land(at) and at not in realm.holdings)
        return sorted(empty, key=lambda at: grid.distance(capitol, at))

    def leader(self, country: CountryId) -> Person:
        realm = self.realm
        if country not in self._leaders:
            people = facts.people(Character.objects.filter(country=country), self.club)
            self._leaders[country] = [
                p for p in people if leaders.qualified(realm.settings, p.calling, p.rank)
            ]
        return min(
            self._leaders[country], key=lambda person: leaders.free_from(realm, person.player)
        )

    def search(self, country: CountryId, targets: Iterable[Hex]) -> Receipt | None:
        leader = self.leader(country)
        return self.attempt(Search(country=country, at=at, leader=leader) for at in targets)

    def build(self, country: CountryId, asset: str, *, queue: bool = False) -> Receipt | None:
        """On any of the country's hexes that has room for it."""
        kind = self.realm.assets[asset].kind
        room = in_order(
            holding.at
            for holding in self.realm.land_of(country)
            if not (holding.structure if kind is AssetKind.STRUCTURE else holding.settlement)
        )
        sites = self.dice.sample(room, min(1, len(room)))
        return self.attempt(Build(country=country, asset=asset, at=at, queue=queue) for at in sites)

    def lock(self, event: Event, turnout: float) -> None:
        """Advances to the event's day, runs scheduled work, and checks some members in."""
        season = self.realm.clock.next_season
        if season and season <= self.club.date_of(event.starts_at):
            schedule.settle_due_seasons(datetime.combine(season, time.min, self.club.zone))
        self.now = max(self.now, event.starts_at)
        schedule.sweep(self.now)
        self.check_in(event, turnout)

    def check_in(self, event: Event, turnout: float) -> None:
        came = [
            member
            for members in self.members.values()
            for member in self.dice.sample(members, max(2, round(turnout * len(members))))
        ]
        # In bulk, since the large benchmark has a hundred thousand of them.
        day = self.club.date_of(event.starts_at)
        CheckIn.objects.bulk_create(
            CheckIn(
                event=event,
                day=day,
                player_id=c.player_id,
                character=c,
                country_id=c.country_id,
                at=self.now,
            )
            for c in came
        )
        Credit.objects.bulk_create(Credit(character=c, event=event, at=self.now) for c in came)
        Event.objects.filter(pk=event.pk).update(attendance_taken=True)

    def results(self, winners: Mapping[Hex, CountryId | None] | None = None) -> dict[Hex, Outcome]:
        """Whoever attacks wins, but for the battles named."""
        chosen = winners or {}
        battles = docket.battles(self.realm)
        return {b.at: self._won(b, chosen.get(b.at, b.sides[0])) for b in battles}

    def close(self, winners: Mapping[Hex, CountryId | None] | None = None) -> None:
        self.now += EVENT_LENGTH
        land_events.close(
            self.marshall, self.realm.clock.current, self.results(winners), now=self.now
        )

    def _won(self, battle: Battle, winner: CountryId | None) -> Outcome:
        if winner is None:
            return Outcome(escaped=battle.sides)
        if battle.war is None:
            return Outcome(winner=winner)
        loser = next(side for side in battle.sides if side != winner)
        return Outcome(bouts=self.dice.choice([(winner, winner), (loser, winner, winner)]))
