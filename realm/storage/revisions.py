"""The realm's latest revisions, each with the keys of the records that it wrote.

The head row keeps this trail, so that a process whose copy of the state is a few commands old
reads only those records again. A revision's name is random. It therefore stands for one state for
ever, even if its command is rolled back or an older database is restored.
"""

from collections import defaultdict
from itertools import takewhile
from secrets import token_hex
from typing import Any, NamedTuple

from realm.models import Head

MOST_REVISIONS = 100
MOST_KEYS = 1500
"""Every command rewrites the trail, so it is kept short. Beyond it, a process reads everything."""


class Revision(NamedTuple):
    name: str
    written: dict[str, list[Any]]
    """For each table, the keys at which it differs from the revision before."""


Trail = list[Revision]
"""Oldest first. It is never empty, and nothing reads what its first revision wrote."""


def of(head: Head) -> Trail:
    """A head that an older version wrote has no trail that leads to it, so it starts one."""
    trail = [Revision(*revision) for revision in head.trail]
    return trail if trail and trail[-1].name == head.revision else [Revision(head.revision, {})]


def extended(trail: Trail, written: dict[str, list[Any]]) -> Trail:
    """With a new revision at its end, and without the oldest if it has grown too long."""
    kept: Trail = []
    keys = 0
    for revision in (Revision(token_hex(16), written), *reversed(trail)):
        keys += sum(map(len, revision.written.values()))
        if keys > MOST_KEYS or len(kept) + 1 == MOST_REVISIONS:
            kept.append(Revision(revision.name, {}))
            break
        kept.append(revision)
    return kept[::-1]


def between(one: Trail, other: Trail) -> dict[str, set[Any]] | None:
    """The keys at which the trails' last states may differ. None if they share no revision.

    Both may have gone on from the last one that they share, after a rollback or a restore.
    """
    shared = {revision.name for revision in one} & {revision.name for revision in other}
    if not shared:
        return None
    keys = defaultdict(set)
    for trail in (one, other):
        for revision in takewhile(lambda each: each.name not in shared, reversed(trail)):
            for table, written in revision.written.items():
                keys[table].update(written)
    return keys
