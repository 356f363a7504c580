"""A short digest of what a journal entry changed, which a later replay of it must match."""

from dataclasses import MISSING, Field, fields, is_dataclass
from functools import cache
from hashlib import sha256
from typing import Any

import msgspec

from realm.rules.state import TABLES, Realm, State

DROPPED = ""
"""The digest of an entry that a correction has struck, or has left no longer legal."""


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
        if old is new or old == new:
            continue
        if part.name not in TABLES.values():
            found[part.name] = _plain(new)
        elif records := _changed_records(old, new):
            found[part.name] = records
    return found


def _changed_records(old: dict[Any, Any], new: dict[Any, Any]) -> dict[str, Any]:
    found = {str(key): None for key in old.keys() - new.keys()}
    for key, record in new.items():
        if (was := old.get(key)) is not record and (plain := _plain(record)) != _plain(was):
            found[str(key)] = plain
    return found


def _plain(value: Any) -> Any:
    """The value as JSON, without fields at their default, so that a release may add a field."""
    kind: type = type(value)
    if is_dataclass(kind):
        return {
            name: plain
            for name, default in _defaults(kind).items()
            if (plain := _plain(getattr(value, name))) != default
        }
    if isinstance(value, tuple | list):
        return [_plain(item) for item in value]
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
