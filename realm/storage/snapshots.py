"""The state as it stood at each lock and close.

A lock or a close stores the whole state. A correction replaces every later snapshot but changes
little in each, so it stores a patch on the whole snapshot of the same journal entry.
"""

import zlib
from collections import Counter, defaultdict
from dataclasses import dataclass
from typing import Any, get_args, get_type_hints

import msgspec

from club.models import JournalEntry
from realm.models import Snapshot, SnapshotData
from realm.rules.frozen import differing
from realm.rules.records import CountryId
from realm.rules.state import TABLES, Realm, State
from realm.storage import map_versions

WHOLE, PATCH = 1, 2
"""The formats. Add one, and convert it in `read`, for any change but a field with a default."""
MOVED_IN = "realm.mark_moved_in"
"""The kind of the journal entry that ends moving in. The realm begins again with it."""
_TYPES = get_type_hints(State)
_EMPTY_PATCH = b'{"state":{},"parts":{}}'


@dataclass
class _Patch:
    state: State
    """The parts that differ. Of a table, only the records that are new or changed."""
    parts: dict[str, list[int | str]]
    """The name of each of those parts. For a table, with the keys that it has lost."""


def of_change(
    before: Realm, after: Realm, entry: JournalEntry, patch: bytes | None = None
) -> Snapshot | None:
    """An unsaved snapshot, if the command began the realm, or locked or closed an event.

    If the entry already has a snapshot, pass a `Patcher`'s patch on it, which is stored instead.
    """
    if not before.seed or entry.kind == MOVED_IN:
        moment, turn = Snapshot.Moment.OPEN, after.clock.closed
    elif after.clock.closed > before.clock.closed:
        moment, turn = Snapshot.Moment.CLOSE, after.clock.closed
    elif after.clock.locked and not before.clock.locked:
        moment, turn = Snapshot.Moment.LOCK, after.clock.current
    else:
        return None
    snapshot = Snapshot(
        entry=entry,
        moment=moment,
        turn=turn,
        format=PATCH if patch else WHOLE,
        land=land_held(after),
    )
    text = patch or msgspec.json.encode(_parts(after))
    snapshot.stored = SnapshotData(data=zlib.compress(text, level=1))
    return snapshot


def save(unsaved: list[Snapshot]) -> None:
    Snapshot.objects.bulk_create(unsaved)
    SnapshotData.objects.bulk_create(snapshot.stored for snapshot in unsaved)


def land_held(realm: Realm) -> dict[CountryId, int]:
    return dict(Counter(holding.owner for holding in realm.holdings.values()))


def read(snapshot: Snapshot) -> Realm:
    """The whole state, secrets included. Pass it through `selectors.sight` before showing it."""
    whole = Reader().whole(snapshot)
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


class Reader:
    """Reads snapshots in turn. What is the same as in the last is shared, not decoded again."""

    def __init__(self) -> None:
        self._texts: dict[str, msgspec.Raw] = {}
        self._record_texts: dict[str, dict[Any, msgspec.Raw]] = defaultdict(dict)
        self._parts: dict[str, Any] = {}

    def whole(self, snapshot: Snapshot) -> Realm:
        """The state in this snapshot or, if it is a patch, in the one that it patches."""
        if snapshot.format == PATCH:
            earlier = Snapshot.objects.filter(entry=snapshot.entry_id, pk__lt=snapshot.pk)
            snapshot = earlier.filter(format=WHOLE).select_related("stored").latest("pk")
        elif snapshot.format != WHOLE:
            raise ValueError(f"Snapshot format {snapshot.format} needs a newer Harchaon.")
        stored = msgspec.json.decode(zlib.decompress(snapshot.data), type=dict[str, msgspec.Raw])
        names = stored.keys() & _TYPES
        for name in names:
            if self._texts.get(name) != stored[name]:
                self._texts[name] = text = stored[name].copy()
                self._parts[name] = self._decoded(name, text)
        return Realm(**{name: self._parts[name] for name in names}, maps=map_versions.VERSIONS)

    def _decoded(self, name: str, text: msgspec.Raw) -> Any:
        if name not in TABLES.values() or name not in self._parts:  # There is nothing to share.
            return msgspec.json.decode(text, type=_TYPES[name])
        key_type, kind = get_args(_TYPES[name])
        texts = msgspec.json.decode(text, type=dict[key_type, msgspec.Raw])  # type: ignore[valid-type]
        last_texts, self._record_texts[name] = self._record_texts[name], texts
        last, decode = self._parts[name], msgspec.json.Decoder(kind).decode
        return {
            key: last[key] if last_texts.get(key) == record else decode(record)
            for key, record in texts.items()
        }


class Patcher:
    """Makes patches in turn. It compares only the records that may differ from last time's."""

    def __init__(self) -> None:
        self._last: dict[str, tuple[dict[Any, Any], dict[Any, Any], list[Any]]] = {}

    def patch(self, whole: State, realm: Realm) -> bytes:
        """The JSON of the `_Patch` that turns one state into the other."""
        changed: dict[str, Any] = {}
        parts: dict[str, list[int | str]] = {}
        for name, new in _parts(realm.frozen()).items():
            old = getattr(whole, name)
            if name not in TABLES.values():
                if old != new:
                    changed[name], parts[name] = new, []
            elif keys := self._differing(name, old, new):
                changed[name] = {key: new[key] for key in keys if key in new}
                parts[name] = [key for key in keys if key not in new]
        return msgspec.json.encode({"state": changed, "parts": parts})

    def _differing(self, name: str, old: dict[Any, Any], new: dict[Any, Any]) -> list[Any]:
        last_old, last_new, keys = self._last.get(name, (old, old, []))
        doubtful = {*keys, *differing(last_old, old), *differing(last_new, new)}
        keys = sorted(key for key in doubtful if old.get(key) != new.get(key))
        self._last[name] = old, new, keys
        return keys


def patch_in(snapshot: Snapshot) -> bytes:
    """As a `Patcher` would give it. A whole snapshot has the patch that changes nothing."""
    return zlib.decompress(snapshot.data) if snapshot.format == PATCH else _EMPTY_PATCH


def _parts(state: State) -> dict[str, Any]:
    return {name: getattr(state, name) for name in _TYPES}
