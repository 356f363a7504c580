"""Founding, money, building and transfers."""

from club.refusals import not_found
from realm.casebook.steps.registry import verb
from realm.casebook.table import CaseError, Table
from realm.rules.building import Build, Upgrade
from realm.rules.founding import Found, ProposeLand
from realm.rules.grid import Hex
from realm.rules.lapse import ConfirmLapse
from realm.rules.money import AskForCoin, HandOverCoin, PayInCoin, SendMoney
from realm.rules.prizes import PlacePrize
from realm.rules.seasons import OrderUpkeep, RefuseUpkeep
from realm.rules.seats import MoveCapitol, MoveTreasury
from realm.rules.transfers import AcceptOffer, OfferHex, OfferShip


@verb
def propose(table: Table, country: str, land: list[Hex]) -> None:
    table.enrol(country)
    table.file(ProposeLand, country, land=tuple(land))


@verb
def found(
    table: Table,
    country: str,
    land: list[Hex],
    allowance: str = "",
    criteria: list[str] | None = None,
) -> None:
    table.run(
        Found(
            country=table.enrol(country),
            name=country,
            land=tuple(land),
            allowance=allowance,
            criteria=tuple(criteria or ()),
        )
    )


@verb
def confirm_lapse(table: Table, country: str) -> None:
    table.run(ConfirmLapse(country=table.id(country)))


@verb
def send_money(table: Table, by: str, to: str, stones: int) -> None:
    table.file(SendMoney, by, to=table.id(to), stones=stones)


@verb
def ask_for_coin(table: Table, by: str, stones: int) -> None:
    table.file(AskForCoin, by, stones=stones)


@verb
def pay_in_coin(table: Table, country: str, stones: int) -> None:
    table.run(PayInCoin(country=table.id(country), stones=stones))


@verb
def withdraw_coin(table: Table, by: str, stones: int) -> None:
    request = table.file(AskForCoin, by, stones=stones).id
    table.run(HandOverCoin(country=table.id(by), stones=stones, request=request))


@verb
def refuse_upkeep(table: Table, by: str, at: Hex, refuse: bool = True) -> None:
    table.file(RefuseUpkeep, by, at=at, refuse=refuse)


@verb
def order_upkeep(table: Table, by: str, hexes: list[Hex]) -> None:
    table.file(OrderUpkeep, by, hexes=tuple(hexes))


@verb
def build(table: Table, by: str, asset: str, at: Hex) -> None:
    table.file(Build, by, asset=asset, at=at)


@verb
def queue_build(table: Table, by: str, asset: str, at: Hex) -> None:
    table.file(Build, by, asset=asset, at=at, queue=True)


@verb
def upgrade(table: Table, by: str, at: Hex, to: str, queue: bool = False) -> None:
    table.file(Upgrade, by, asset=to, at=at, queue=queue)


@verb
def place_prize(table: Table, by: str, at: Hex = "") -> None:
    waiting = [prize for prize in table.realm.prizes.values() if prize.country == table.id(by)]
    if len(waiting) > 1:
        raise CaseError(f"{by} has several prizes: place each before the next is won")
    table.file(PlacePrize, by, prize=waiting[0].id if waiting else "", at=at)


@verb
def offer_hex(table: Table, by: str, to: str, at: Hex, price: int = 0) -> None:
    table.file(OfferHex, by, to=table.id(to), at=at, price=price)


@verb
def offer_ship(table: Table, by: str, to: str, at: Hex, price: int = 0) -> None:
    table.file(OfferShip, by, to=table.id(to), ship=table.ship(at, by), price=price)


@verb
def accept(table: Table, by: str, at: Hex) -> None:
    offer = next((offer for offer in table.realm.offers.values() if offer.at == at), None)
    if offer is None:
        raise not_found("open offer")
    table.file(AcceptOffer, by, offer=offer.id)


@verb
def give_hex(table: Table, by: str, to: str, at: Hex, price: int = 0) -> None:
    offer_hex(table, by, to, at, price)
    accept(table, to, at)


@verb
def give_ship(table: Table, by: str, to: str, at: Hex, price: int = 0) -> None:
    offer_ship(table, by, to, at, price)
    accept(table, to, at)


@verb
def move_capitol(table: Table, by: str, to: Hex, treasury_stays: bool = False) -> None:
    table.file(MoveCapitol, by, to=to, treasury_stays=treasury_stays)


@verb
def move_treasury(table: Table, by: str, to: Hex) -> None:
    table.file(MoveTreasury, by, to=to)
