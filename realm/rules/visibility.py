"""How a record declares who may see it, and who may see each of its fields (the Secrets ruling).

`@record` names the audience of the whole record. Each field is annotated `Shown`, which means that
it is seen with the record, or with a narrower audience. `selectors.sight` builds a viewer's state
from these declarations alone. A record or field that declares nothing raises TypeError on import.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import MISSING, dataclass, fields, is_dataclass
from enum import Enum, auto
from typing import (
    Annotated,
    Any,
    TypeVar,
    dataclass_transform,
    get_args,
    get_origin,
    get_type_hints,
)

T = TypeVar("T")


class SeenBy(Enum):
    EVERYONE = auto()
    OFFICERS = auto()
    """Every officer, and also the countries that the record belongs to."""
    OWNERS = auto()
    """Whoever may know the secrets of a country that the record belongs to."""
    HIDDEN_HEXES = auto()
    """Officers who may know what unclaimed hexes hold."""
    NOBODY = auto()


FOR_OWNERS = frozenset((SeenBy.OWNERS, SeenBy.OFFICERS))
"""The audiences that include the countries that a record belongs to."""

Shown = Annotated[T, SeenBy.EVERYONE]
ForOfficers = Annotated[T, SeenBy.OFFICERS]
ForOwners = Annotated[T, SeenBy.OWNERS]
ForHiddenHexes = Annotated[T, SeenBy.HIDDEN_HEXES]
ForNobody = Annotated[T, SeenBy.NOBODY]


@dataclass(frozen=True, kw_only=True)
class Access:
    """What one viewer is entitled to know of one state."""

    audiences: frozenset[SeenBy]
    """Those that the viewer is in for every record, whichever country it belongs to."""
    countries: frozenset[int] = frozenset()
    """Those whose secrets the viewer may know."""
    locked: bool = False
    battles_run: frozenset[str] = frozenset()
    """The hexes of the battles whose result the viewer may record."""
    refereed: frozenset[str] = frozenset()
    """Those of `battles_run` for which the viewer is the appointed referee."""
    troopships: frozenset[str | None] = frozenset()
    """The ships that carry a party that the viewer may see."""


@dataclass(frozen=True)
class Visibility:
    """What one kind of record has declared."""

    kind: type
    audience: SeenBy
    owners: tuple[str, ...]
    rule: Callable[[Any, Access], object] | None
    fields: Mapping[str, SeenBy]

    def owners_of(self, record: object) -> Iterator[int]:
        for name in self.owners:
            if isinstance(value := getattr(record, name), tuple):
                yield from value
            elif value is not None:
                yield value

    def blanks(self, audiences: frozenset[SeenBy]) -> dict[str, Any]:
        """The fields that these audiences may not see, each with its default or an empty value."""
        hidden: Any = (f for f in fields(self.kind) if self.fields[f.name] not in audiences)
        return {f.name: f.type() if f.default is MISSING else f.default for f in hidden}


VISIBILITY: dict[type, Visibility] = {}


@dataclass_transform(frozen_default=True, kw_only_default=True)
def record(
    audience: SeenBy,
    *owners: str,
    rule: Callable[[Any, Access], object] | None = None,
    kw_only: bool = True,
) -> Callable[[type[T]], type[T]]:
    """Makes a frozen dataclass, and declares who may see it.

    `owners` names the fields that hold the countries that it belongs to. If there is a `rule`, it
    decides who sees the record, other than an officer with no country, who sees them all.
    """

    def declare(kind: type[T]) -> type[T]:
        hints = get_type_hints(kind, include_extras=True)
        # Serializers read a field's type, and need it without the audience.
        kind.__annotations__ = {name: _without_audience(hint) for name, hint in hints.items()}
        made: Any = dataclass(frozen=True, kw_only=kw_only)(kind)
        audiences = {f.name: field_audience(kind, f.name, hints.get(f.name)) for f in fields(made)}
        VISIBILITY[kind] = Visibility(kind, audience, owners, rule, audiences)
        return kind

    return declare


def field_audience(kind: type, name: str, hint: Any) -> SeenBy:
    where = f"{kind.__name__}.{name}"
    if get_origin(hint) is not Annotated or not isinstance(get_args(hint)[-1], SeenBy):
        raise TypeError(f"{where} must declare who may see it, such as Shown[...].")
    held, *_, audience = get_args(hint)
    _require_plain_value(where, held)
    return audience


def declared(kind: type) -> Visibility:
    if kind not in VISIBILITY:
        raise TypeError(f"{kind.__name__} must declare who may see it, with @record.")
    return VISIBILITY[kind]


def _without_audience(hint: Any) -> Any:
    if get_origin(hint) is not Annotated:
        return hint
    held, *notes, _ = get_args(hint)
    return Annotated[held, *notes] if notes else held


def _require_plain_value(where: str, hint: Any) -> None:
    """A field's value is shared between states and shown whole, with any record inside it."""
    if (get_origin(hint) or hint) in (dict, list, set):
        raise TypeError(f"{where} could be changed in place. Use a tuple.")
    if isinstance(hint, type) and is_dataclass(hint):
        inner = declared(hint)
        if {inner.audience, *inner.fields.values()} != {SeenBy.EVERYONE}:
            raise TypeError(f"{where} would show the secrets of a {hint.__name__}.")
    for argument in get_args(hint):
        _require_plain_value(where, argument)
