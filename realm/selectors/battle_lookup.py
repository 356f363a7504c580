"""Finds a battle of the current event or a past one. The result includes every secret."""

from contextlib import suppress
from dataclasses import dataclass

from club.models import JournalEntry
from club.refusals import Refusal
from realm.models import Snapshot
from realm.rules import docket
from realm.rules.corrections import can_be_struck, replay
from realm.rules.grid import Hex
from realm.rules.records import Turn
from realm.rules.relics import WieldRelic
from realm.rules.state import Realm
from realm.rules.turn import CloseEvent
from realm.selectors.replay import history
from realm.storage import snapshots, store


@dataclass(frozen=True)
class BattleState:
    realm: Realm
    close: str = ""
    """The journal entry that closed its event, if one has."""
    called_off: bool = False
    """The realm is then as it was while the battle was still on the docket."""
    called_off_by: str = ""
    """The journal entry to strike out to bring the battle back, if striking one would."""


def battle_state_at(turn: Turn, at: Hex) -> BattleState:
    present = store.load()
    is_open = turn == present.clock.current
    if is_open and (at in present.battles or not present.clock.locked):
        return BattleState(present)
    lock = Snapshot.objects.current().filter(moment=Snapshot.Moment.LOCK, turn=turn).last()
    if lock is None or turn > present.clock.current:
        raise docket.no_such_battle(at)
    if is_open:
        return _find_called_off(lock, at, None) or BattleState(present)
    close, realm = history.close_of(turn), _realm_at_lock(lock, at)
    closing = history.command_of(close)
    results = closing.results if isinstance(closing, CloseEvent) else {}
    outcome = history.revisions().results.get(close.uid, {}).get(at) or results.get(at)
    if outcome and (battle := realm.battles.get(at)):
        realm.change(battle, outcome=docket.judged(realm, battle, outcome))
        return BattleState(realm, close.uid)
    return _find_called_off(lock, at, close) or BattleState(realm, close.uid)


def _realm_at_lock(lock: Snapshot, at: Hex) -> Realm:
    realm = snapshots.read(lock).draft(relics=dict(store.load().relics))
    # The lock's snapshot is older than the battle's referee, relics and result.
    since = [history.PREFIX + kind.kind for kind in (docket.AssignReferee, WieldRelic)]
    for entry in history.entries().filter(kind__in=since, turn=lock.turn, payload__at=at):
        with suppress(Refusal):
            history.command_of(entry).apply(realm)
    return realm


def _find_called_off(lock: Snapshot, at: Hex, close: JournalEntry | None) -> BattleState | None:
    """Looks for the command that took the battle off the docket, and then for a correction."""
    closed_by = close.uid if close else ""
    last = close or history.entries().filter(pk__gt=lock.entry_id).last()
    steps = []
    if last:
        past = history.leading_to(last.uid, Realm(), until=last.pk)
        steps = list(replay.run(past, past.revisions))
    for step in reversed(steps):
        if at in step.before.battles:
            if not step.after or step.fought or at in step.after.battles:
                return None
            strikable = can_be_struck(type(step.entry.command))
            return BattleState(
                step.before, closed_by, True, step.entry.stamp.id if strikable else ""
            )
    locks = Snapshot.objects.filter(moment=Snapshot.Moment.LOCK, turn=lock.turn)
    for replaced in locks.exclude(replaced_by=None).order_by("-pk"):
        if at in (realm := _realm_at_lock(replaced, at)).battles:
            return BattleState(realm, closed_by, called_off=True)
    return None
