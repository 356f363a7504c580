"""War."""

from typing import Any

from club.refusals import Refusal, not_found
from realm.casebook.steps.expeditions import journey
from realm.casebook.steps.registry import verb
from realm.casebook.table import Table
from realm.rules import docket
from realm.rules.grid import Hex
from realm.rules.muster import RecordMuster
from realm.rules.records import Muster, War
from realm.rules.war import machine
from realm.rules.war.declarations import Cease, Counterattack, DeclareWar, OfferPeace, PressOn


def war_between(table: Table, one: str, other: str) -> War:
    pair = set(table.ids([one, other]))
    for war in table.realm.live_wars():
        if {war.attacker, war.defender} == pair:
            return war
    raise not_found("war under way")


@verb
def declare_war(table: Table, by: str, **way: Any) -> None:
    table.file(DeclareWar, by, **journey(table, by, **way))


@verb
def press_on(table: Table, by: str, **way: Any) -> None:
    table.file(PressOn, by, **journey(table, by, **way))


@verb
def counterattack(table: Table, by: str, **way: Any) -> None:
    table.file(Counterattack, by, **journey(table, by, **way))


@verb
def cease(table: Table, by: str, against: str = "") -> None:
    country = table.id(by)
    wars = [war_between(table, by, against)] if against else table.realm.live_wars(country)
    if not wars:
        raise Refusal("not_your_move", f"{by} has no war to cease.", "W6")
    war = min(wars, key=lambda war: machine.sides(war)[0] != country)
    table.file(Cease, by, war=war.id)


@verb
def make_peace(table: Table, between: list[str]) -> None:
    war = war_between(table, *between)
    for side in between:
        table.file(OfferPeace, side, war=war.id)


@verb
def muster(table: Table, at: Hex, attackers: list[int], defenders: list[int] | None = None) -> None:
    sides = docket.battle_at(table.realm, at).sides
    musters = tuple(
        Muster(country=side, surcoats=heads[0], allies=heads[1])
        for side, heads in zip(sides, (attackers, defenders), strict=False)
        if heads
    )
    table.run(RecordMuster(at=at, musters=musters))
