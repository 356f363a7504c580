"""Undoing a lock that has nothing in it (T2)."""

from dataclasses import replace

from club.refusals import Refusal
from realm.rules.command import Command, Receipt
from realm.rules.records import Turn
from realm.rules.state import Realm


def lock_is_empty(realm: Realm) -> bool:
    """Whether the event is locked, the lock changed nothing, and nothing is under way."""
    under_way = (realm.battles, realm.parties, realm.voyages, realm.moves, realm.live_wars())
    return realm.clock.locked and not realm.clock.lock_changed_something and not any(under_way)


class UnlockEvent(Command, kind="unlock_event"):
    """Opens a locked event for declarations again, if its lock has nothing in it."""

    turn: Turn

    def apply(self, realm: Realm) -> Receipt:
        if self.turn != realm.clock.current or not realm.clock.locked:
            raise Refusal("not_locked", "That event is not locked.", "T2")
        if not lock_is_empty(realm):
            message = (
                "A lock can be undone only if it moved and changed nothing, and while no war, "
                "party, voyage or move is under way."
            )
            raise Refusal("lock_in_use", message, "T2")
        realm.clock = replace(realm.clock, locked=False)
        text = f"Declarations for {realm.when(self.turn)} are open again."
        for country in realm.living():
            realm.tell(country.id, "event", text)
        return Receipt(text)
