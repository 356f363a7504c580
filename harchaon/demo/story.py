"""Fourteen events of history, which end on the day of the fifteenth: today."""

from dataclasses import replace
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from django.utils import timezone

import magic.demo
import tabletop.demo
from club.models import (
    Character,
    CharacterClass,
    Club,
    Country,
    Event,
    MapAudience,
    Notice,
    Office,
    Player,
    User,
)
from club.models.accounts import ALL_AUDIENCES
from club.notices.reading import read_up_to
from harchaon.demo import battles, events, hex_names, plans
from harchaon.demo.cast import COMPANIES, PASSWORD
from harchaon.demo.simulation import FORTNIGHT, Simulation
from harchaon.new_club import open_club
from realm.map.generator import generate
from realm.models import BattleReport, Dispute
from realm.rules import land, marching
from realm.rules.atlas import SetMap
from realm.rules.building import Build
from realm.rules.catalogue import SaveSettings
from realm.rules.charts import EnterDice
from realm.rules.corrections import Correct
from realm.rules.docket import AssignReferee
from realm.rules.grid import Hex, position
from realm.rules.money import AskForCoin, SendMoney
from realm.rules.naming import NameHex
from realm.rules.passage import AskPassage, GrantPassage
from realm.rules.prizes import AwardPrize, PlacePrize
from realm.rules.records import CountryId, Outcome
from realm.rules.reference import PrizeKind, Reward
from realm.rules.relics import SaveRelic
from realm.rules.search_queue import QueueSearch
from realm.rules.ships import Sail
from realm.rules.transfers import OfferShip
from realm.rules.war.declarations import Cease, Counterattack, DeclareWar, PressOn
from realm.rules.war.standing_orders import LeaveStandingOrder
from realm.selectors.replay import history
from realm.services import commands
from realm.storage import store

ZONE = "America/New_York"
PAST_EVENTS = 14
EVENTS_TO_COME = 10


class Story(Simulation):
    ids: dict[str, CountryId]
    events: list[Event]

    @classmethod
    def begin(cls) -> "Story":
        zone = ZoneInfo(ZONE)
        now = timezone.now().astimezone(zone)
        today = datetime.combine(now.date(), time(11), zone)
        start = today - (PAST_EVENTS + 1) * FORTNIGHT
        commands.open_realm(start)
        marshall = open_club(
            name="Shire of Harchaon Hill", time_zone=ZONE, username="marshall", password=PASSWORD
        )
        Club.objects.update(map_audience=MapAudience.EVERYONE)
        story = cls(marshall, start, seed=1)
        story.events = Event.objects.bulk_create(
            Event(starts_at=today + number * FORTNIGHT, place="Miller’s Meadow")
            for number in range(-PAST_EVENTS, EVENTS_TO_COME + 1)
        )
        if now < today:  # So that it has begun, however early the demo is started.
            story.events[PAST_EVENTS].starts_at = now.replace(minute=0, second=0, microsecond=0)
            story.events[PAST_EVENTS].save()
        story._found_countries(marshall)
        hex_names.give_names(story)
        return story

    def play(self) -> None:
        chapters = {3: self._ships, 5: self._tourney, 6: self._border_war, 13: self._eastern_war}
        while (turn := self.realm.clock.current) <= PAST_EVENTS:
            chapters.get(turn, self._quiet_event)()
            self._backdate()
        for account in User.objects.all():  # So that only today's news is unread.
            read_up_to(account, Notice.objects.latest("pk").pk, {ALL_AUDIENCES})
        self._today()

    def _found_countries(self, marshall: User) -> None:
        def account(username: str, **roles: object) -> User:
            return User.objects.create(username=username, password=marshall.password, **roles)

        self.run(SetMap(version=store.save_map(generate(3, 26, 16))))
        criteria = ("Five members", "Matching surcoats", "A banner")
        classes = dict(CharacterClass.objects.values_list("key", "pk"))
        self.ids = {}
        for company in COMPANIES:
            country = Country.with_fresh_arms(company.name)
            country.save()
            roll = ((name, classes[calling], credits) for name, calling, credits in company.members)
            liaison = account(company.name.lower().replace(" ", ""), liaison_for=country)
            self.found(
                liaison,
                country,
                self.founding_land(company.capitol) or (),
                self.enrol(country, roll),
            )
            self.ids[company.name] = country.pk
        self.run(
            SaveSettings(
                settings=replace(self.realm.settings, coinage=60_000, founding_criteria=criteria),
                passed_by="The Council, at the founding moot",
                reason="The club has minted its first coin, and wants countries that will last.",
            )
        )
        account("referee", is_referee=True)
        Player.objects.filter(name="Isolde").update(user=account("player"))
        defender = Player.objects.filter(characters__country=self.ids["Eastmarch"]).latest("pk")
        Player.objects.filter(pk=defender.pk).update(user=account("defender"))
        Player.objects.filter(name="Rowan").update(user=User.objects.get(username="aldermoor"))
        Player.objects.filter(name="Maren").update(user=account("deputy", office=Office.DEPUTY))

    def _quiet_event(
        self, winners: dict[Hex, CountryId | None] | None = None, *, resting: tuple[str, ...] = ()
    ) -> None:
        """Each country builds what it can, and searches at every other event."""
        turn = self.realm.clock.current
        for place, company in enumerate(COMPANIES):
            country = self.ids[company.name]
            if turn % 3 == 1 and turn // 3 < len(company.builds):
                self.build(country, company.builds[turn // 3], queue=turn > 1)
            if (turn + place) % 2 and company.name not in resting:
                self.search(country, self.dice.sample(self.frontier(country)[:4], 1))
        self.lock(self.events[turn - 1], turnout=0.8)
        self._backdate()
        battles.muster(self)
        self.close(winners)

    def _backdate(self) -> None:
        """Gives the story's time to what has been stamped by the real clock."""
        for rows, field in (
            (Notice.objects, "at"),
            (BattleReport.objects, "written_at"),
            (Dispute.objects, "raised_at"),
            (Dispute.objects, "decided_at"),
        ):
            rows.filter(**{f"{field}__gt": self.now}).update(**{field: self.now})

    def _prize(self, name: str, reward: Reward, why: str, at: Hex = "") -> None:
        prize = self.run(AwardPrize(country=self.ids[name], reward=reward, reason=why))
        self.run(PlacePrize(country=self.ids[name], prize=prize.id, at=at))

    def _harbours(self, name: str) -> list[Hex]:
        realm = self.realm
        seas = (at for at in realm.grid.terrain if realm.grid.is_sea(at) and not realm.ship_at(at))
        return [at for at in seas if land.beside_own_land(realm, self.ids[name], at)]

    def _ships(self) -> None:
        for name, asset in (
            ("Aldermoor", "caravel"),
            ("Greywater", "frigate"),
            ("Eastmarch", "frigate"),
        ):
            self.run(
                Build(country=self.ids[name], asset=asset, at=self._harbours(name)[0], queue=True)
            )
        self._quiet_event()

    def _tourney(self) -> None:
        for place, company in enumerate(COMPANIES):
            self._prize(
                company.name, Reward(PrizeKind.STONES, 70_000 - 4_000 * place), "The Grand Tourney"
            )
        self.run(
            SaveRelic(
                name="Sword of the Hill", holder="Dagna Redaxe", held_for=self.ids["Thornhold"]
            )
        )
        self.run(
            SaveRelic(name="Wyrm’s Eye", holder="Morcant the Grey", held_for=self.ids["Caer Wyrm"])
        )
        self._quiet_event(resting=("Greywater",))

    def _nearest(self, attacker: str, defender: str) -> Hex:
        """The defender's nearest hex that has no structure."""
        realm = self.realm
        points = marching.travel_points(realm, self.ids[attacker])
        open_land = (
            h.at for h in realm.land_of(self.ids[defender]) if not h.structure and h.at in points
        )
        return min(open_land, key=lambda at: (points[at], position(at)))

    def _border_war(self) -> None:
        """A hex is taken and won back. The last result was misheard, and is put right."""
        raider, home = self.ids["Greywater"], self.ids["Aldermoor"]
        at = self._nearest("Greywater", "Aldermoor")
        self.run(NameHex(country=home, at=at, name="Alder Ford"))
        war = self.run(DeclareWar(country=raider, at=at))
        while self.realm.owner(at) != raider:
            self._quiet_event(resting=("Aldermoor",))
        self.run(Cease(country=raider, war=war.id))
        self.run(Counterattack(country=home, at=at))
        while self.realm.at_war(home):
            self._quiet_event({at: raider})
        battles.contest_border_war(self.liaisons[home], home)
        close = history.close_of(self.realm.clock.closed)
        self.run(
            Correct(
                entry=close.uid,
                results={at: Outcome(bouts=(raider, home, home))},
                reason="The third bout was misheard",
            )
        )
        self.run(GrantPassage(country=home, to=raider))
        self.run(SendMoney(country=raider, to=home, stones=2_500, note="Weregild"))

    def _eastern_war(self) -> None:
        """It reaches a Tower, whose siege is today's battle."""
        invader, home = self.ids["Thornhold"], self.ids["Eastmarch"]
        war = self.run(DeclareWar(country=invader, at=self._nearest("Thornhold", "Eastmarch")))
        self.run(LeaveStandingOrder(country=home, war=war.id))
        self._quiet_event(resting=("Eastmarch",))
        at = self._nearest("Thornhold", "Eastmarch")
        self.run(NameHex(country=home, at=at, name="Beacon Hill"))
        tower = Reward(PrizeKind.ASSET, asset="tower")
        self._prize("Eastmarch", tower, "The Quest of the Beacon", at)
        self.run(PressOn(country=invader, at=at))
        self._quiet_event(resting=("Ironvale",))
        battles.contest_eastern_war(self.liaisons[home], home)

    def _today(self) -> None:
        aldermoor, greywater, ironvale = (
            self.ids[name] for name in ("Aldermoor", "Greywater", "Ironvale")
        )
        lair = next(at for at in self.frontier(ironvale) if at not in self.realm.contents)
        self.run(EnterDice(at=lair, finds=20, monsters=17))
        self.search(ironvale, [lair])
        self.search(self.ids["Caer Wyrm"], ["N9", "M8"])
        self.build(ironvale, "fort")
        self.lock(self.events[PAST_EVENTS], turnout=0.6)

        self.now = max(self.now, timezone.now() - timedelta(minutes=30))
        referee = User.objects.get(username="referee")
        for at in self.realm.battles:
            self.run(AssignReferee(at=at, referee=referee.pk, name=referee.username))
        self.run(
            SaveSettings(
                settings=self.realm.settings.changed(search=6_000, ship_points=15),
                passed_by="The Council, by 9 votes to 4",
                reason="Empty land is running out, and too few countries go to sea.",
                after_event=self.realm.clock.current + 2,
            )
        )
        fleet = {ship.owner: ship for ship in self.realm.ships.values()}
        if ship := fleet.get(greywater):
            self.attempt([OfferShip(country=greywater, to=aldermoor, ship=ship.id, price=9_000)])
        if ship := fleet.get(aldermoor):
            self.attempt([Sail(country=aldermoor, ship=ship.id, to="P3")])
        self.attempt(
            QueueSearch(country=aldermoor, at=at, leader=self.leader(aldermoor))
            for at in self.frontier(aldermoor)
        )
        self.run(AskPassage(country=self.ids["Caer Wyrm"], of=aldermoor))
        self.attempt([AskForCoin(country=ironvale, stones=500)])
        plans.populate(self.liaisons[aldermoor], aldermoor, enemy=greywater)
        events.populate(*self.events[PAST_EVENTS : PAST_EVENTS + 2])
        magic.demo.populate(Character.objects.all())
        for username in ("marshall", "player"):
            tabletop.demo.populate(User.objects.get(username=username))
