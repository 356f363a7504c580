"""Keeping each battle's record in step with the docket, the close and later corrections."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import replace

from club.models import JournalEntry, Player
from club.refusals import Refusal
from realm.models import BattleRecord
from realm.rules import docket
from realm.rules.catalogue import RaiseEdition
from realm.rules.command import Command
from realm.rules.records import Battle, Turn
from realm.rules.state import Realm
from realm.rules.turn import CloseEvent
from realm.selectors import corrections, past_events
from realm.selectors.battle_records import unsaved
from realm.selectors.replay import history
from realm.selectors.replay.rewriting import Rewriting
from realm.services import disputes

logger = logging.getLogger(__name__)
Status = BattleRecord.Status
_COLUMNS = [field.name for field in BattleRecord._meta.fields if not field.primary_key]


def follow(command: Command, before: Realm, after: Realm) -> None:
    """After any command but a correction."""
    if isinstance(command, RaiseEdition):
        record_from_journal(after)
    elif isinstance(command, CloseEvent):
        _save(before, _as_entered(before, command), closed=True)
    elif docket.battles(before) != docket.battles(after):
        _save(after, docket.battles(after), closed=False)


def follow_correction(work: Rewriting, correction: JournalEntry) -> None:
    """Rewrites the battles that differ, and settles the disputes of those whose result changed."""
    past, now = work.past, work.rewrite.result
    stored = BattleRecord.objects.in_bulk([*past.battles_gone, *(r.pk for r in past.battles)])
    changed = _replace(stored, past.battles, correction)
    changed += _save(now, docket.battles(now), closed=False, correction=correction)
    disputes.settle_by_correction(changed, correction)


def record_from_journal(present: Realm) -> None:
    """Writes the records of a realm whose battles were fought before the site kept any."""
    closes = history.entries().filter(kind=history.PREFIX + CloseEvent.kind)
    for entry in closes.exclude(turn__in=BattleRecord.objects.values("turn")):
        try:
            step = history.as_it_stands(entry)
        except Refusal as refusal:  # A journal that does not replay must not stop an upgrade.
            logger.warning("Land event %s has no battle records: %s", entry.turn, refusal.message)
            continue
        if isinstance(close := step.entry.command, CloseEvent):
            _save(step.before, _as_entered(step.before, close), closed=True)
            correction = _last_correction(entry, step.turn)
            _save(step.before, step.fought.values(), closed=True, correction=correction)
    _save(present, docket.battles(present), closed=False)


def _last_correction(close: JournalEntry, turn: Turn) -> JournalEntry | None:
    of_results = history.corrections().filter(payload__entry=close.uid)
    return of_results.last() or past_events.corrections_of(turn).last()


def _as_entered(realm: Realm, close: CloseEvent) -> list[Battle]:
    return [
        replace(battle, outcome=corrections.judged(realm, battle, close.results.get(battle.at)))
        for battle in docket.battles(realm)
    ]


def _save(
    realm: Realm, battles: Iterable[Battle], *, closed: bool, correction: JournalEntry | None = None
) -> list[BattleRecord]:
    """Makes these the battles of the realm's current event. Returns those whose result changed."""
    stored = BattleRecord.objects.filter(turn=realm.clock.current).in_bulk()
    fresh = [unsaved(realm, battle, closed=closed) for battle in battles]
    return _replace(stored, fresh, correction)


def _replace(
    stored: dict[str, BattleRecord], fresh: list[BattleRecord], correction: JournalEntry | None
) -> list[BattleRecord]:
    records, changed = [], []
    for record in fresh:
        battle = record.battle
        old = stored.pop(record.pk, None)
        if old:
            record.corrected_by_id, record.first_result = old.corrected_by_id, old.first_result
        if not old or old.status == Status.DROPPED or old.battle.outcome != battle.outcome:
            changed.append(record)
            if correction and record.status != Status.OPEN:
                record.corrected_by = correction
                record.first_result = (old.first_result or old.result) if old else ""
        if not old or (old.status, old.battle) != (record.status, battle):
            records.append(record)
    BattleRecord.objects.bulk_create(
        records, update_conflicts=True, unique_fields=["id"], update_fields=_COLUMNS
    )
    _link(records)
    gone = [record for record in stored.values() if record.status != Status.DROPPED]
    return changed + _drop(gone, correction)


def _link(records: Sequence[BattleRecord]) -> None:
    """Fills the tables that find a country's battles and a player's."""
    sides, fighters = BattleRecord.countries.through, BattleRecord.fighters.through
    named = {
        (record.pk, person.player)
        for record in records
        for muster in record.battle.musters
        for person in muster.fighters
    }
    players = Player.objects.only("pk").in_bulk({player for _, player in named})
    sides.objects.bulk_create(
        (sides(battlerecord=r, country_id=side) for r in records for side in r.battle.sides),
        ignore_conflicts=True,
    )
    fighters.objects.filter(battlerecord__in=records).delete()
    fighters.objects.bulk_create(
        fighters(battlerecord_id=record, player_id=player)
        for record, player in sorted(named)
        if player in players
    )


def _drop(gone: list[BattleRecord], correction: JournalEntry | None) -> list[BattleRecord]:
    """A battle that left the docket keeps its page only if it was closed or written about."""
    rows = BattleRecord.objects.filter(pk__in=[record.pk for record in gone])
    rows.filter(status=Status.OPEN, reports=None, disputes=None).delete()
    rows.update(status=Status.DROPPED, corrected_by=correction, winner=None)
    return list(rows)
