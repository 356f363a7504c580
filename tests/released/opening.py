"""Opening the clubs that release 79449e5 wrote. README.md says what each one holds."""

import json
import lzma
import sqlite3
from contextlib import closing
from dataclasses import fields
from io import StringIO
from pathlib import Path

import msgspec
from django.core.management import call_command

from realm.rules.state import State

FOLDER = Path(__file__).parent / "clubs"
DATABASE = "harchaon.sqlite3"
SPLIT = {"realm_snapshot": "realm_snapshot JOIN realm_snapshotdata ON snapshot_id = id"}
"""Where the columns are now, of each table that has been split since the release."""


def unpack(club, folder):
    """Puts a club's database into a data folder, as the release left it."""
    folder.mkdir(exist_ok=True)
    packed = (FOLDER / f"{club}.sqlite3.xz").read_bytes()
    (folder / DATABASE).write_bytes(lzma.decompress(packed))
    return folder / DATABASE


def upgrade(club, folder):
    """Migrates a club's database. Call it inside `site_at(folder)`."""
    unpack(club, folder)
    call_command("migrate", verbosity=0)


def restore(club):
    call_command("restore_realm", FOLDER / f"{club}.zip", stdout=StringIO())


def stored_state(club):
    return json.loads(lzma.decompress((FOLDER / f"{club}.state.json.xz").read_bytes()))


def as_json(realm):
    state = {part.name: getattr(realm, part.name) for part in fields(State)}
    return msgspec.json.decode(msgspec.json.encode(state))


def as_released(realm, stored):
    """The realm as JSON, without the tables and fields that were added after `stored`."""

    def record(now, then):
        if isinstance(now, dict) and isinstance(then, dict):
            return {name: record(now[name], then[name]) for name in then if name in now}
        if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
            return list(map(record, now, then))
        return now

    state = as_json(realm)
    for name, then in stored.items():
        if isinstance(getattr(realm, name), dict):  # A table keeps all its rows.
            state[name] = {key: record(row, then.get(key)) for key, row in state[name].items()}
        else:
            state[name] = record(state[name], then)
    return {name: state[name] for name in stored}


def rows(database, like=None):
    """Each table's rows, read without Django. With `like`, only the tables and columns in it."""
    with closing(sqlite3.connect(database)) as db:
        names = like or [
            n for (n,) in db.execute("SELECT name FROM sqlite_master WHERE type='table'")
        ]
        found = {}
        for name in names:
            columns = ", ".join(f"[{column}]" for column in like[name][0]) if like else "*"
            source = SPLIT[name] if like and name in SPLIT else f"[{name}]"
            cursor = db.execute(f"SELECT {columns} FROM {source}")
            found[name] = [column for column, *_ in cursor.description], set(cursor)
        return found
