"""War, musters and relics."""

from club import attendance
from club.refusals import Refusal, not_found
from realm.casebook.game import CaseGame
from realm.casebook.steps.registry import verb
from realm.rules import docket
from realm.rules.grid import Hex
from realm.rules.muster import OverrideMuster, RecordMuster
from realm.rules.records import Muster, War
from realm.rules.relics import SaveRelic, WieldRelic
from realm.rules.war import machine
from realm.rules.war.declarations import Cease, OfferPeace
from realm.rules.war.standing_orders import LeaveStandingOrder


def war_between(game: CaseGame, one: str, other: str) -> War:
    pair = set(game.ids([one, other]))
    for war in game.realm.live_wars():
        if {war.attacker, war.defender} == pair:
            return war
    raise not_found("war under way")


@verb
def cease(game: CaseGame, by: str, against: str = "") -> None:
    country = game.id(by)
    wars = [war_between(game, by, against)] if against else game.realm.live_wars(country)
    if not wars:
        raise Refusal("not_your_move", f"{by} has no war to cease.", "W6")
    war = min(wars, key=lambda war: machine.sides(war)[0] != country)
    game.file(Cease, by, war=war.id)


@verb
def standing_order(
    game: CaseGame,
    by: str,
    targets: list[Hex] | None = None,
    stop: bool = False,
    ship: Hex | None = None,
) -> None:
    """In the country's oldest war."""
    war = next((war.id for war in game.realm.live_wars(game.id(by))), "")
    game.file(
        LeaveStandingOrder,
        by,
        war=war,
        targets=tuple(targets or ()),
        stop=stop,
        ship=game.ship(ship, by),
    )


@verb
def offer_peace(game: CaseGame, by: str, to: str) -> None:
    game.file(OfferPeace, by, war=war_between(game, by, to).id)


@verb
def make_peace(game: CaseGame, between: list[str]) -> None:
    one, other = between
    offer_peace(game, one, other)
    offer_peace(game, other, one)


@verb
def muster(
    game: CaseGame,
    at: Hex,
    attackers: list[int],
    defenders: list[int] | None = None,
    fighters: list[str] | None = None,
    override: str = "",
) -> None:
    """Named fighters take their own country's side, or else the attackers'."""
    sides = docket.battle_at(game.realm, at).sides
    named = [game.person(name) for name in fighters or ()]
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
        game.run(OverrideMuster(at=at, musters=musters, reason=override))
    else:
        game.run(RecordMuster(at=at, musters=musters))


@verb
def check_in(game: CaseGame, people: list[str]) -> None:
    event = game.next_event()
    for name in people:
        attendance.check_in(game.actor(), event, game.character(name), at=event.starts_at)


@verb
def add_relic(game: CaseGame, relic: str) -> None:
    game.run(SaveRelic(name=relic))


@verb
def wield(game: CaseGame, at: Hex, relic: str, wielder: str) -> None:
    side = game.character(wielder).country_id or 0
    game.run(WieldRelic(at=at, relic=game.relic(relic), wielder=wielder, side=side))
