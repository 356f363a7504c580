"""Keeps what is slow to make, so that asking for a gazette again is cheap."""

from collections import defaultdict
from collections.abc import Callable
from hashlib import sha256
from threading import Lock
from typing import TypeVar, cast

from django.core.cache.backends.locmem import LocMemCache

T = TypeVar("T")

_kept = LocMemCache("gazettes", {"TIMEOUT": None, "OPTIONS": {"MAX_ENTRIES": 100}})
_making: defaultdict[str, Lock] = defaultdict(Lock)


def digest(*sources: object) -> str:
    return sha256(repr(sources).encode()).hexdigest()


def remembered(kind: str, sources: str, make: Callable[[], T]) -> T:
    """`sources` is a `digest` of all that the thing is made from, so nothing kept is ever stale.

    A process makes one of a kind at a time, so a crowd that follows a link waits for one drawing.
    """
    key = f"{kind}-{sources}"
    if (found := _kept.get(key)) is not None:
        return cast(T, found)
    with _making[kind]:
        return cast(T, _kept.get_or_set(key, make))
