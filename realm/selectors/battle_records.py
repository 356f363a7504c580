"""The records of battles, as each viewer may see them, and what the viewer may do there."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256

import msgspec
from django.db.models import Q, QuerySet

from club.models import Club, Event, Player, User
from club.prepared import prepared
from club.refusals import not_found
from club.submissions import Terms
from club.viewer import Viewer
from realm.models import BattleRecord, BattleReport, Dispute, LandEvent
from realm.rules import docket
from realm.rules.grid import Hex
from realm.rules.records import Battle, CountryId, Muster, Turn
from realm.rules.state import Realm
from realm.selectors import rights, sight

Status = BattleRecord.Status


def record_id(turn: Turn, battle: Battle) -> str:
    """A correction can put another battle in the same hex, which must not get this one's reports.

    The id is not a serial number, since the gaps would count other countries' searches.
    """
    pairing = sha256(f"{battle.kind} {list(battle.sides)}".encode()).hexdigest()[:8]
    return f"{turn}-{battle.at}-{pairing}"


def unsaved(realm: Realm, battle: Battle, *, closed: bool) -> BattleRecord:
    """The record of a battle of the realm's current event."""
    outcome, turn = battle.outcome, realm.clock.current
    result = docket.describe(realm, outcome, battle) if outcome else ""
    at_close = Status.FOUGHT if outcome and not outcome.postponed else Status.POSTPONED
    relics = (realm.relics.get(wielded.relic) for wielded in battle.relics)
    return BattleRecord(
        id=record_id(turn, battle),
        turn=turn,
        at=battle.at,
        war=battle.war or "",
        public=docket.in_the_open(battle),
        status=at_close if closed else Status.OPEN,
        data=msgspec.json.decode(msgspec.json.encode(battle)),
        side_names=[realm.name(side) for side in battle.sides],
        relic_names=[
            relic.name if relic else "A relic that has since been removed" for relic in relics
        ],
        result=result[:1].upper() + result[1:],
        winner_id=outcome.winner if outcome else None,
    )


def is_involved(viewer: Viewer, record: BattleRecord) -> bool:
    """Whether the viewer runs the battle, or may know the secrets of one of its sides."""
    return sight.runs_battle(viewer, record.battle) or any(map(viewer.sees, record.battle.sides))


def visible(viewer: Viewer, club: Club, records: Iterable[BattleRecord]) -> list[BattleRecord]:
    sees_map = viewer.sees_map(club)
    return [r for r in records if (r.public and sees_map) or is_involved(viewer, r)]


def find(viewer: Viewer, club: Club, pk: str) -> BattleRecord:
    for record in visible(viewer, club, BattleRecord.objects.filter(pk=pk)):
        return record
    raise not_found("battle")


def past(viewer: Viewer, club: Club, **where: object) -> list[BattleRecord]:
    """The battles that have left the docket, oldest first, such as those of one `turn` or `war`."""
    return visible(viewer, club, BattleRecord.objects.filter(**where).exclude(status=Status.OPEN))


def of_event(viewer: Viewer, club: Club, event: Event) -> list[BattleRecord]:
    turns = LandEvent.objects.filter(event=event).values("turn")
    return past(viewer, club, turn__in=turns) if event.closed else []


def last_at(viewer: Viewer, club: Club, at: Hex) -> BattleRecord | None:
    """The hex's latest battle that the viewer may see, unless that one is still on the docket."""
    known = visible(viewer, club, BattleRecord.objects.filter(at=at))
    last = max(known, key=lambda r: (r.turn, r.status != Status.DROPPED), default=None)
    return last if last and last.status != Status.OPEN else None


def public_battles(viewer: Viewer, club: Club) -> QuerySet[BattleRecord]:
    """Battles of war and at sea that were fought and still count, newest first."""
    fought = BattleRecord.objects.filter(public=True, status=Status.FOUGHT).order_by("-turn", "id")
    return fought if viewer.sees_map(club) else fought.none()


def fought_by(viewer: Viewer, club: Club, player: Player) -> QuerySet[BattleRecord]:
    """The public battles whose muster names the player, or a record since merged into theirs."""
    named = Q(fighters=player) | Q(fighters__merged_into=player)
    return public_battles(viewer, club).filter(pk__in=BattleRecord.objects.filter(named))


def of_country(viewer: Viewer, club: Club, country: CountryId) -> QuerySet[BattleRecord]:
    return public_battles(viewer, club).filter(countries=country)


def open_disputes(viewer: Viewer) -> list[Dispute]:
    """Those that wait on this officer's desk."""
    return [each for each in _undecided() if sight.runs_battle(viewer, each.record.battle)]


@prepared
def _undecided() -> QuerySet[Dispute]:
    return Dispute.objects.filter(decided_at=None).select_related("record")


@dataclass(frozen=True)
class RecordedSide:
    country: CountryId
    name: str
    muster: Muster | None
    report: BattleReport | None
    may_report: bool

    @property
    def members(self) -> list[str]:
        return self._named(own=True)

    @property
    def allies(self) -> list[str]:
        return self._named(own=False)

    def _named(self, *, own: bool) -> list[str]:
        fighters = self.muster.fighters if self.muster else ()
        return [person.name for person in fighters if (person.country == self.country) == own]


@dataclass(frozen=True)
class RecordedRelic:
    name: str
    wielder: str
    side: str
    claimed: bool


@dataclass
class BattleAccount:
    """A record that the viewer may see, with all that its page and its endpoint show."""

    record: BattleRecord
    viewer: Viewer

    @cached_property
    def reports(self) -> dict[CountryId | None, BattleReport]:
        written = self.record.reports.select_related("author__player")
        return {each.country_id: each for each in written}

    @property
    def notes(self) -> BattleReport | None:
        return self.reports.get(None)

    @cached_property
    def referee(self) -> str:
        accounts = User.objects.filter(pk=self.record.battle.referee or 0).select_related("player")
        return next((account.known_as for account in accounts), "")

    @property
    def sides(self) -> list[RecordedSide]:
        musters = {muster.country: muster for muster in self.record.battle.musters}
        return [
            RecordedSide(pk, name, musters.get(pk), self.reports.get(pk), self.may_write(pk))
            for pk, name in self.record.names.items()
        ]

    @property
    def bouts(self) -> list[str]:
        """The winner of each."""
        outcome = self.record.battle.outcome
        return [self.record.names[winner] for winner in outcome.bouts] if outcome else []

    @property
    def relics(self) -> list[RecordedRelic]:
        record, battle = self.record, self.record.battle
        claimed = battle.outcome.relics_claimed if battle.outcome else ()
        return [
            RecordedRelic(name, each.wielder, record.names[each.country], each.relic in claimed)
            for each, name in zip(battle.relics, record.relic_names, strict=True)
        ]

    @cached_property
    def disputes(self) -> list[Dispute]:
        """Until it is decided, a dispute is shown only to the sides, referee and officers."""
        raised = self.record.disputes.select_related("decided_by__player")
        involved = is_involved(self.viewer, self.record)
        return [dispute for dispute in raised if involved or dispute.decided_at]

    @property
    def undecided(self) -> list[Dispute]:
        return [dispute for dispute in self.disputes if not dispute.decided_at]

    @property
    def terms(self) -> Terms:
        """What a liaison contests, and what an officer decides."""
        return {"The result": self.record.result}

    @property
    def decision_terms(self) -> Terms:
        reasons = {f"The dispute of {each.side}": each.reason for each in self.undecided}
        return {**self.terms, **reasons}

    def may_write(self, country: CountryId | None) -> bool:
        """A side's report or, with no country, the referee's notes."""
        battle = self.record.battle
        if country is not None:
            return country in battle.sides and self.viewer.sees(country)
        is_referee = battle.referee == self.viewer.user_id
        return sight.runs_battle(self.viewer, battle) and (is_referee or not self.stands_aside)

    @property
    def may_write_notes(self) -> bool:
        return self.may_write(None)

    @property
    def is_liaison(self) -> bool:
        return self.viewer.liaison_for in self.record.battle.sides

    @property
    def has_result(self) -> bool:
        return bool(self.record.result) and self.record.status != Status.DROPPED

    @property
    def may_contest(self) -> bool:
        waiting = {dispute.country_id for dispute in self.undecided}
        return self.is_liaison and self.has_result and self.viewer.liaison_for not in waiting

    @property
    def is_officer(self) -> bool:
        return self.viewer.is_officer and sight.runs_battle(self.viewer, self.record.battle)

    @cached_property
    def stands_aside(self) -> bool:
        return rights.must_stand_aside(self.viewer, set(self.record.battle.sides))
