"""A case's club and realm, and the names by which its steps know them."""

from datetime import UTC, date, datetime, time, timedelta
from typing import Any

from club import attendance
from club import defaults as club_defaults
from club.models import (
    Character,
    CharacterClass,
    Club,
    Country,
    Credit,
    Event,
    Office,
    Player,
    User,
)
from club.viewer import Viewer
from realm.rules.command import Command, Receipt
from realm.rules.grid import Hex
from realm.rules.records import CountryId, Person
from realm.rules.state import Realm
from realm.selectors import calendar, facts
from realm.services import commands
from realm.storage import store

START = datetime(2030, 1, 1, 12, tzinfo=UTC)
EVENT_GAP = timedelta(hours=25)
"""Short, so that no season falls due except by a `settle` step."""
MEMBERS = (("Ranger", "ranger", 3), ("Fighter", "fighter", 1), ("Mage", "mage", 1))


class CaseError(Exception):
    """The case is badly written, or the realm did not do as it says."""


class CaseGame:
    def __init__(self, start: datetime = START, *, thrifty: bool = False) -> None:
        """A `thrifty` game checks nobody in at an event where that could change nothing."""
        self.now, self.thrifty = start, thrifty
        club_defaults.install()
        self.club = Club.objects.first() or Club.objects.create(name="Casebook")
        self.marshall = User.objects.filter(office=Office.MARSHALL).first() or User.objects.create(
            username="marshall", office=Office.MARSHALL
        )
        self.countries: dict[str, Country] = {}
        self.liaisons: dict[str, User] = {}
        self.people: dict[str, Character] = {}
        commands.open_realm(self.now)

    @property
    def realm(self) -> Realm:
        return store.load()

    def actor(self, by: str | None = None) -> Viewer:
        if by is not None:
            self.id(by)
        return Viewer(self.marshall if by is None else self.liaisons[by])

    def run(self, command: Command, by: str | None = None) -> Receipt:
        return commands.execute(command, self.actor(by), now=self.now)

    def file(self, kind: type[Command], by: str, /, **fields: Any) -> Receipt:
        """Runs a command as the country's liaison."""
        return self.run(kind(**{"country": self.id(by), **fields}), by)

    def id(self, name: str) -> CountryId:
        if name not in self.countries:
            raise CaseError(f"there is no country called {name}")
        return self.countries[name].pk

    def ids(self, names: list[str] | None) -> tuple[CountryId, ...]:
        return tuple(map(self.id, names or ()))

    def enrol(self, name: str) -> CountryId:
        """Gives a country its liaison and three members, unless it has them."""
        if not Country.objects.filter(name=name).exists():
            country = self.countries[name] = Country.with_fresh_arms(name)
            country.save()
            self.liaisons[name] = User.objects.create(username=name.lower(), liaison_for=country)
            for title, calling, rank in MEMBERS:
                self.join(f"{name} {title}", name, calling, rank)
        return self.id(name)

    def join(self, name: str, country: str, calling: str, rank: int, player: str = "") -> None:
        """A new member, played by a new player or by whoever plays the character `player`."""
        found = CharacterClass.objects.filter(key=calling).first()
        if found is None:
            raise CaseError(f"there is no class called {calling}")
        character = self.people[name] = Character.objects.create(
            player=self.character(player).player if player else Player.objects.create(name=name),
            name=name,
            character_class=found,
            country_id=self.id(country),
        )
        if credits := self.club.credits_for(rank):
            Credit.objects.create(character=character, amount=credits, reason="Brought forward")

    def character(self, name: str) -> Character:
        if name not in self.people:
            raise CaseError(f"there is nobody called {name}")
        return self.people[name]

    def person(self, name: str) -> Person:
        return facts.people(Character.objects.filter(pk=self.character(name).pk), self.club)[0]

    def ship(self, at: Hex | None, owner: str | None = None) -> str | None:
        """The id of the ship in a hex. Where there is none, the rules refuse the hex's name."""
        there = [ship for ship in self.realm.ships.values() if ship.at == at]
        there.sort(key=lambda ship: owner is None or ship.owner != self.id(owner))
        return there[0].id if there else at

    def relic(self, name: str) -> str:
        for relic in self.realm.relics.values():
            if relic.name == name:
                return relic.id
        raise CaseError(f"there is no relic called {name}")

    def next_event(self) -> Event:
        return calendar.current_event() or Event.objects.create(starts_at=self.now + EVENT_GAP)

    def check_in(self, event: Event, present: dict[str, int]) -> None:
        self.ids(list(present))
        if self.thrifty and not self._turnout_matters(present):
            return
        marshall = self.actor()
        for name, country in self.countries.items():
            members = [c for c in self.people.values() if c.country_id == country.pk]
            for character in members[: present.get(name)]:
                attendance.check_in(marshall, event, character, at=event.starts_at)
        Event.objects.filter(pk=event.pk).update(attendance_taken=True)

    def _turnout_matters(self, present: dict[str, int]) -> bool:
        """For a lapse (F2), or for the rank of somebody whom the case has added (G1)."""
        added = len(self.people) > len(MEMBERS) * len(self.countries)
        return bool(present) or added or any(c.absences for c in self.realm.living())

    def pass_to(self, day: date) -> None:
        self.now = max(self.now, datetime.combine(day, time(0, 1), self.club.zone))
