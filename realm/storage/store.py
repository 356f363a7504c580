"""Reads the models into a state, and writes a state's changes back.

Nothing else writes the game's tables.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields
from functools import cache
from typing import Any, NamedTuple

import msgspec
from django.apps import apps
from django.db import connection, transaction
from django.db.models import Model, QuerySet

from club.models import JournalEntry
from club.prepared import prepared
from realm.models import Head, LedgerEntry
from realm.models.history import COFFERS
from realm.rules.frozen import differing
from realm.rules.records import Clock, CountryId
from realm.rules.reference import AssetKind, Settings
from realm.rules.state import KEYS, TABLES, Account, Posting, Realm, Stamp
from realm.storage import map_versions, revisions
from realm.storage.revisions import Revision, Trail

save_map = map_versions.save


class _Copy(NamedTuple):
    """The stored state at one revision, which is the last of its trail."""

    trail: Trail
    realm: Realm

    @property
    def revision(self) -> str:
        return self.trail[-1].name


_latest = _Copy([Revision("", {})], Realm(maps=map_versions.VERSIONS).frozen())
"""The last state that this process read or wrote. Its transaction may yet be rolled back."""


def load() -> Realm:
    """The whole state, secrets included. It is shared and frozen: only a `draft()` can change."""
    return _present(_revision()).realm


@contextmanager
def locked() -> Iterator[Realm]:
    """One transaction, holding the realm's lock row. SQLite locks the whole file instead."""
    with transaction.atomic():
        if not Head.objects.select_for_update().filter(pk=1).values_list("pk"):
            Head.objects.get_or_create(pk=1)
            Head.objects.select_for_update().get(pk=1)
        yield load()


def save(before: Realm, after: Realm, entry: JournalEntry) -> None:
    """Writes what differs between two states, and the ledger entries that explain it."""
    global _latest
    if not connection.in_atomic_block:
        raise RuntimeError("The realm is saved only inside store.locked().")
    trail, written = _present(_revision()).trail, {}
    for kind, table in TABLES.items():
        if keys := differing(getattr(before, table), getattr(after, table)):
            _write_records(kind, getattr(after, table), keys)
            written[table] = keys
    LedgerEntry.objects.bulk_create(_ledger_entry(posting, entry) for posting in after.postings)
    saved = _Copy(revisions.extended(trail, written), _to_share(after))
    Head.objects.filter(pk=1).update(
        revision=saved.revision,
        trail=saved.trail,
        seed=after.seed,
        map_version=after.map_version,
        clock=msgspec.to_builtins(after.clock),
        settings=msgspec.to_builtins(after.settings),
    )
    _latest = saved


def read_afresh() -> Realm:
    """Reads the state from the database, ignoring this process's cached copy."""
    with locked():
        return _read().realm


def _revision() -> str:
    """Every page asks this, and the ORM takes ten times as long to build it as it takes to run."""
    with connection.cursor() as cursor:
        cursor.execute("SELECT revision FROM realm_head")
        row = cursor.fetchone()
    return row[0] if row else ""


def _present(revision: str) -> _Copy:
    global _latest
    while (latest := _latest).revision != revision:
        read, revision = _read(latest), _revision()
        if read.revision == revision:  # No command came between the reads of two tables.
            _latest = read
            return read
    return latest


@cache
def _layout(kind: type) -> tuple[type[Model], dict[str, str]]:
    """A record's model, and the column of each of its fields. Its key is the primary key."""
    model = apps.get_model("realm", kind.__name__)
    attributes = {field.name: field.attname for field in model._meta.concrete_fields}
    attributes[KEYS[kind]] = model._meta.pk.attname
    return model, {field.name: attributes[field.name] for field in fields(kind)}


@prepared
def _heads() -> QuerySet[Head]:
    return Head.objects.all()


def _read(old: _Copy | None = None) -> _Copy:
    """Given an older copy, it reads only the records that may differ, and shares the rest."""
    head = next(iter(_heads()), None) or Head()
    trail = revisions.of(head)
    stale = revisions.between(old.trail, trail) if old else None
    tables: dict[str, Any] = {}
    for kind, table in TABLES.items():
        if old is None or stale is None:
            tables[table] = _read_records(kind)
        else:
            tables[table] = _caught_up(kind, getattr(old.realm, table), stale.get(table))
    realm = Realm(
        seed=head.seed,
        map_version=head.map_version_id,
        clock=msgspec.convert(head.clock, Clock),
        settings=msgspec.convert(head.settings, Settings),
        maps=map_versions.VERSIONS,
        **tables,
    )
    return _Copy(trail, _to_share(realm))


def _caught_up(kind: type, table: dict[Any, Any], stale: set[Any] | None) -> dict[Any, Any]:
    if not stale:
        return table
    found = _read_records(kind, pk__in=stale)
    table = table | found
    for key in stale - found.keys():
        table.pop(key, None)
    return table


def _read_records(kind: type, **only: object) -> dict[Any, Any]:
    model, columns = _layout(kind)
    rows = model._default_manager.filter(**only).order_by("pk").values_list(*columns.values())
    return {row[0]: msgspec.convert(dict(zip(columns, row, strict=True)), kind) for row in rows}


def _to_share(realm: Realm) -> Realm:
    """Frozen, with its assets smallest first whether it was just saved or read again."""
    kinds = list(AssetKind)
    assets = sorted(realm.assets.items(), key=lambda e: (kinds.index(e[1].kind), e[1].cost, e[0]))
    return realm.frozen(dates={}, stamp=Stamp(), assets=dict(assets))


def _write_records(kind: type, table: dict[Any, Any], keys: list[Any]) -> None:
    model, columns = _layout(kind)
    if gone := [key for key in keys if key not in table]:
        model._default_manager.filter(pk__in=gone).delete()
    changed = (table[key] for key in keys if key in table)
    primary, *others = columns.values()
    model._default_manager.bulk_create(
        (model(**{columns[k]: v for k, v in msgspec.to_builtins(r).items()}) for r in changed),
        update_conflicts=True,
        unique_fields=[primary],
        update_fields=others,
    )


def _ledger_entry(posting: Posting, entry: JournalEntry) -> LedgerEntry:
    def side(name: str, account: Account | CountryId) -> dict[str, Any]:
        if isinstance(account, Account):
            return {name: account.value}
        return {name: COFFERS, f"{name}_country_id": account}

    return LedgerEntry(
        entry=entry,
        at=entry.at,
        stones=posting.stones,
        why=posting.why,
        certificate=posting.certificate,
        **side("source", posting.source),
        **side("sink", posting.sink),
    )
