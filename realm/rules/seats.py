"""Moving the Capitol and the Treasury (X4, X5)."""

from club.refusals import Refusal
from realm.rules import land_event, marching, routes, sites
from realm.rules.command import Filing, Receipt
from realm.rules.grid import Hex
from realm.rules.journeys import find_way
from realm.rules.records import CountryId, CountryState, Move, Seat, Turn
from realm.rules.reference import AssetKind
from realm.rules.state import Realm


def _step_cost(realm: Realm, country: CountryId) -> routes.Cost:
    """One event a hex, whatever its terrain."""
    on_foot = marching.land_cost(realm, country)
    return lambda at: None if on_foot(at) is None else 1


def _home(country: CountryState, seat: Seat) -> Hex:
    return country.capitol if seat is Seat.CAPITOL else country.treasury


def due(realm: Realm, move: Move) -> Turn:
    first = realm.clock.current if move.advancing else realm.clock.filing
    return first + len(move.route) - 1


def is_blocked(realm: Realm, move: Move) -> bool:
    cost = _step_cost(realm, move.country)
    return any(cost(at) is None for at in move.route)


def _receipt(realm: Realm, move: Move) -> Receipt:
    turn = due(realm, move)
    text = f"The {move.seat.title()} reaches {move.route[-1]} at the end of {realm.when(turn)}."
    if enemy := land_event.enemy_by(realm, move.country, turn):
        text = (
            f"The {move.seat.title()} sets out for {move.route[-1]}, but does not move during "
            f"the war with {enemy}."
        )
    return Receipt(text, due=turn, route=(move.at, *move.route), points=len(move.route))


class _Moving(Filing):
    to: Hex
    via: tuple[Hex, ...] = ()

    def require_castle(self, realm: Realm, seat: Seat) -> None:
        land_event.require_free(realm, self.country)
        own_castle = realm.owns_castle(self.country, self.to)
        if not own_castle or self.to == _home(realm.country(self.country), seat):
            raise Refusal(
                "needs_castle",
                f"The {seat.title()} can move only to another of your Castles.",
                "X4",
            )

    def set_out(self, realm: Realm, seat: Seat, *, with_treasury: bool = False) -> Receipt:
        home = _home(realm.country(self.country), seat)
        way = find_way(
            realm, self.to, lambda at: at == home, _step_cost(realm, self.country), self.via
        )
        move = Move(
            country=self.country,
            seat=seat,
            origin=home,
            at=home,
            route=way[1:],
            turn=realm.clock.filing,
            with_treasury=with_treasury,
        )
        return _receipt(realm, realm.put(move))


class MoveCapitol(_Moving, kind="move_capitol"):
    treasury_stays: bool = False

    def apply(self, realm: Realm) -> Receipt:
        self.require_castle(realm, Seat.CAPITOL)
        begun = sites.begun(realm, self.country, self.to, AssetKind.SETTLEMENT)
        if begun or realm.holdings[self.to].settlement:
            message = (
                f"{self.to} already has a settlement, or is building one, so there is no room for "
                "the City."
            )
            raise Refusal("slot_taken", message, "X4")
        return self.set_out(realm, Seat.CAPITOL, with_treasury=not self.treasury_stays)


class MoveTreasury(_Moving, kind="move_treasury"):
    def apply(self, realm: Realm) -> Receipt:
        self.require_castle(realm, Seat.TREASURY)
        return self.set_out(realm, Seat.TREASURY)


def own_move(realm: Realm, country: CountryId) -> Move:
    return realm.find(Move, country, "move of the Capitol or Treasury")


class RerouteMove(Filing, kind="reroute_move"):
    via: tuple[Hex, ...] = ()

    def apply(self, realm: Realm) -> Receipt:
        move, cost = own_move(realm, self.country), _step_cost(realm, self.country)
        way = find_way(realm, move.route[-1], lambda at: at == move.at, cost, self.via)
        return _receipt(realm, realm.change(move, route=way[1:]))


class WithdrawMove(Filing, kind="withdraw_move"):
    def apply(self, realm: Realm) -> Receipt:
        move = own_move(realm, self.country)
        realm.drop(move)
        return Receipt(f"The {move.seat.title()} stays at {move.origin}.")


def clear_the_way(realm: Realm) -> None:
    """X5: the lock decides whether each move advances at its event."""
    for move in list(realm.moves.values()):
        blocked = is_blocked(realm, move)
        realm.change(move, advancing=not blocked and not realm.at_war(move.country))
        if blocked:
            text = (
                f"The way of your {move.seat.title()} is blocked. Give it a new route, or call "
                "off the move."
            )
            realm.tell(move.country, "march", text, at=move.at)


def cancel_impossible(realm: Realm) -> None:
    for move in list(realm.moves.values()):
        to = move.route[-1]
        lost = not realm.owns_castle(move.country, to)
        crowded = not lost and move.seat is Seat.CAPITOL and realm.holdings[to].settlement
        if lost or crowded or _home(realm.countries[move.country], move.seat) != move.origin:
            realm.drop(move)
            text = f"Your {move.seat.title()} can no longer move from {move.origin} to {to}."
            realm.tell(move.country, "march", text, at=to)


def advance(realm: Realm) -> None:
    cancel_impossible(realm)
    for _, move in sorted(realm.moves.items()):
        if not move.advancing:
            continue
        if len(move.route) > 1:
            realm.change(move, at=move.route[0], route=move.route[1:], advancing=False)
        else:
            _arrive(realm, move, move.route[0])


def _arrive(realm: Realm, move: Move, to: Hex) -> None:
    realm.drop(move)
    country = realm.countries[move.country]
    if move.seat is Seat.TREASURY or (move.with_treasury and country.treasury == move.origin):
        realm.change(country, treasury=to)
        realm.tell(country.id, "march", f"Your Treasury is now at {to}.", at=to)
    if move.seat is Seat.CAPITOL:
        old = realm.holdings[move.origin]
        realm.change(realm.holdings[to], settlement=old.settlement)
        realm.change(old, settlement=None)
        realm.change(
            country,
            capitol=to,
            refused_upkeep=tuple(at for at in country.refused_upkeep if at != to),
        )
        realm.proclaim("transfer", f"{country.name} moved its Capitol to {to}.", at=to)
