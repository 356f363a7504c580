"""Collections that cannot be changed, and cheap ways to work with states that share them."""

from collections.abc import Callable, Hashable
from dataclasses import FrozenInstanceError
from itertools import compress
from operator import is_not
from typing import Any, NoReturn, TypeVar

K = TypeVar("K")
V = TypeVar("V")
T = TypeVar("T")


def refuse_change(*args: object, **kwargs: object) -> NoReturn:
    raise FrozenInstanceError("This state is shared, so it cannot be changed. Change a draft().")


class FrozenDict(dict[K, V]):
    """Unlike a MappingProxyType, it can be encoded as JSON and is copied as fast as a dict."""

    __setitem__ = __delitem__ = __ior__ = refuse_change
    clear = pop = popitem = setdefault = update = refuse_change

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (dict(self),)


class FrozenList(list[V]):
    __setitem__ = __delitem__ = __iadd__ = append = extend = insert = refuse_change


def replaced(record: Any, changes: dict[str, Any]) -> Any:
    """Like `dataclasses.replace` and several times faster, for a record with no `__post_init__`."""
    if unknown := changes.keys() - record.__dataclass_fields__.keys():
        raise TypeError(f"{type(record).__name__} has no field {min(unknown)}.")
    copy = object.__new__(type(record))
    vars(copy).update(vars(record), **changes)
    return copy


def worked_out(work: Callable[..., T], table: dict[Any, Any], *arguments: Hashable) -> T:
    """`work(table, *arguments)`, which must read nothing else. Do not change what it returns.

    A frozen table keeps the answer, for every state that shares the table.
    """
    if not isinstance(table, FrozenDict):
        return work(table, *arguments)
    answers, question = vars(table).setdefault("answers", {}), (work, *arguments)
    if question not in answers:
        answers[question] = work(table, *arguments)
    return answers[question]


def sharing(table: dict[K, V], other: dict[K, V]) -> dict[K, V]:
    """An equal table that uses the other's records where it can, so that comparing is quick."""
    different = set(differing(other, table))
    return {key: record if key in different else other[key] for key, record in table.items()}


def differing(old: dict[K, V], new: dict[K, V]) -> list[K]:
    """The keys whose records were added, changed or removed. A shared table is not read."""
    if old is new:
        return []
    # A replay asks this of thousands of tables, so the first pass is left to C.
    others = compress(new, map(is_not, map(old.get, new), new.values()))
    written = [key for key in others if old.get(key) != new[key]]
    if len(old) + sum(key not in old for key in written) == len(new):
        return written
    return [*written, *(key for key in old if key not in new)]
