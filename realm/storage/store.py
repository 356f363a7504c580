"""Reads the models into a state, and writes a state's changes back.

Nothing else writes the game's tables.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields
from functools import cache
from secrets import token_hex
from typing import Any

import msgspec
from django.apps import apps
from django.db import connection, transaction
from django.db.models import Model

from club.models import JournalEntry
from realm.models import Head, LedgerEntry
from realm.models.history import COFFERS
from realm.rules.frozen import differing
from realm.rules.records import Clock, CountryId
from realm.rules.reference import Asset, AssetKind, Settings
from realm.rules.state import KEYS, TABLES, Account, Posting, Realm
from realm.storage import map_versions

save_map = map_versions.save

_latest: tuple[str, Realm] = ("", Realm(maps=map_versions.VERSIONS).frozen())
"""The last state read or written. A revision is random, so a rolled-back one never recurs."""


def load() -> Realm:
    """The whole state, secrets included. It is shared and frozen: only a `draft()` can change."""
    global _latest
    revision = _revision()
    while (latest := _latest)[0] != revision:
        realm, seen = _read().frozen(), revision
        revision = _revision()
        if revision == seen:  # No command came between the reads of two tables.
            _latest = (revision, realm)
            return realm
    return latest[1]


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
    for kind, table in TABLES.items():
        _write_table(kind, getattr(before, table), getattr(after, table))
    LedgerEntry.objects.bulk_create(_ledger_entry(posting, entry) for posting in after.postings)
    revision = token_hex(16)
    Head.objects.filter(pk=1).update(
        revision=revision,
        seed=after.seed,
        map_version=after.map_version,
        clock=msgspec.to_builtins(after.clock),
        settings=msgspec.to_builtins(after.settings),
    )
    _latest = (revision, after.frozen(dates={}, assets=_smallest_first(after.assets)))


def read_afresh() -> Realm:
    """Reads the state from the database, ignoring this process's cached copy."""
    with locked():
        return _read()


def _revision() -> str:
    return next(iter(Head.objects.values_list("revision", flat=True)), "")


@cache
def _layout(kind: type) -> tuple[type[Model], dict[str, str]]:
    """A record's model, and the column of each of its fields. Its key is the primary key."""
    model = apps.get_model("realm", kind.__name__)
    attributes = {field.name: field.attname for field in model._meta.concrete_fields}
    attributes[KEYS[kind]] = model._meta.pk.attname
    return model, {field.name: attributes[field.name] for field in fields(kind)}


def _read() -> Realm:
    head = Head.objects.first() or Head()
    realm = Realm(
        seed=head.seed,
        map_version=head.map_version_id,
        clock=msgspec.convert(head.clock, Clock),
        settings=msgspec.convert(head.settings, Settings),
        maps=map_versions.VERSIONS,
    )
    for kind, table in TABLES.items():
        model, columns = _layout(kind)
        rows = model._default_manager.order_by("pk").values_list(*columns.values())
        getattr(realm, table).update(
            (row[0], msgspec.convert(dict(zip(columns, row, strict=True)), kind)) for row in rows
        )
    realm.assets = _smallest_first(realm.assets)
    return realm


def _smallest_first(assets: dict[str, Asset]) -> dict[str, Asset]:
    """So that lists of assets have one order, whether the state was just saved or read again."""
    kinds = list(AssetKind)
    return dict(sorted(assets.items(), key=lambda e: (kinds.index(e[1].kind), e[1].cost, e[0])))


def _write_table(kind: type, before: dict[Any, Any], after: dict[Any, Any]) -> None:
    if not (keys := differing(before, after)):
        return
    model, columns = _layout(kind)
    if gone := [key for key in keys if key not in after]:
        model._default_manager.filter(pk__in=gone).delete()
    changed = (after[key] for key in keys if key in after)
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
