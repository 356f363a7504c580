"""A club with an account for each role, and a campaign that is played with or without secrets."""

from contextlib import contextmanager
from datetime import timedelta
from io import BytesIO
from random import Random
from unittest.mock import patch

import yaml
from django.db import transaction
from django.test import Client
from PIL import Image
from reportlab.pdfgen.canvas import Canvas

import magic.defaults
import tabletop.demo
from club.members import waivers
from club.models import (
    Arrival,
    CalendarLink,
    Club,
    Event,
    FrontPage,
    Honour,
    JoinLink,
    JoinRequest,
    Notice,
    Office,
    Picture,
    SignUp,
    User,
)
from club.services import credentials, links
from harchaon.archive import backups
from realm.casebook import runner
from realm.casebook.game import EVENT_GAP, START
from realm.casebook.scene import hide
from realm.casebook.steps import calendar
from realm.map import uploads
from realm.models import ClubRuling, Plan, Rulebook
from realm.rules.building import Build
from realm.rules.charts import SaveChartRow
from realm.rules.docket import AssignReferee, ReportResult
from realm.rules.grid import Terrain
from realm.rules.money import AskForCoin
from realm.rules.overrides import OverrideCoffers, OverrideSeats
from realm.rules.passage import AskPassage
from realm.rules.prizes import AwardPrize
from realm.rules.records import Outcome
from realm.rules.reference import Chart, ChartRow, PrizeKind, Reward
from realm.rules.relics import SaveRelic
from realm.rules.transfers import OfferHex
from realm.rules.war.declarations import OfferPeace
from realm.rules.war.standing_orders import LeaveStandingOrder
from realm.services import plans
from tabletop.models import Sheet
from tabletop.rules.scene import Game
from tests.factories import CharacterFactory
from tests.realm_fixtures import Scene

NOW = START + 2 * EVENT_GAP + timedelta(hours=1)
"""An hour into the second event."""

ROLES = ("visitor", "player", "referee", "liaison", "rival", "deputy", "playing_deputy", "marshall")
"""The liaison and the player are of Cymru. The rival liaison and the playing deputy are of Avalon,
and the referee runs Borea's attack on Dunmark."""

LAYOUT = """
map: |
  h h h h h h h h h h h h
  h h h h h h h h h h h h
  ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~ ~
countries:
  Avalon: {land: [A1, A2], gained: [B1], coffers: 411111}
  Cymru: {land: [D1, D2, E1], gained: [E2], coffers: 522222}
  Erin: {land: [G1, G2], gained: [H1], coffers: 633333}
  Gwent: {land: [F1], gained: [F2], coffers: 377777}
  Fife: {land: [I1, I2], coffers: 744444}
  Hallin: {land: [J1], coffers: 288888}
  Borea: {land: [K1, K2], coffers: 855555}
  Dunmark: {land: [L1, L2], coffers: 966666}
hexes: {A2: {structure: castle}, D2: {structure: castle}, G2: {structure: castle}}
ships: {A3: Avalon caravel, D3: Cymru frigate, G3: Erin caravel}
people: {Wren: Cymru scout 5}
club_coinage: 100000
"""


@contextmanager
def undone():
    """Whatever is done inside leaves no trace in the database."""
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def same_ids(seed):
    """Ids are random in use. Inside this, they depend on the seed alone."""
    dice = Random(seed)
    return patch("club.models.journal.token_hex", lambda size: dice.randbytes(size).hex())


def _blank_pdf():
    canvas = Canvas(None, invariant=True)
    canvas.showPage()
    return canvas.getpdfdata()


def _plain_webp():
    Image.new("RGB", (3, 2), "olive").save(file := BytesIO(), "WEBP")
    return file.getvalue()


class World:
    def __init__(self):
        with same_ids("layout"):
            self.scene = scene = Scene()
            runner.play(scene, yaml.safe_load(LAYOUT))
        self.id = scene.id
        first = scene.next_event()
        self.event, *_ = (
            Event.objects.create(starts_at=first.starts_at + n * EVENT_GAP) for n in (1, 2, 3)
        )
        self.character = scene.people["Cymru Mage"]
        self.users = {
            "visitor": None,
            "player": self._account("player", plays="Cymru Mage"),
            "referee": self._account("referee", is_referee=True),
            "liaison": scene.liaisons["Cymru"],
            "rival": scene.liaisons["Avalon"],
            "deputy": self._account("deputy", office=Office.DEPUTY),
            "playing_deputy": self._account("ava", plays="Avalon Fighter", office=Office.DEPUTY),
            "marshall": scene.marshall,
        }
        self.other_referee = self._account("judge", is_referee=True)
        scene.check_in(self.event, {})
        self._fill_the_club()
        self.clients = {role: self.client(user) for role, user in self.users.items()}

    def _account(self, username, plays=None, **roles):
        user = User.objects.create(username=username, **roles)
        if plays:
            player = self.scene.people[plays].player
            player.user = user
            player.save()
        return user

    def _fill_the_club(self):
        """One of each record that an address can name."""
        player = self.users["player"]
        magic.defaults.install()
        self.invitation = links.invite(self.scene.actor(), "A newcomer", is_referee=True)
        self.join_link = JoinLink.objects.create()
        self.picture = Picture.objects.create(webp=_plain_webp(), width=3, height=2)
        FrontPage.objects.create(picture=self.picture)
        self.honour = Honour.objects.create(
            player=self.character.player, kind="title", name="Sage", granted_on=START.date()
        )
        self.club_ruling = ClubRuling.objects.create(title="Rain", text="Fight indoors.")
        Rulebook.objects.create(pdf=(pdf := _blank_pdf()), pdf_size=len(pdf))
        SignUp.objects.create(name="Hopeful", username="hopeful", has_played=True)
        self.join_request = JoinRequest.objects.create(
            character=CharacterFactory(name="Drifter"), country_id=self.id("Cymru")
        )
        self.arrival = Arrival.objects.create(
            event=self.event, name="Latecomer", character_class=self.character.character_class
        )
        Club.objects.update(member_records=True)
        self.waiver = waivers.publish(self.scene.actor(), text="I play safely.", sign_again=False)
        self.signature = waivers.record_paper(
            self.scene.actor(),
            self.join_request.character.player,
            self.waiver,
            signed_on=START.date(),
        )
        self.feeds = {
            role: CalendarLink.objects.create(user=user).token
            for role, user in self.users.items()
            if user
        }
        self.backup = backups.folder() / f"{NOW:{backups._STAMP}}-by-hand.zip"
        for file in (self.backup, uploads.picture_path()):
            file.parent.mkdir(parents=True, exist_ok=True)
            file.touch()
        imps = ChartRow(
            id="", chart=Chart.MONSTERS, terrain=Terrain.FOREST, low=1, high=9, name="Imps"
        )
        self.scene.run(SaveChartRow(row=imps))
        self.plan = Plan.objects.create(id="a1", country_id=self.id("Cymru"), name="Go west")
        village = Build(country=self.id("Cymru"), asset="village", at="D2")
        plans.add_step(self.scene.actor("Cymru"), self.plan, 3, village, key="village")
        credentials.make_token(player, days=1)
        tabletop.demo.populate(player)
        self.sheet = Sheet.objects.get(game=Game.JOUST, name__contains="lists")

    def client(self, user, **options):
        client = Client(**options)
        if user:
            client.force_login(user, backend="django.contrib.auth.backends.ModelBackend")
        return client

    def play(self, secrets=None, *, lock=True):
        """Closes the first event and locks the second, with the secrets named or else them all."""
        self.scene.now = START
        with undone():  # So that each telling starts from the tables, and not from memory.
            self.scene.run(SaveRelic(name="Forgotten"))
        for number, (secret, step) in enumerate(self._story()):
            if step == "lock: {}" and not lock:
                break
            if secret is None or secrets is None or secret in secrets:
                with same_ids(number):
                    step() if callable(step) else self.scene.then(f"[{{{step}}}]")
        for notice in Notice.objects.all():  # One step can make both public and secret notices.
            about = f"{notice.at} {notice.country_id} {notice.text}"
            Notice.objects.filter(pk=notice.pk).update(uid=Random(about).randbytes(8).hex())
        return self

    def _story(self):
        """Each step, and the secret that it is part of."""
        scene, cymru, erin = self.scene, self.id("Cymru"), self.id("Erin")

        def by(name, kind, **fields):
            return lambda: scene.file(kind, name, **fields)

        def in_war(name, kind):
            return lambda: scene.file(kind, name, war=next(iter(scene.realm.wars)))

        def ruled(command):
            return lambda: scene.run(command)

        def close():
            lost = "C1: {escaped: [Cymru]}" if scene.realm.battles else ""
            scene.then(f"[event: {{attendance: false, results: {{{lost}}}}}]")

        def referee(at, user):
            return ruled(AssignReferee(at=at, referee=user.pk, name=user.username))

        ruling = {"country": cymru, "reason": "A slip of the pen"}
        purse = Reward(PrizeKind.STONES, 4321)
        return [
            ("contents", lambda: hide(scene, "B2", monsters="Basilisks", mine=3210)),
            ("balance", ruled(OverrideCoffers(stones=587_654, **ruling))),
            ("treasury", ruled(OverrideSeats(capitol="D1", treasury="D2", **ruling))),
            ("build", "build: {by: Cymru, asset: castle, at: E1}"),
            ("build", "queue_build: {by: Cymru, asset: village, at: E2}"),
            ("passage", "grant_passage: {by: Cymru, to: Erin}"),
            ("passage", "grant_passage: {by: Cymru, to: Erin, over: sea}"),
            ("passage", by("Fife", AskPassage, of=cymru)),
            ("certificate", "send_money: {by: Cymru, to: Erin, stones: 1234}"),
            ("failed search", lambda: hide(scene, "C1", monsters="Wyverns")),
            ("failed search", "search: {by: Cymru, at: C1}"),
            (None, "send_money: {by: Avalon, to: Borea, stones: 100}"),
            (None, ruled(SaveRelic(name="The Horn", holder="Wren", held_for=cymru))),
            (None, lambda: calendar.lock(scene)),
            (None, close),
            ("certificate", "send_money: {by: Cymru, to: Erin, stones: 2345}"),
            ("coin", by("Cymru", AskForCoin, stones=777)),
            ("coin", "withdraw_coin: {by: Cymru, stones: 888}"),
            ("prize", ruled(AwardPrize(country=cymru, reward=purse, reason="The tourney"))),
            ("upkeep", "refuse_upkeep: {by: Cymru, at: D2}"),
            ("offer", by("Gwent", OfferHex, to=cymru, at="F2", price=999)),
            ("move", "move_treasury: {by: Erin, to: G2}"),
            ("docket", lambda: hide(scene, "C2", monsters="Trolls", ruins=5432)),
            ("docket", "search: {by: Cymru, at: C2, leader: Wren}"),
            ("docket", "grant_passage: {by: Fife, to: Hallin}"),
            ("docket", "search: {by: Hallin, at: H2}"),
            (None, "declare_war: {by: Borea, at: L2}"),
            ("standing order", in_war("Dunmark", LeaveStandingOrder)),
            ("peace offer", in_war("Borea", OfferPeace)),
            (None, "queue_build: {by: Avalon, asset: tower, at: B1}"),
            (None, "lock: {}"),
            ("docket", referee("C2", self.other_referee)),
            ("docket", "muster: {at: C2, attackers: [3, 0], fighters: [Wren]}"),
            ("docket", ruled(ReportResult(at="C2", outcome=Outcome(winner=cymru)))),
            ("search", "search: {by: Fife, at: J2}"),
            ("search", "queue_search: {by: Cymru, at: C1}"),
            (None, "queue_search: {by: Avalon, at: C1}"),
            ("voyage", "sail: {by: Cymru, ship: D3, to: B3}"),
            ("ship sale", "give_ship: {by: Erin, to: Fife, at: G3}"),
            ("passage", by("Cymru", AskPassage, of=erin)),
            (None, referee("L2", self.users["referee"])),
            (None, "muster: {at: L2, attackers: [3, 1], defenders: [3, 0], fighters: [Wren]}"),
            (None, "send_money: {by: Avalon, to: Borea, stones: 200}"),
        ]

    @property
    def secrets(self):
        return list(dict.fromkeys(secret for secret, _ in self._story() if secret))
