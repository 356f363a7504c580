"""Founding, money, building and transfers."""

from realm.casebook.steps.registry import verb
from realm.casebook.table import Table
from realm.rules.building import Build, Upgrade
from realm.rules.founding import Found
from realm.rules.grid import Hex
from realm.rules.lapse import ConfirmLapse
from realm.rules.money import AskForCoin, HandOverCoin, SendMoney
from realm.rules.seasons import RefuseUpkeep
from realm.rules.seats import MoveCapitol, MoveTreasury
from realm.rules.transfers import AcceptOffer, OfferHex, OfferShip


@verb
def found(table: Table, country: str, land: list[Hex], allowance: str = "") -> None:
    table.run(
        Found(country=table.enrol(country), name=country, land=tuple(land), allowance=allowance)
    )


@verb
def confirm_lapse(table: Table, country: str) -> None:
    table.run(ConfirmLapse(country=table.id(country)))


@verb
def send_money(table: Table, by: str, to: str, stones: int) -> None:
    table.file(SendMoney, by, to=table.id(to), stones=stones)


@verb
def withdraw_coin(table: Table, by: str, stones: int) -> None:
    request = table.file(AskForCoin, by, stones=stones).id
    table.run(HandOverCoin(country=table.id(by), stones=stones, request=request))


@verb
def refuse_upkeep(table: Table, by: str, at: Hex) -> None:
    table.file(RefuseUpkeep, by, at=at)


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
def give_hex(table: Table, by: str, to: str, at: Hex, price: int = 0) -> None:
    offer = table.file(OfferHex, by, to=table.id(to), at=at, price=price)
    table.file(AcceptOffer, to, offer=offer.id)


@verb
def give_ship(table: Table, by: str, to: str, at: Hex, price: int = 0) -> None:
    offer = table.file(OfferShip, by, to=table.id(to), ship=table.ship(at, by), price=price)
    table.file(AcceptOffer, to, offer=offer.id)


@verb
def move_capitol(table: Table, by: str, to: Hex, treasury_stays: bool = False) -> None:
    table.file(MoveCapitol, by, to=to, treasury_stays=treasury_stays)


@verb
def move_treasury(table: Table, by: str, to: Hex) -> None:
    table.file(MoveTreasury, by, to=to)
