"""The current land event, as an officer may see it. Each part is loaded on first use."""

from dataclasses import dataclass, field
from datetime import date, datetime
from functools import cached_property

from django.utils import timezone

from club.models import Club, Country, Event
from club.refusals import Refusal
from club.submissions import Terms
from club.viewer import Viewer
from realm.models import Dispute
from realm.rules import lapse
from realm.rules.grid import Hex, in_order
from realm.rules.records import CoinRequest, CountryState, Outcome, Party, Proposal
from realm.rules.reference import Stones
from realm.rules.state import Realm
from realm.rules.turn import LockEvent
from realm.selectors import (
    battle_records,
    battles,
    calendar,
    facts,
    fighters,
    previews,
    rights,
    terms,
    under_way,
)
from realm.storage import store


@dataclass(frozen=True)
class DeskBattle:
    """A battle on the desk."""

    row: battles.DocketRow
    flags: list[str]
    confirmed_by: list[str]
    needs_second_officer: bool


@dataclass
class Desk:
    realm: Realm
    viewer: Viewer
    club: Club
    now: datetime = field(default_factory=timezone.now)

    @cached_property
    def event(self) -> Event | None:
        return calendar.events(self.realm).get(self.realm.clock.current)

    @property
    def begun(self) -> bool:
        return self.event is not None and self.event.starts_at <= self.now

    @property
    def today(self) -> date:
        return self.club.date_of(self.now)

    @cached_property
    def locks_at(self) -> datetime | None:
        if self.event is None or self.realm.clock.locked:
            return None
        return calendar.lock_time(self.realm, self.event.starts_at, self.club)

    @cached_property
    def declarations(self) -> list[tuple[CountryState, list[str], bool]]:
        """Each country, what it has under way, and whether the viewer sees all of that."""
        lines = under_way.desk_lines(self.realm)
        countries = sorted(self.realm.living(), key=lambda country: country.name.casefold())
        return [(c, lines.get(c.id, []), self.viewer.sees(c.id)) for c in countries]

    @cached_property
    def disputes(self) -> list[Dispute]:
        return battle_records.open_disputes(self.viewer)

    @cached_property
    def foundings(self) -> list[tuple[Country, Proposal]]:
        proposals = self.realm.proposals
        countries = Country.objects.filter(pk__in=proposals) if proposals else ()
        return [(country, proposals[country.pk]) for country in countries]

    @cached_property
    def coin_requests(self) -> list[tuple[str, CoinRequest]]:
        return [(self.realm.name(r.country), r) for r in self.realm.coin_requests.values()]

    @cached_property
    def turnout(self) -> fighters.Turnout:
        return fighters.turnout(self.event)

    @cached_property
    def short(self) -> list[str]:
        """F2: the countries that have too few members checked in."""
        return sorted(
            country.name
            for country in self.realm.living()
            if country.since <= self.realm.clock.current
            and len(self.turnout.members.get(country.id, ())) < self.realm.settings.lapse_members
        )

    @cached_property
    def referees(self) -> dict[int, str]:
        return battles.referees()

    @cached_property
    def flags(self) -> dict[Hex, list[str]]:
        return fighters.flags(self.realm, self.turnout)

    @cached_property
    def docket(self) -> list[DeskBattle]:
        return [self._desk_battle(row) for row in battles.on_docket(self.realm, self.viewer)]

    def _desk_battle(self, row: battles.DocketRow) -> DeskBattle:
        battle = row.battle
        confirmed_by_others = set(battle.confirmed_by) - {self.viewer.user_id}
        own = bool(
            battle.outcome and not confirmed_by_others and self.viewer.countries & set(battle.sides)
        )
        return DeskBattle(
            row=row,
            flags=self.flags.get(battle.at, []),
            confirmed_by=[self.referees.get(user, "an officer") for user in battle.confirmed_by],
            needs_second_officer=own and self._has_second_officer,
        )

    @cached_property
    def _has_second_officer(self) -> bool:
        return rights.needs_second_officer(self.viewer, tuple(self.viewer.countries))

    @cached_property
    def unfought(self) -> list[tuple[Party, str, list[str]]]:
        return [
            (party, self.realm.name(party.country), self.flags.get(party.target, []))
            for party in battles.unfought_searches(self.realm)
        ]

    @property
    def unreported(self) -> int:
        return sum(not line.row.result for line in self.docket)

    @cached_property
    def hidden_unreported(self) -> bool:
        """Whether a battle hidden from the viewer has no result. Closing would reveal that too."""
        if self.viewer.is_impartial or not self.realm.clock.locked:
            return False
        whole = store.load().battles
        return any(not b.outcome for at, b in whole.items() if at not in self.realm.battles)

    @property
    def has_all_results(self) -> bool:
        return not (self.unreported or self.hidden_unreported)

    @cached_property
    def lapsing(self) -> list[tuple[CountryState, lapse.ConfirmLapse | None]]:
        """The countries that have been warned, each with its lapse if that is now due."""
        settings = self.realm.settings
        return [
            (c, lapse.ConfirmLapse(country=c.id) if c.absences >= settings.lapse_events else None)
            for c in self.realm.living()
            if c.absences >= lapse.warned_from(settings)
        ]

    @property
    def lock_terms(self) -> Terms:
        return terms.of(LockEvent(turn=self.realm.clock.current), self.viewer, self.realm)

    @property
    def result_terms(self) -> Terms:
        return terms.of_results(self.realm)

    @property
    def step(self) -> str:
        if not self.realm.clock.locked:
            return "declarations"
        if self.event and not self.event.attendance_taken:
            return "check-in"
        return "close" if self.has_all_results else "docket"


@dataclass(frozen=True)
class ClosePreview:
    """What closing the event now would do."""

    terms: Terms
    refusal: Refusal | None = None
    assumed: list[Hex] = field(default_factory=list)
    """Battles with no result, taken as postponed."""
    news: list[tuple[str, list[str]]] = field(default_factory=list)
    """Who is told, and what."""
    coffers: list[tuple[str, Stones, Stones]] = field(default_factory=list)
    """A country, its change, and its balance after."""


def preview_close(realm: Realm, viewer: Viewer) -> ClosePreview:
    missing = {at: Outcome(postponed=True) for at, b in realm.battles.items() if not b.outcome}
    try:
        after = previews.preview(facts.close_command(realm, missing), viewer, realm).realm
    except Refusal as refusal:
        return ClosePreview(terms.of_results(realm), refusal=refusal)
    return ClosePreview(
        terms.of_close(realm, after, viewer),
        assumed=in_order(missing),
        news=[
            ("Everyone" if country is None else realm.name(country), texts)
            for country, texts in terms.news_of(after, viewer).items()
            if texts
        ],
        coffers=[
            (country.name, change, country.coffers)
            for country in after.living()
            if viewer.sees(country.id)
            and (change := country.coffers - realm.countries[country.id].coffers)
        ],
    )
