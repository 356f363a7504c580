"""War, musters and relics."""

from typing import Any

from club import attendance
from club.refusals import Refusal, not_found
from realm.casebook.steps.expeditions import journey
from realm.casebook.steps.registry import verb
from realm.casebook.table import Table
from realm.rules import docket
from realm.rules.grid import Hex
from realm.rules.muster import OverrideMuster, RecordMuster
from realm.rules.records import Muster, War
from realm.rules.relics import SaveRelic, WieldRelic
from realm.rules.war import machine
from realm.rules.war.declarations import Cease, Counterattack, DeclareWar, OfferPeace, PressOn
from realm.rules.war.standing_orders import LeaveStandingOrder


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
def standing_order(
    table: Table, by: str, targets: list[Hex] | None = None, stop: bool = False
) -> None:
    """In the country's oldest war."""
    war = next((war.id for war in table.realm.live_wars(table.id(by))), "")
    table.file(LeaveStandingOrder, by, war=war, targets=tuple(targets or ()), stop=stop)


@verb
def offer_peace(table: Table, by: str, to: str) -> None:
    table.file(OfferPeace, by, war=war_between(table, by, to).id)


@verb
def make_peace(table: Table, between: list[str]) -> None:
    one, other = between
    offer_peace(table, one, other)
    offer_peace(table, other, one)


@verb
def muster(
    table: Table,
    at: Hex,
    attackers: list[int],
    defenders: list[int] | None = None,
    fighters: list[str] | None = None,
    override: str = "",
) -> None:
    """Named fighters take their own country's side, or else the attackers'."""
    sides = docket.battle_at(table.realm, at).sides
    named = [table.person(name) for name in fighters or ()]
    musters = tuple(
        Muster(
            country=side,
            surcoats=heads[0],
            allies=heads[1],
            fighters=tuple(
                p for p in named if (p.country if p.country in sides else sides[0]) == side
            ),
        )
        for side, heads in zip(sides, (attackers, defenders), strict=False)
        if heads
    )
    if override:
        table.run(OverrideMuster(at=at, musters=musters, reason=override))
    else:
        table.run(RecordMuster(at=at, musters=musters))


@verb
def check_in(table: Table, people: list[str]) -> None:
    event = table.next_event()
    for name in people:
        attendance.check_in(table.actor(), event, table.character(name), at=event.starts_at)


@verb
def add_relic(table: Table, relic: str) -> None:
    table.run(SaveRelic(name=relic))


@verb
def wield(table: Table, at: Hex, relic: str, wielder: str) -> None:
    side = table.character(wielder).country_id or 0
    table.run(WieldRelic(at=at, relic=table.relic(relic), wielder=wielder, side=side))
