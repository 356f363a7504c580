"""A battle as it stands, or as it stood when its event was closed. It holds every secret."""

from contextlib import suppress
from dataclasses import dataclass

from club.models import JournalEntry
from club.refusals import Refusal
from realm import history, snapshots, store
from realm.models import Snapshot
from realm.rules import docket
from realm.rules.command import Command, from_json
from realm.rules.grid import Hex
from realm.rules.records import Turn
from realm.rules.relics import WieldRelic
from realm.rules.state import Realm
from realm.rules.turn import CloseEvent


@dataclass(frozen=True)
class Fought:
    realm: Realm
    close: str = ""
    """The journal entry that closed its event, if one has."""


def battle_of(turn: Turn, at: Hex) -> Fought:
    present = store.load()
    if turn == present.clock.current:
        return Fought(present)
    lock = Snapshot.objects.standing().filter(moment=Snapshot.Moment.LOCK, turn=turn).first()
    if lock is None or turn > present.clock.current:
        raise docket.no_such_battle(at)
    close = history.close_of(turn)
    realm = snapshots.read(lock).draft(relics=dict(present.relics))
    # The lock's snapshot is older than the battle's referee, relics and result.
    since = [history.PREFIX + kind.kind for kind in (docket.AssignReferee, WieldRelic)]
    for entry in history.entries().filter(kind__in=since, turn=turn, payload__at=at):
        with suppress(Refusal):
            _command(entry).apply(realm)
    closing = _command(close)
    results = closing.results if isinstance(closing, CloseEvent) else {}
    if outcome := history.amendments().results.get(close.uid, {}).get(at) or results.get(at):
        battle = docket.battle_at(realm, at)
        realm.change(battle, outcome=docket.judged(battle, outcome))
    return Fought(realm, close.uid)


def _command(entry: JournalEntry) -> Command:
    return from_json(entry.kind.removeprefix(history.PREFIX), entry.payload)
