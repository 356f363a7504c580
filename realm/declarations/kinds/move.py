"""Moving the Treasury or the Capitol."""

from collections.abc import Iterator
from typing import ClassVar

from django import forms

from club.submissions import Terms
from realm.declarations.base import Kind, Section
from realm.declarations.forms import FilingForm, drawn_route
from realm.declarations.hex_panel import HexOption, HexPanel
from realm.forms.fields import HexField
from realm.map.drawing.features import MapRoute
from realm.rules import seats
from realm.rules.command import Filing
from realm.rules.grid import Hex
from realm.rules.records import CountryId, Move, Seat, Turn
from realm.rules.state import Realm
from realm.selectors import terms
from realm.selectors.country.filer import Filer
from realm.selectors.country.items import ActionItem, button, link
from realm.selectors.map import day_of
from realm.selectors.under_way import BLOCKED, AdminAction, UnderWay, war_delay


class MoveTreasuryForm(FilingForm):
    rule: ClassVar[type[Filing]] = seats.MoveTreasury
    title = "Move the Treasury"
    button = "Move it"
    intro = (
        "It moves in secret to another of your Castles, one hex at each event. This uses your "
        "Land Event, so you cannot search or attack meanwhile."
    )
    picks = {"at": "one", "via": "route"}
    further = ("via",)
    renamed = {"at": "to"}

    at = HexField(label="To the Castle at")
    via = drawn_route()

    def prepare(self) -> None:
        if castles := self.offered():
            self.initial.setdefault("at", castles[0])
        else:
            self.lacking = (
                "It can move only to another of your Castles. Build a second Castle first."
            )

    def home(self) -> Hex:
        return self.realm.country(self.country).treasury

    def offered(self) -> list[Hex]:
        return [at for at in self.own_land() if self.realm.has_castle(at) and at != self.home()]


class MoveCapitolForm(MoveTreasuryForm):
    rule = seats.MoveCapitol
    title = "Move the Capitol"
    intro = (
        "It moves with its City to another of your Castles that has no settlement, one hex at "
        "each event. This uses your Land Event, so you cannot search or attack meanwhile."
    )

    treasury_stays = forms.BooleanField(label="Leave the Treasury where it is", required=False)

    def home(self) -> Hex:
        return self.realm.country(self.country).capitol


class RerouteMoveForm(FilingForm):
    rule = seats.RerouteMove
    title = "Reroute the move"
    button = "Take this way"
    intro = "It carries on from where it is now, one hex at each event."
    picks = {"via": "route"}

    via = drawn_route()

    def prepare(self) -> None:
        if self.country not in self.realm.moves:
            self.lacking = "Neither the Capitol nor the Treasury is on the move."


class _MoveKind(Kind):
    seat: ClassVar[Seat]
    rule: ClassVar[type[seats.MoveCapitol | seats.MoveTreasury]]
    summary = "One hex at each event"

    def obstacle(self) -> str:
        if sum(map(self.realm.has_castle, self.filer.own_land)) < 2:
            return "Needs a second Castle"
        return self.filer.land_event_obstacle()

    def options(self, panel: HexPanel) -> Iterator[HexOption]:
        home = getattr(self.filer.state, self.seat)
        if panel.is_own and self.realm.has_castle(panel.at) and panel.at != home:
            move = self.rule(country=self.country, to=panel.at)
            yield panel.option(f"Move the {self.seat.title()} here", move)


class MoveCapitolKind(_MoveKind, order=120):
    seat, rule = Seat.CAPITOL, seats.MoveCapitol
    form = MoveCapitolForm
    listed = Section.LAND_EVENTS, 50


class MoveTreasuryKind(_MoveKind, order=130):
    seat, rule = Seat.TREASURY, seats.MoveTreasury
    form = MoveTreasuryForm
    other_forms = (RerouteMoveForm,)
    buttons = (seats.WithdrawMove,)
    listed = Section.LAND_EVENTS, 60


def withdrawal(move: Move) -> Filing:
    return seats.WithdrawMove(country=move.country)


class MoveUnderWay(UnderWay[Move], record=Move, order=30):
    admin_actions = (AdminAction("withdraw", "Withdraw the move", withdrawal),)

    def due(self) -> Turn:
        return seats.due(self.realm, self.record)

    def delay(self) -> str:
        return war_delay(self.realm, self.record.country, self.due())

    def item(self, filer: Filer) -> ActionItem:
        move, seat = self.record, self.record.seat.title()
        blocked, when = seats.is_blocked(self.realm, move), self.realm.when(self.due())
        if blocked:
            state = BLOCKED
        elif note := filer.prospects.of(move).note:
            state = f"It is at {move.at}. {note}"
        else:
            state = f"It is at {move.at}, and arrives at the end of {when}."
        return ActionItem(
            f"The {seat} is moving to {move.route[-1]}",
            state,
            [
                link("Reroute", "reroute_move", move.country),
                button("Call it off", withdrawal(move), f"Leave the {seat} at {move.origin}?"),
            ],
            urgent=blocked,
        )

    def desk_line(self, country: CountryId) -> str:
        move, when = self.record, self.delay() or f"by {self.realm.when(self.due())}"
        return f"The {move.seat.title()} moves to {move.route[-1]}, {when}"

    def journey(self) -> MapRoute:
        move, arrival = self.record, self.delay() or day_of(self.realm, self.due())
        return MapRoute(move.country, (move.at, *move.route), move.seat.title(), arrival)


@terms.at_stake.register
def _at_stake(command: seats.WithdrawMove, seen: Realm) -> Terms:
    return {"Moving to": seen.moves[command.country].route[-1]}
