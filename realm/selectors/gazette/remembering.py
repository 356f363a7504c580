"""Keeps what is slow to make, so that asking for a gazette again is cheap."""

from collections.abc import Callable
from hashlib import sha256
from threading import RLock
from typing import TypeVar, cast

from django.core.cache.backends.locmem import LocMemCache

T = TypeVar("T")

_kept = LocMemCache("gazettes", {"TIMEOUT": None, "OPTIONS": {"MAX_ENTRIES": 100}})
_making = RLock()


def digest(*sources: object) -> str:
    return sha256(repr(sources).encode()).hexdigest()


def remembered(key: str, make: Callable[[], T]) -> T:
    """The key is a `digest` of all that the thing is made from, so nothing kept is ever stale.

    A process makes one thing at a time, so a crowd that follows one link waits for one drawing.
    """
    if (found := _kept.get(key)) is not None:
        return cast(T, found)
    with _making:
        return cast(T, _kept.get_or_set(key, make))
