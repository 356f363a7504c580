"""An officer's two steps at each land event: locking it early, and closing it."""

from collections.abc import Mapping
from datetime import datetime

from club import backups
from club.changes import require_officer
from club.refusals import Refusal
from club.submissions import Terms
from club.viewer import Viewer
from realm.rules.command import Receipt
from realm.rules.grid import Hex
from realm.rules.records import Outcome, Turn
from realm.rules.state import Realm
from realm.rules.turn import LockEvent
from realm.selectors import calendar
from realm.selectors.facts import close_command, no_event
from realm.services import commands
from realm.storage import store


def lock(
    actor: Viewer,
    turn: Turn,
    *,
    key: str | None = None,
    now: datetime | None = None,
    shown: Terms | None = None,
) -> Receipt:
    if calendar.current_event() is None:
        raise no_event()
    return commands.execute(LockEvent(turn=turn), actor, key=key, now=now, shown=shown)


def close(
    actor: Viewer,
    turn: Turn,
    results: Mapping[Hex, Outcome] | None = None,
    *,
    now: datetime | None = None,
    shown: Terms | None = None,
) -> Receipt:
    """Closes an event. Asked again for the same one, it changes nothing."""
    require_officer(actor, "close an event")
    if _is_open(store.load(), turn):  # Asked twice, so that a repeat copies nothing.
        with backups.copying_ahead(), store.locked() as realm:
            if _is_open(realm, turn):
                return commands.execute(close_command(realm, results), actor, now=now, shown=shown)
    return Receipt(f"Campaign event {turn} is closed.")


def _is_open(realm: Realm, turn: Turn) -> bool:
    """False for an event that has been closed. One that is still to come is refused."""
    if not 0 < turn <= realm.clock.current:
        message = "That event must wait until the one before it is closed."
        raise Refusal("wrong_event", message, "T2")
    return turn == realm.clock.current
