"""An officer's two steps at each land event: locking it early, and closing it."""

from collections.abc import Mapping
from datetime import datetime

from club.models import Club
from club.refusals import Refusal, not_allowed
from club.submissions import Terms
from club.viewer import Viewer
from realm import commands, facts, store
from realm.rules.command import Receipt
from realm.rules.grid import Hex
from realm.rules.records import Outcome, Turn
from realm.rules.state import Realm
from realm.rules.turn import CloseEvent, LockEvent
from realm.selectors import calendar


def lock(
    actor: Viewer,
    turn: Turn,
    *,
    key: str | None = None,
    now: datetime | None = None,
    shown: Terms | None = None,
) -> Receipt:
    if calendar.current_event() is None:
        raise _no_event()
    return commands.execute(LockEvent(turn=turn), actor, key=key, now=now, shown=shown)


def closing(realm: Realm, results: Mapping[Hex, Outcome] | None = None) -> CloseEvent:
    """The command that would close the current event, with the results reported so far."""
    event = calendar.current_event()
    if event is None:
        raise _no_event()
    reported = {at: battle.outcome for at, battle in realm.battles.items() if battle.outcome}
    return CloseEvent(
        turn=realm.clock.current,
        event=event.pk,
        day=Club.current().date_of(event.starts_at),
        results={**reported, **(results or {})},
        kinds={at: battle.kind for at, battle in realm.battles.items()},
        sides={at: battle.sides for at, battle in realm.battles.items()},
        attendance=facts.attendance(event),
    )


def close(
    actor: Viewer,
    turn: Turn,
    results: Mapping[Hex, Outcome] | None = None,
    *,
    now: datetime | None = None,
    shown: Terms | None = None,
) -> Receipt:
    """Closes an event. Asked again for the same one, it changes nothing."""
    if not actor.is_officer:
        raise not_allowed("Only the Marshall or a deputy can close an event.")
    with store.locked() as realm:
        if 0 < turn < realm.clock.current:
            return Receipt(f"Land event {turn} is closed.")
        if turn != realm.clock.current:
            raise Refusal("wrong_event", "That event must wait for the one before.", "T2")
        return commands.execute(closing(realm, results), actor, now=now, shown=shown)


def _no_event() -> Refusal:
    return Refusal("no_event", "The calendar has no land event to come. Add one first.", "T1")
