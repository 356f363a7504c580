"""The state as it stood at each lock and close."""

import zlib
from collections import Counter
from dataclasses import fields

import msgspec

from club.models import JournalEntry
from realm.models import Snapshot
from realm.rules.records import CountryId
from realm.rules.state import Realm, State
from realm.storage import map_versions

FORMAT = 1
"""Raise this, and convert in `read`, for any change but a new field that has a default."""
MOVED_IN = "realm.mark_moved_in"
"""The kind of the journal entry that ends moving in. The realm begins again with it."""


def of_change(before: Realm, after: Realm, entry: JournalEntry) -> Snapshot | None:
    """An unsaved snapshot, if the command began the realm, or locked or closed an event."""
    if not before.seed or entry.kind == MOVED_IN:
        moment, turn = Snapshot.Moment.OPEN, after.clock.closed
    elif after.clock.closed > before.clock.closed:
        moment, turn = Snapshot.Moment.CLOSE, after.clock.closed
    elif after.clock.locked and not before.clock.locked:
        moment, turn = Snapshot.Moment.LOCK, after.clock.current
    else:
        return None
    state = {field.name: getattr(after, field.name) for field in fields(State)}
    data = zlib.compress(msgspec.json.encode(state), level=1)
    land = land_held(after)
    return Snapshot(entry=entry, moment=moment, turn=turn, format=FORMAT, data=data, land=land)


def land_held(realm: Realm) -> dict[CountryId, int]:
    return dict(Counter(holding.owner for holding in realm.holdings.values()))


def read(snapshot: Snapshot) -> Realm:
    """The whole state, secrets included. Pass it through `selectors.sight` before showing it."""
    if snapshot.format != FORMAT:
        raise ValueError(f"Snapshot format {snapshot.format} needs a newer Harchaon.")
    state = msgspec.json.decode(zlib.decompress(snapshot.data), type=State)
    return Realm(**vars(state), maps=map_versions.VERSIONS)
