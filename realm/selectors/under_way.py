"""How a record reads between its filing and its end: in Affairs, on the desk and on the map.

The subclasses are in `realm.declarations.kinds`, beside the forms that make the records.
"""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from realm.map.drawing.features import MapRoute
from realm.rules import land_event
from realm.rules.command import Command
from realm.rules.records import CountryId, Turn
from realm.rules.state import TABLES, Realm
from realm.selectors.country import results
from realm.selectors.country.filer import Filer
from realm.selectors.country.items import ActionItem

R = TypeVar("R")
BLOCKED = "Its way is blocked, so it waits until you give it a new route or get passage."


def war_delay(realm: Realm, country: CountryId, due: Turn) -> str:
    """Words to show in place of the date of a search or a move, if a war could hold it up."""
    enemy = land_event.enemy_by(realm, country, due)
    return enemy and f"after the war with {enemy}"


class AdminAction(NamedTuple):
    name: str
    label: str
    command: Callable[[Any], Command]
    """Makes the command for one record."""


class UnderWay(Generic[R]):
    """`class MoveUnderWay(UnderWay[Move], record=Move, order=30)`. A lower order comes first."""

    record_type: ClassVar[type]
    order: ClassVar[int]
    admin_actions: ClassVar[tuple[AdminAction, ...]] = ()

    def __init_subclass__(cls, record: type, order: int) -> None:
        super().__init_subclass__()
        cls.record_type, cls.order = record, order
        BY_RECORD[record] = cls

    def __init__(self, realm: Realm, record: R) -> None:
        self.realm, self.record = realm, record

    @classmethod
    def records(cls, realm: Realm) -> Iterable[R]:
        return getattr(realm, TABLES[cls.record_type]).values()

    def countries(self) -> tuple[CountryId, ...]:
        """The countries whose Affairs and desk lines show it."""
        return (vars(self.record)["country"],)

    def item(self, filer: Filer) -> ActionItem | None:
        """Its entry in Affairs, with the button that withdraws it. If urgent, it is a need."""
        raise NotImplementedError

    def desk_line(self, country: CountryId) -> str | None:
        """One line for the officers' event desk."""
        return None

    def journey(self) -> MapRoute | None:
        """Its route on the map."""
        return None


BY_RECORD: dict[type, type[UnderWay]] = {}


def _everything(realm: Realm) -> Iterator[UnderWay]:
    for reader in sorted(BY_RECORD.values(), key=lambda reader: reader.order):
        yield from (reader(realm, record) for record in reader.records(realm))


def items(filer: Filer, only: type = object) -> list[ActionItem]:
    """All that one country has under way, or `only` its records of one type."""
    found = (
        each.item(filer)
        for each in _everything(filer.realm)
        if isinstance(each.record, only) and filer.country in each.countries()
    )
    return results.allowed(filer.realm, filter(None, found))


def desk_lines(realm: Realm) -> dict[CountryId, list[str]]:
    lines: dict[CountryId, list[str]] = {}
    for each in _everything(realm):
        for country in each.countries():
            if line := each.desk_line(country):
                lines.setdefault(country, []).append(line)
    return lines


def journeys(realm: Realm) -> list[MapRoute]:
    return [journey for each in _everything(realm) if (journey := each.journey())]
