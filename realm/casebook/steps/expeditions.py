"""Passage, searches, sailing, and taking a declaration back."""

from typing import Any

from club.refusals import not_found
from realm.casebook.steps.registry import verb
from realm.casebook.table import CaseError, Table
from realm.rules import building, passage
from realm.rules.building import WithdrawWork
from realm.rules.grid import Hex
from realm.rules.passage import EndPassage, GrantPassage
from realm.rules.recall import Recall
from realm.rules.records import Way
from realm.rules.searches import InvadeMonsters, Search
from realm.rules.ships import Sail
from realm.rules.war import machine
from realm.rules.war.declarations import Cease


def journey(
    table: Table,
    by: str,
    /,
    at: Hex,
    swift: bool = False,
    via: list[Hex] | None = None,
    ship: Hex | None = None,
    landing: Hex | None = None,
) -> dict[str, Any]:
    """The arguments that every search and invasion takes, as its command's fields."""
    return {
        "at": at,
        "swift": swift,
        "via": tuple(via or ()),
        "ship": table.ship(ship, by),
        "landing": landing,
    }


@verb
def grant_passage(table: Table, by: str, to: str, over: str = "land") -> None:
    table.file(GrantPassage, by, to=table.id(to), over=Way(over))
    if over == Way.SEA:
        table.file(GrantPassage, to, to=table.id(by), over=Way.SEA)


@verb
def revoke_passage(table: Table, by: str, to: str, over: str = "land") -> None:
    table.file(EndPassage, by, passage=passage.key(Way(over), table.id(by), table.id(to)))


@verb
def search(table: Table, by: str, leader: str = "", size: int = 3, **way: Any) -> None:
    person = table.person(leader or f"{by} Ranger")
    table.file(Search, by, leader=person, size=size, **journey(table, by, **way))


@verb
def invade_monsters(table: Table, by: str, **way: Any) -> None:
    table.file(InvadeMonsters, by, **journey(table, by, **way))


@verb
def sail(table: Table, by: str, ship: Hex, to: Hex) -> None:
    table.file(Sail, by, ship=table.ship(ship, by), to=to)


@verb
def withdraw(table: Table, by: str, what: str) -> None:
    realm, country = table.realm, table.id(by)
    if what not in ("build", "search", "war"):
        raise CaseError(f"cannot withdraw “{what}”")
    parties = (p for p in realm.parties.values() if p.country == country)
    party = next((p for p in parties if (p.war is not None) == (what == "war")), None)
    war = next((w for w in realm.live_wars(country) if machine.sides(w)[0] == country), None)
    if what == "build" and (work := building.under_way(realm, country)):
        table.file(WithdrawWork, by, work=work.id)
    elif what != "build" and party:
        table.file(Recall, by, party=party.id)
    elif what == "war" and war:
        table.file(Cease, by, war=war.id)
    else:
        raise not_found(what)
