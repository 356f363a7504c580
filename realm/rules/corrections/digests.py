"""A short digest of what a journal entry changed, which a later replay of it must match."""

from dataclasses import MISSING, Field, fields, is_dataclass
from functools import cache
from hashlib import sha256
from typing import Any

import msgspec

from realm.rules.frozen import differing
from realm.rules.state import TABLES, Realm, State

DROPPED = ""
"""The digest of an entry that a correction has struck, or has left no longer legal."""
_ALREADY_PLAIN = frozenset((str, int, bool, type(None)))


def of(before: Realm, after: Realm | None) -> str:
    """The digest of one entry's changes. Wording is left out, so a release may change it."""
    if after is None:
        return DROPPED
    paid = sorted((str(line.source), str(line.sink), line.stones) for line in after.postings)
    written = msgspec.json.encode([changes(before, after), paid], order="sorted")
    return sha256(written).hexdigest()[:16]


def changes(before: State, after: State) -> dict[str, Any]:
    """Each part of the state that differs, as it now is. Of a table, only the changed records."""
    found: dict[str, Any] = {}
    for part in fields(State):
        old, new = getattr(before, part.name), getattr(after, part.name)
        if old is new:
            continue
        if part.name in TABLES.values():
            if records := _changed_records(old, new):
                found[part.name] = records
        elif old != new:
            found[part.name] = _plain(new)
    return found


def _changed_records(old: dict[Any, Any], new: dict[Any, Any]) -> dict[str, Any]:
    written = ((key, _plain(new.get(key))) for key in differing(old, new))
    return {str(key): plain for key, plain in written if plain != _plain(old.get(key))}


def _plain(value: Any) -> Any:
    """The value as JSON, without fields at their default, so that a release may add a field."""
    kind: type = type(value)
    if kind in _ALREADY_PLAIN:
        return value
    if isinstance(value, tuple | list):
        return [_plain(item) for item in value]
    if is_dataclass(kind):
        return {
            name: plain
            for name, default in _defaults(kind).items()
            if (plain := _plain(getattr(value, name))) != default
        }
    if isinstance(value, dict):
        return {str(key): _plain(item) for key, item in value.items()}
    return msgspec.to_builtins(value)


@cache
def _defaults(kind: type) -> dict[str, Any]:
    def default(field: Field[Any]) -> Any:
        if field.default_factory is not MISSING:
            return _plain(field.default_factory())
        return MISSING if field.default is MISSING else _plain(field.default)

    return {field.name: default(field) for field in fields(kind)}
