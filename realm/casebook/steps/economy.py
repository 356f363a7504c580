"""Founding, money, building and transfers."""

from club.refusals import not_found
from realm.casebook.game import CaseError, CaseGame
from realm.casebook.steps.registry import verb
from realm.rules.building import Build, Upgrade
from realm.rules.founding import Found, ProposeLand
from realm.rules.grid import Hex
from realm.rules.lapse import ConfirmLapse
from realm.rules.money import AskForCoin, HandOverCoin, PayInCoin, SendMoney
from realm.rules.naming import NameHex
from realm.rules.prizes import PlacePrize
from realm.rules.seasons import OrderUpkeep, RefuseUpkeep
from realm.rules.seats import MoveCapitol, MoveTreasury
from realm.rules.transfers import AcceptOffer, OfferHex, OfferShip


@verb
def propose(game: CaseGame, country: str, land: list[Hex]) -> None:
    game.enrol(country)
    game.file(ProposeLand, country, land=tuple(land))


@verb
def found(
    game: CaseGame,
    country: str,
    land: list[Hex],
    allowance: str = "",
    criteria: list[str] | None = None,
) -> None:
    game.run(
        Found(
            country=game.enrol(country),
            name=country,
            land=tuple(land),
            allowance=allowance,
            criteria=tuple(criteria or ()),
        )
    )


@verb
def confirm_lapse(game: CaseGame, country: str) -> None:
    game.run(ConfirmLapse(country=game.id(country)))


@verb
def send_money(game: CaseGame, by: str, to: str, stones: int) -> None:
    game.file(SendMoney, by, to=game.id(to), stones=stones)


@verb
def ask_for_coin(game: CaseGame, by: str, stones: int) -> None:
    game.file(AskForCoin, by, stones=stones)


@verb
def pay_in_coin(game: CaseGame, country: str, stones: int) -> None:
    game.run(PayInCoin(country=game.id(country), stones=stones))


@verb
def withdraw_coin(game: CaseGame, by: str, stones: int) -> None:
    request = game.file(AskForCoin, by, stones=stones).id
    game.run(HandOverCoin(country=game.id(by), stones=stones, request=request))


@verb
def name_hex(game: CaseGame, by: str, at: Hex, name: str = "") -> None:
    game.file(NameHex, by, at=at, name=name)


@verb
def refuse_upkeep(game: CaseGame, by: str, at: Hex, refuse: bool = True) -> None:
    game.file(RefuseUpkeep, by, at=at, refuse=refuse)


@verb
def order_upkeep(game: CaseGame, by: str, hexes: list[Hex]) -> None:
    game.file(OrderUpkeep, by, hexes=tuple(hexes))


@verb
def build(game: CaseGame, by: str, asset: str, at: Hex) -> None:
    game.file(Build, by, asset=asset, at=at)


@verb
def queue_build(game: CaseGame, by: str, asset: str, at: Hex) -> None:
    game.file(Build, by, asset=asset, at=at, queue=True)


@verb
def upgrade(game: CaseGame, by: str, at: Hex, to: str, queue: bool = False) -> None:
    game.file(Upgrade, by, asset=to, at=at, queue=queue)


@verb
def place_prize(game: CaseGame, by: str, at: Hex = "") -> None:
    waiting = [prize for prize in game.realm.prizes.values() if prize.country == game.id(by)]
    if len(waiting) > 1:
        raise CaseError(f"{by} has several prizes: place each before the next is won")
    game.file(PlacePrize, by, prize=waiting[0].id if waiting else "", at=at)


@verb
def offer_hex(game: CaseGame, by: str, to: str, at: Hex, price: int = 0) -> None:
    game.file(OfferHex, by, to=game.id(to), at=at, price=price)


@verb
def offer_ship(game: CaseGame, by: str, to: str, at: Hex, price: int = 0) -> None:
    game.file(OfferShip, by, to=game.id(to), ship=game.ship(at, by), price=price)


@verb
def accept(game: CaseGame, by: str, at: Hex) -> None:
    offer = next((offer for offer in game.realm.offers.values() if offer.at == at), None)
    if offer is None:
        raise not_found("open offer")
    game.file(AcceptOffer, by, offer=offer.id)


@verb
def give_hex(game: CaseGame, by: str, to: str, at: Hex, price: int = 0) -> None:
    offer_hex(game, by, to, at, price)
    accept(game, to, at)


@verb
def give_ship(game: CaseGame, by: str, to: str, at: Hex, price: int = 0) -> None:
    offer_ship(game, by, to, at, price)
    accept(game, to, at)


@verb
def move_capitol(game: CaseGame, by: str, to: Hex, treasury_stays: bool = False) -> None:
    game.file(MoveCapitol, by, to=to, treasury_stays=treasury_stays)


@verb
def move_treasury(game: CaseGame, by: str, to: Hex) -> None:
    game.file(MoveTreasury, by, to=to)
