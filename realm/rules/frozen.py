"""Collections that cannot be changed, for state that is shared between threads."""

from dataclasses import FrozenInstanceError
from typing import Any, NoReturn, TypeVar

K = TypeVar("K")
V = TypeVar("V")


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
