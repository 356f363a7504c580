"""A country's or a player's public battles, each as their own side saw it."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime

from django.db.models import OuterRef, QuerySet, Subquery

from club.models import Club, Player
from club.viewer import Viewer
from realm.models import BattleRecord, LandEvent
from realm.rules.records import CountryId
from realm.selectors import battle_records

LATEST = 6


@dataclass(frozen=True)
class FoughtBattle:
    record: BattleRecord
    side: CountryId

    @property
    def verdict(self) -> str:
        """When both ships sink, a battle is drawn."""
        if self.record.winner_id is None:
            return "drawn"
        return "won" if self.record.winner_id == self.side else "lost"

    @property
    def fought_for(self) -> str:
        return self.record.names[self.side]

    @property
    def against(self) -> list[str]:
        return [name for side, name in self.record.names.items() if side != self.side]

    @property
    def held_at(self) -> datetime | None:
        return vars(self.record).get("held_at")


@dataclass(frozen=True)
class BattleRoll:
    battles: list[FoughtBattle]
    """Newest first."""

    @property
    def won(self) -> int:
        return sum(battle.verdict == "won" for battle in self.battles)

    @property
    def lost(self) -> int:
        return sum(battle.verdict == "lost" for battle in self.battles)

    @property
    def latest(self) -> list[FoughtBattle]:
        return self.battles[:LATEST]

    @property
    def earlier(self) -> list[FoughtBattle]:
        return self.battles[LATEST:]


def of_country(viewer: Viewer, club: Club, country: CountryId) -> BattleRoll:
    records = _dated(battle_records.of_country(viewer, club, country))
    return BattleRoll([FoughtBattle(record, country) for record in records])


def of_player(viewer: Viewer, club: Club, player: Player) -> BattleRoll:
    """A muster may name a record that has since been merged into the player's."""
    records = _dated(battle_records.fought_by(viewer, club, player))
    known_as = {player.pk}
    if any(_side_of(known_as, record) is None for record in records):
        known_as.update(player.merged_records.values_list("pk", flat=True))
    sides = ((record, _side_of(known_as, record)) for record in records)
    return BattleRoll([FoughtBattle(record, side) for record, side in sides if side is not None])


def _dated(records: QuerySet[BattleRecord]) -> list[BattleRecord]:
    starts = LandEvent.objects.filter(turn=OuterRef("turn")).values("event__starts_at")
    return list(records.annotate(held_at=Subquery(starts)))


def _side_of(players: Collection[int], record: BattleRecord) -> CountryId | None:
    for muster in record.battle.musters:
        if any(person.player in players for person in muster.fighters):
            return muster.country
    return None
