"""What a command is: a frozen dataclass that can be stored as JSON, and its rule."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Any, ClassVar, dataclass_transform

import msgspec

from club.refusals import Refusal
from realm.rules.grid import Hex
from realm.rules.records import CountryId, Turn
from realm.rules.reference import Stones
from realm.rules.state import Realm


class Right(Enum):
    """Who may give a command."""

    LIAISON = auto()
    """The country's liaison, or an officer who may see its secrets."""
    OFFICER_FOR_COUNTRY = auto()
    """An officer who may see the country's secrets."""
    REFEREE = auto()
    """The battle's referee, or an officer who may see the battle."""
    OFFICER_FOR_BATTLE = auto()
    OFFICER_FOR_HIDDEN = auto()
    """An officer who may see what unclaimed hexes hold."""
    OFFICER = auto()
    SCHEDULE = auto()


@dataclass(frozen=True)
class Receipt:
    """What a command did, or in a preview would do."""

    text: str
    cost: Stones = 0
    """Below zero for a refund."""
    due: Turn | None = None
    """The event at which it is done, or arrives."""
    route: tuple[Hex, ...] = ()
    """Where it starts, then each hex that it enters."""
    points: int = 0
    id: str = ""
    """The id of the record that the command made."""


COMMANDS: dict[str, type["Command"]] = {}


@dataclass_transform(frozen_default=True, kw_only_default=True)
class Command:
    """`class Build(Filing, kind="build")`. The kind is in the journal, so it never changes."""

    kind: ClassVar[str]
    right: ClassVar[Right] = Right.OFFICER

    def __init_subclass__(cls, kind: str = "") -> None:
        dataclass(frozen=True, kw_only=True)(cls)
        if kind:
            cls.kind = kind
            COMMANDS[kind] = cls

    def apply(self, realm: Realm) -> Receipt:
        """Changes the realm, or raises a Refusal."""
        raise NotImplementedError

    def to_json(self) -> dict[str, Any]:
        return msgspec.json.decode(msgspec.json.encode(self))


class Filing(Command):
    """A command that is given for one country, and is secret from the others."""

    right = Right.LIAISON

    country: CountryId


def from_json(kind: str, payload: dict[str, Any]) -> Command:
    return msgspec.convert(payload, COMMANDS[kind], str_keys=True)


def require_reason(reason: str) -> None:
    if not reason.strip():
        raise Refusal("reason_needed", "Give a reason. It is kept in the journal.")
