"""Giving and selling hexes and ships (X1 to X3, X6)."""

from dataclasses import replace

from club.refusals import Refusal, not_found
from club.text import listing
from realm.rules import land, land_event, ledger, money, ships
from realm.rules.command import Filing, Receipt
from realm.rules.grid import Hex, position
from realm.rules.records import CountryId, Offer
from realm.rules.reference import Stones
from realm.rules.state import Account, Posting, Realm


def describe(realm: Realm, offer: Offer) -> str:
    ship = realm.ships.get(offer.ship or "")
    return f"the {ships.describe(realm, ship)}" if ship else "a ship" if offer.ship else offer.at


def work_warning(realm: Realm, at: Hex) -> str:
    """B7: what the owner loses by giving the hex away. The taker may not be told of it."""
    works = (w for w in realm.works.values() if (w.at, w.country) == (at, realm.owner(at)))
    names = listing(realm.assets[work.asset].name for work in works)
    return names and f"Your {names} there will be lost, with no refund, unless finished first."


def in_escrow(realm: Realm) -> Stones:
    """X6: the prices that buyers have paid, and sellers have yet to receive."""
    return sum(offer.price for offer in realm.offers.values() if offer.turn is not None)


def _require_peace(realm: Realm, *countries: CountryId) -> None:
    for country in countries:
        if realm.live_wars(country):
            message = f"{realm.name(country)} cannot give or take land until its war has ended."
            raise Refusal("at_war", message, "X2")


class _Offering(Filing):
    to: CountryId
    price: Stones = 0

    def offer(self, realm: Realm, at: Hex, ship: str | None = None) -> Receipt:
        ledger.require_amount(self.price, least=0)
        offer = Offer(
            id=realm.stamp.id, giver=self.country, taker=self.to, at=at, ship=ship, price=self.price
        )
        realm.put(offer)
        terms = f"for {realm.settings.money(self.price)}" if self.price else "as a gift"
        giver, taker = realm.name(self.country), realm.name(self.to)
        text = f"{giver} offers {describe(realm, offer)} to {taker}, {terms}."
        realm.tell(self.to, "offer", text, at=at)
        return Receipt(text, id=offer.id)


class OfferHex(_Offering, kind="offer_hex"):
    at: Hex

    def apply(self, realm: Realm) -> Receipt:
        money.require_other(realm, self.country, self.to)
        _require_peace(realm, self.country, self.to)
        land_event.require_free(realm, self.country)
        land.require_own(realm, self.country, self.at, "X1")
        country = realm.country(self.country)
        if self.at in country.founding:
            message = f"{self.at} is one of your founding hexes, which cannot be given away."
            raise Refusal("original_hex", message, "X1")
        if self.at in (country.capitol, country.treasury):
            message = f"{self.at} holds your Capitol or Treasury. Move it first."
            raise Refusal("seat_of_power", message, "X1")
        receipt = self.offer(realm, self.at)
        return replace(receipt, text=f"{receipt.text} {work_warning(realm, self.at)}".strip())


class OfferShip(_Offering, kind="offer_ship"):
    ship: str

    def apply(self, realm: Realm) -> Receipt:
        money.require_other(realm, self.country, self.to)
        ship = ships.require_idle(realm, self.country, self.ship)
        return self.offer(realm, ship.at, ship.id)


class AcceptOffer(Filing, kind="accept_offer"):
    offer: str

    def apply(self, realm: Realm) -> Receipt:
        offer = realm.offers.get(self.offer)
        if offer is None or offer.taker != self.country or offer.turn is not None:
            raise not_found("open offer")
        if offer.ship is None:
            land_event.require_free(realm, self.country)
        what, turn = describe(realm, offer), realm.clock.filing
        money.count_as_sent(realm, realm.country(self.country), offer.price)
        why = f"Held for {realm.name(offer.giver)}: the price of {what}"
        ledger.post(realm, Posting(self.country, Account.ESCROW, offer.price, why))
        realm.change(offer, turn=turn, paid_during=realm.clock.current)
        taker = realm.name(self.country)
        text = f"{taker} accepts {what}, which changes hands at the end of {realm.when(turn)}."
        realm.tell(offer.giver, "offer", text, at=offer.at)
        return Receipt(text, cost=offer.price, due=turn, id=offer.id)


class WithdrawOffer(Filing, kind="withdraw_offer"):
    """Either side takes it back or turns it down, at any time before it passes."""

    offer: str

    def apply(self, realm: Realm) -> Receipt:
        offer = realm.find_own(self.country, Offer, self.offer, "offer")
        refund = offer.price if offer.turn is not None and offer.taker == self.country else 0
        return Receipt(void(realm, offer, f"{realm.name(self.country)} withdrew"), cost=-refund)


def void(realm: Realm, offer: Offer, why: str) -> str:
    """X6: cancels an offer. Its price is refunded, and no longer counts as sent."""
    what = describe(realm, offer)
    realm.drop(offer)
    if offer.turn is not None:
        ledger.post(
            realm, Posting(Account.ESCROW, offer.taker, offer.price, f"Refund: the price of {what}")
        )
        if offer.paid_during == realm.clock.current:
            taker = realm.countries[offer.taker]
            realm.change(taker, sent=max(0, taker.sent - offer.price))
    text = f"The transfer of {what} is off, because {why}."
    for country in (offer.giver, offer.taker):
        realm.tell(country, "offer", text, at=offer.at)
    return text


def void_impossible(realm: Realm) -> None:
    """Cancels the offers that X2 forbids, and those of something that the giver cannot now give."""
    for offer in list(realm.offers.values()):
        giver = realm.countries[offer.giver]
        if offer.ship is not None:
            ship = realm.ships.get(offer.ship)
            if ship is None or ship.owner != giver.id:
                void(realm, offer, f"{giver.name} has lost it")
        elif realm.live_wars(offer.giver) or realm.live_wars(offer.taker):
            void(realm, offer, "war has been declared")
        elif realm.owner(offer.at) != giver.id or offer.at in (giver.capitol, giver.treasury):
            void(realm, offer, f"{giver.name} can no longer give it")


def carry_out(realm: Realm) -> None:
    void_impossible(realm)
    for offer in sorted(realm.offers.values(), key=lambda offer: position(offer.at)):
        if offer.turn is None or offer.turn > realm.clock.current:
            continue
        if offer.ship and ships.in_battle(realm, offer.ship):
            continue  # Its battle was postponed.
        what = describe(realm, offer)
        realm.drop(offer)
        if offer.ship:
            realm.change(realm.ships[offer.ship], owner=offer.taker)
        else:
            land.hand_over(realm, offer.at, offer.taker)
        giver, taker = realm.name(offer.giver), realm.name(offer.taker)
        ledger.post(
            realm, Posting(Account.ESCROW, offer.giver, offer.price, f"Sale of {what} to {taker}")
        )
        realm.proclaim("transfer", f"{giver} handed {what} to {taker}.", at=offer.at)
