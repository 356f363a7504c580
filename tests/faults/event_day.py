"""A club's event day under `serve`: the crowd plays on while the Marshall does slow things."""

import math
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import timedelta
from random import Random
from secrets import token_hex
from threading import Event as Signal

from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.urls import reverse
from django.utils import timezone

from club.models import Character, CheckIn, Event, User
from club.services import arrivals
from harchaon.archive import backups
from harchaon.demo.benchmark.realms import Campaign
from magic.models import Entry, Spell
from realm.models import LedgerEntry, Sweep
from realm.rules.docket import ReportResult
from realm.selectors import corrections
from realm.services import schedule
from tests.databases import unsound
from tests.faults.phones import Phone
from tests.processes import serve, site_environment, wait_for

PHONES, LIAISONS, SIGN_INS = 60, 12, 40
PASSWORD = "a phrase for the park"
QUIET_SECONDS, SHORTEST_WATCH, SIGN_IN_SECONDS = 20, 5, 3
MOST_SLOWDOWN = 3


class EventDay:
    """Plays on the benchmark's realm that is in the present database."""

    def __init__(self, seed):
        self.dice, self.over = Random(seed), Signal()
        self.campaign = campaign = Campaign.opened()
        self.turn = campaign.realm.clock.current
        self.event = campaign.events[self.turn - 1]
        self.crowd, self.casts, self.admitted, self.certificates = [], [], [], []
        self._declare_and_fight()
        self.casters = self._give_out_accounts()
        self.steps = {
            "printing": self._print,
            "sign-ins": self._sign_in,
            "the close": self._close,
            "a correction": self._correct,
        }

    @contextmanager
    def running(self):
        """The site and its crowd. Afterwards, all that was acknowledged must have been kept."""
        env = site_environment(settings.DATA_DIR, REDIS_URL="")
        with serve(log=settings.DATA_DIR / "serve.log", env=env) as server:
            self.port = int(server.says(r"running at \S+:(\d+)/")[1])
            self.marshall = self._opened_by(self.campaign.marshall.user)
            with ThreadPoolExecutor(PHONES + LIAISONS + 1) as pool:
                try:
                    self.people = [pool.submit(*person) for person in self._people()]
                    self._wait_for_each_phone(lambda phone: len(phone.calls) > 2)
                    yield
                finally:
                    self.over.set()
                for person in self.people:
                    person.result()
        assert "Traceback" not in server.output(), server.output()
        self._require_all_kept()

    def quiet(self):
        self.quiet_time, seen = self._watch(lambda: time.sleep(QUIET_SECONDS))
        return seen

    def busy(self, step):
        busy_time, seen = self._watch(self.steps[step])
        seen = f"{busy_time / self.quiet_time:.1f}× quiet. {seen}"
        assert busy_time <= MOST_SLOWDOWN * self.quiet_time, seen
        return seen

    def _watch(self, step):
        """The crowd's 95th percentile from the step's start until its backup has been packed."""
        began = time.monotonic()
        step()
        took = time.monotonic() - began
        wait_for(lambda: all(backup.path.exists() for backup in backups.kept()))
        time.sleep(max(0, began + SHORTEST_WATCH - time.monotonic()))
        ended = time.monotonic()
        # So that a request which is stalled now is counted too.
        self._wait_for_each_phone(lambda phone: phone.calls[-1].began > ended)
        calls = [call for phone in self.crowd for call in phone.calls]
        times = sorted(1000 * call.seconds for call in calls if began <= call.began < ended)
        most = times[math.ceil(0.95 * len(times)) - 1]
        return most, (
            f"95% of {len(times)} requests within {most:.0f} ms, slowest {times[-1]:.0f} ms. "
            f"It took {took:.1f} s"
        )

    def _wait_for_each_phone(self, condition):
        def is_true():
            for person in self.people:
                if person.done():
                    person.result()  # Raises what stopped them.
            return all(map(condition, self.crowd))

        wait_for(is_true)

    # Before the day

    def _declare_and_fight(self):
        campaign = self.campaign
        for country in campaign.liaisons:
            campaign.grow(country)
            campaign.build(country, "village")
        began = timezone.now() - timedelta(minutes=5)
        Event.objects.filter(pk=self.event.pk).update(starts_at=began)
        self.event.refresh_from_db()
        schedule.sweep()
        Sweep.objects.update(next_check_at=began + timedelta(days=1))  # Not the weekly check's day.
        for at, outcome in campaign.results().items():
            campaign.run(ReportResult(at=at, outcome=outcome))

    def _give_out_accounts(self):
        casters = Character.objects.filter(character_class__casts=True, player__user=None)
        casters, hashed = list(casters.select_related("player")[:PHONES]), make_password(PASSWORD)
        for caster in casters:
            caster.player.user = User.objects.create(username=f"phone{caster.pk}", password=hashed)
            caster.player.save()
        return casters

    # The crowd

    def _opened_by(self, user):
        phone = Phone(self.port, user)
        phone.get(reverse("home"))
        return phone

    def _people(self):
        """Each person's work and its arguments. Only this thread reads the database."""
        countries = list(self.campaign.liaisons)[:LIAISONS]
        waiting = list(Character.objects.exclude(pk__in=[caster.pk for caster in self.casters]))
        people = [(self._keep_the_gate, self.campaign.marshall.user, waiting)]
        for caster in self.casters:
            spell = Spell.objects.filter(character_class=caster.character_class).earliest("cost")
            people.append((self._play, caster.player.user, caster.pk, spell.pk))
        for country, other in zip(countries, countries[1:] + countries[:1], strict=True):
            people.append((self._lead, self.campaign.liaisons[country].user, country, other))
        self.crowd = [self._opened_by(user) for _, user, *_ in people]
        for phone, (work, _, *arguments) in zip(self.crowd, people, strict=True):
            yield work, phone, Random(self.dice.random()), *arguments

    def _play(self, phone, dice, caster, spell):
        self.over.wait(dice.uniform(0, 8))
        phone.post(arrivals.gate_path(self.event), {"character": caster, "once": token_hex(8)})
        pages = [reverse(name) for name in ("home", "player_page", "club:calendar", "club:inbox")]
        while not self.over.wait(dice.uniform(2, 8)):
            if dice.random() < 0.6:
                phone.get(dice.choice([*pages, reverse("magic:tally", args=[caster])]))
            elif phone.tap("tally", caster, tap="cast", spell=spell):  # Until the points run out.
                self.casts.append(caster)

    def _keep_the_gate(self, phone, dice, waiting):
        day = self.campaign.club.date_of(self.event.starts_at)
        while not self.over.wait(2):
            if waiting:
                arrival = waiting.pop().pk
                assert phone.tap("gate", self.event.pk, do="check_in", character=arrival, closed=1)
                self.admitted.append(arrival)
            phone.get(f"{reverse('club:checked_in', args=[self.event.pk])}?day={day}")

    def _lead(self, phone, dice, country, other):
        while not self.over.wait(dice.uniform(2, 8)):
            receipt = phone.command("send_money", country=country, to=other, stones=1)
            self.certificates.append(receipt["id"])
            phone.get(reverse(dice.choice(["home", "realm:map"])))

    # What they must not have to wait for

    def _print(self):
        self.marshall.get(reverse("printed_cards"))
        self.marshall.get(reverse("realm:poster", args=["pdf"]))
        self.marshall.get(reverse("export_attendance", args=["xlsx"]))

    def _sign_in(self):
        def sign_in(username, delay):
            time.sleep(delay)
            phone = Phone(self.port)
            phone.get(reverse("club:sign_in"))
            phone.post(reverse("club:sign_in"), {"username": username, "password": PASSWORD})

        names = [caster.player.user.username for caster in self.casters[:SIGN_INS]]
        with ThreadPoolExecutor(SIGN_INS) as pool:
            list(pool.map(sign_in, names, [self.dice.uniform(0, SIGN_IN_SECONDS) for _ in names]))

    def _close(self):
        self.marshall.command("close_event", turn=self.turn)

    def _correct(self):
        """Strikes the club's first build, so that every event is played again."""
        first = corrections.declarations(self.campaign.marshall).filter(kind="realm.build")[0]
        for route in ("correct/preview", "correct"):
            self.marshall.command(route, entry=first.uid, strike=True, reason="Never agreed")

    def _require_all_kept(self):
        came = CheckIn.objects.filter(event=self.event).values_list("character", flat=True)
        assert sorted(came) == sorted(self.admitted), "The check-ins differ from their answers."
        cast = Entry.objects.values_list("character", flat=True)
        assert sorted(cast) == sorted(self.casts), "The spell ledger differs from its answers."
        sent = LedgerEntry.objects.exclude(certificate="").values_list("certificate", flat=True)
        assert sorted(sent) == sorted(self.certificates), "Receipts and ledger differ."
        assert not (faults := unsound()), faults

    def tally(self):
        requests = sum(len(phone.calls) for phone in self.crowd)
        return (
            f"{requests:,} requests with no error. {len(self.admitted)} check-ins, "
            f"{len(self.casts)} spells and {len(self.certificates)} transfers kept"
        )
