"""The state as it stood at each lock and close.

A lock or a close stores the whole state. A correction replaces every later snapshot but changes
little in each, so it stores a patch on the whole snapshot of the same journal entry.
"""

import zlib
from collections import Counter
from dataclasses import dataclass, fields
from typing import Any

import msgspec

from club.models import JournalEntry
from realm.models import Snapshot
from realm.rules.frozen import differing
from realm.rules.records import CountryId
from realm.rules.state import TABLES, Realm, State
from realm.storage import map_versions

WHOLE, PATCH = 1, 2
"""The formats. Add one, and convert it in `read`, for any change but a field with a default."""
MOVED_IN = "realm.mark_moved_in"
"""The kind of the journal entry that ends moving in. The realm begins again with it."""


@dataclass
class _Patch:
    state: State
    """The parts that differ. Of a table, only the records that are new or changed."""
    parts: dict[str, list[int | str]]
    """The name of each of those parts. For a table, with the keys that it has lost."""


def of_change(
    before: Realm, after: Realm, entry: JournalEntry, whole: State | None = None
) -> Snapshot | None:
    """An unsaved snapshot, if the command began the realm, or locked or closed an event.

    If the entry already has a snapshot, pass its `read_whole`, and this is a patch on that.
    """
    if not before.seed or entry.kind == MOVED_IN:
        moment, turn = Snapshot.Moment.OPEN, after.clock.closed
    elif after.clock.closed > before.clock.closed:
        moment, turn = Snapshot.Moment.CLOSE, after.clock.closed
    elif after.clock.locked and not before.clock.locked:
        moment, turn = Snapshot.Moment.LOCK, after.clock.current
    else:
        return None
    content = _patch(whole, after) if whole else _parts(after)
    return Snapshot(
        entry=entry,
        moment=moment,
        turn=turn,
        format=PATCH if whole else WHOLE,
        data=zlib.compress(msgspec.json.encode(content), level=1),
        land=land_held(after),
    )


def land_held(realm: Realm) -> dict[CountryId, int]:
    return dict(Counter(holding.owner for holding in realm.holdings.values()))


def read(snapshot: Snapshot, whole: Realm | None = None) -> Realm:
    """The whole state, secrets included. Pass it through `selectors.sight` before showing it.

    Pass the snapshot's `read_whole` if you have it, so that it is not read twice.
    """
    if snapshot.format not in (WHOLE, PATCH):
        raise ValueError(f"Snapshot format {snapshot.format} needs a newer Harchaon.")
    whole = whole or read_whole(snapshot)
    if snapshot.format == WHOLE:
        return whole
    patch = msgspec.json.decode(zlib.decompress(snapshot.data), type=_Patch)
    parts = {}
    for name, lost in patch.parts.items():
        parts[name] = getattr(patch.state, name)
        if name in TABLES.values():
            parts[name] = getattr(whole, name) | parts[name]
            for key in lost:
                del parts[name][key]
    return Realm(**_parts(whole) | parts, maps=map_versions.VERSIONS)


def read_whole(snapshot: Snapshot) -> Realm:
    """The state in the last whole snapshot of the same entry, which may be this one."""
    if snapshot.format != WHOLE:
        earlier = Snapshot.objects.filter(entry=snapshot.entry_id, pk__lt=snapshot.pk)
        snapshot = earlier.filter(format=WHOLE).latest("pk")
    state = msgspec.json.decode(zlib.decompress(snapshot.data), type=State)
    return Realm(**vars(state), maps=map_versions.VERSIONS)


def _parts(state: State) -> dict[str, Any]:
    return {part.name: getattr(state, part.name) for part in fields(State)}


def _patch(whole: State, state: State) -> dict[str, Any]:
    """The JSON of a `_Patch`."""
    changed: dict[str, Any] = {}
    parts: dict[str, list[int | str]] = {}
    for name, new in _parts(state).items():
        old = getattr(whole, name)
        if name in TABLES.values():
            if keys := differing(old, new):
                changed[name] = {key: new[key] for key in keys if key in new}
                parts[name] = [key for key in keys if key not in new]
        elif old != new:
            changed[name], parts[name] = new, []
    return {"state": changed, "parts": parts}
