"""The two realms that are measured, built through real commands."""

from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone

from club.models import Character, CharacterClass, Country, Event, Player, User
from club.viewer import Viewer
from harchaon.demo.simulation import EVENT_LENGTH, FORTNIGHT, Simulation
from harchaon.new_club import open_club
from realm.map.generator import generate
from realm.rules.atlas import SetMap
from realm.rules.records import CountryId
from realm.services import commands
from realm.storage import snapshots, store


@dataclass(frozen=True)
class Size:
    columns: int
    rows: int
    countries: int
    past_events: int = 130
    hexes_each: int = 50
    players_each: int = 25


SIZES = {"usual": Size(50, 50, 12), "large": Size(200, 125, 120)}
CALLINGS = ("ranger", "ranger", "ranger", "mage", "fighter", "druid", "scout", "cleric")
BUILDS = ("village", "tower", "village", "town")
EVENTS_TO_COME = 20


class Campaign(Simulation):
    size: Size
    events: list[Event]
    player: User

    @classmethod
    def played(cls, size: Size) -> "Campaign":
        tomorrow = timezone.now() + timedelta(days=1)
        start = tomorrow - (size.past_events + 1) * FORTNIGHT
        commands.open_realm(start, seed="benchmark")  # So that every run finds the same prizes.
        marshall = open_club(
            name="Benchmark", time_zone="Europe/London", username="marshall", password="unused"
        )
        campaign = cls(marshall, start, seed=1)
        campaign.size = size
        campaign.events = Event.objects.bulk_create(
            Event(starts_at=tomorrow + number * FORTNIGHT)
            for number in range(-size.past_events, EVENTS_TO_COME)
        )
        campaign.run(SetMap(version=store.save_map(generate(1, size.columns, size.rows))))
        campaign._found_countries()
        for turn in range(size.past_events):
            campaign._play_event(turn)
        return campaign

    @classmethod
    def opened(cls) -> "Campaign":
        """The campaign that another process has played into this database."""
        events = list(Event.objects.order_by("starts_at"))
        now = events[store.load().clock.closed - 1].starts_at + EVENT_LENGTH
        campaign = cls(User.objects.get(username="marshall"), now, seed=2)
        campaign.events, campaign.player = events, User.objects.get(username="player")
        for country in campaign.realm.countries:
            campaign.liaisons[country] = Viewer(User.objects.get(liaison_for=country))
            campaign.members[country] = list(Character.objects.filter(country=country))
        return campaign

    def _found_countries(self) -> None:
        """Each as far as it can be from the others, so that all have room to grow."""
        grid, classes = self.realm.grid, dict(CharacterClass.objects.values_list("key", "pk"))
        inland = [at for at in grid.terrain if grid.is_land(at)]
        room = dict.fromkeys(
            self.dice.sample(inland, min(len(inland), 20 * self.size.countries)), len(inland)
        )
        while len(self.liaisons) < self.size.countries:
            capitol = max(room, key=room.__getitem__)
            del room[capitol]
            if not (land := self.founding_land(capitol)) or not self._has_room(land):
                continue
            room = {at: min(far, grid.distance(at, capitol)) for at, far in room.items()}
            number = len(self.liaisons) + 1
            country = Country.with_fresh_arms(f"Country {number}")
            country.save()
            roll = (
                (f"Player{number}-{place} the Bold", classes[CALLINGS[place % len(CALLINGS)]], 10)
                for place in range(self.size.players_each)
            )
            liaison = User.objects.create(username=f"liaison{number}", liaison_for=country)
            self.found(liaison, country, land, self.enrol(country, roll))
        self.player = User.objects.create(username="player")
        Player.objects.filter(name="Player1-3").update(user=self.player)

    def _has_room(self, land: tuple[str, ...]) -> bool:
        grid = self.realm.grid
        return all(grid.is_land(beside) for at in land for beside in grid.neighbours(at))

    def _play_event(self, turn: int) -> None:
        """Each country searches often enough to reach its size in time, and builds now and then."""
        size = self.size
        due = 13 + (size.hexes_each - 13) * min(1, 1.1 * (turn + 1) / size.past_events)
        held = snapshots.land_held(self.realm)
        for place, country in enumerate(self.liaisons):
            if held[country] < due:
                self.grow(country)
            if (turn + place) % 13 == 0:
                self.build(country, self.dice.choice(BUILDS))
        self.lock(self.events[turn], turnout=0.3)
        self.close()

    def grow(self, country: CountryId) -> None:
        near = self.frontier(country)[:3]
        self.search(country, self.dice.sample(near, len(near)))
