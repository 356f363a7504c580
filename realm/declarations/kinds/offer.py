"""Giving or selling a hex or a ship, and accepting the offer."""

from collections.abc import Iterable, Iterator

from club.submissions import Terms
from club.text import listing
from realm.declarations.base import Kind, Section
from realm.declarations.forms import FilingForm, choice, country_choice, record_id
from realm.declarations.hex_panel import HexOption, HexPanel
from realm.forms.fields import HexField, StonesField
from realm.rules import land_event, transfers
from realm.rules.grid import Hex
from realm.rules.records import CountryId, Offer
from realm.rules.state import Realm
from realm.selectors import terms
from realm.selectors.country import results
from realm.selectors.country.filer import Filer
from realm.selectors.country.items import ActionItem, button, link
from realm.selectors.under_way import UnderWay


class _OfferForm(FilingForm):
    button = "Make the offer"

    to = country_choice("To")
    price = StonesField(min_value=0, required=False, help_text="Leave it empty for a gift.")

    def prepare(self) -> None:
        self.list_countries("to")

    def clean_price(self) -> int:
        return self.cleaned_data["price"] or 0


class OfferHexForm(_OfferForm):
    rule = transfers.OfferHex
    title = "Offer a hex"
    intro = (
        "If the offer is accepted, the hex changes hands with everything on it. This uses the "
        "Land Event of both countries, so neither can search meanwhile."
    )
    picks = {"at": "one"}
    field_order = ["at"]

    at = HexField(label="Hex")

    def offered(self) -> Iterable[Hex]:
        home = self.realm.country(self.country)
        kept = {*home.founding, home.capitol, home.treasury}
        return [at for at in self.own_land() if at not in kept]

    def probe(self) -> None:
        land_event.require_free(self.realm, self.country)


class OfferShipForm(_OfferForm):
    rule = transfers.OfferShip
    title = "Offer a ship"
    intro = (
        "If the offer is accepted, the ship changes hands at the end of the event. It cannot "
        "sail while it is on offer."
    )
    field_order = ["ship"]

    ship = choice("Ship")

    def prepare(self) -> None:
        self.list_ships("ship")
        super().prepare()


class AcceptOfferForm(FilingForm):
    rule = transfers.AcceptOffer
    title = "Accept an offer"
    button = "Accept"
    intro = "You pay the price now, and get it back if the deal falls through."

    offer = record_id()

    def prepare(self) -> None:
        offer = self.realm.offers.get(self.so_far("offer"))
        if offer is None or offer.taker != self.country or offer.turn is not None:
            self.lacking = "No such offer is open."
        elif offer.ship is None:
            self.intro = f"{_what_passes(self.realm, offer.at)} {self.intro}"


def _what_passes(realm: Realm, at: Hex) -> str:
    """The giver's building work is secret, so the warning is given whether there is any or not."""
    holding = realm.holdings[at]
    built = filter(None, (holding.structure, holding.settlement))
    things = [f"a {realm.assets[key].name}" for key in built]
    if holding.mine is not None:
        things.append(f"a mine worth {realm.settings.money(holding.mine)} a season")
    return (
        f"{at} is {realm.grid.terrain[at]}, with {listing(things) or 'nothing built on it'}. "
        "Any building work that is unfinished when it changes hands is lost, and you do not get it."
    )


class _OfferKind(Kind):
    summary = "A gift or a sale"

    def any_taker(self) -> CountryId | None:
        """A country to preview the offer with, at peace if possible. The form asks which."""
        others = (other.id for other in self.realm.living() if other.id != self.country)
        return min(others, key=lambda other: bool(self.realm.live_wars(other)), default=None)


class OfferHexKind(_OfferKind, order=140):
    form = OfferHexForm
    listed = Section.LAND_EVENTS, 40

    def obstacle(self) -> str:
        if set(self.filer.own_land).issubset(self.filer.state.founding):
            return "Any hex but the ones that you started with"
        return self.filer.land_event_obstacle()

    def options(self, panel: HexPanel) -> Iterator[HexOption]:
        spare = panel.is_own and panel.at not in self.filer.state.founding
        if spare and (taker := self.any_taker()):
            offer = transfers.OfferHex(country=self.country, to=taker, at=panel.at)
            yield panel.option("Offer this hex to a country", offer)


class OfferShipKind(_OfferKind, order=90):
    form = OfferShipForm
    listed = Section.DEALINGS, 20

    def obstacle(self) -> str:
        return self.filer.ship_obstacle()

    def options(self, panel: HexPanel) -> Iterator[HexOption]:
        for ship in panel.nearest_ships:
            if ship.at == panel.at and (taker := self.any_taker()):
                offer = transfers.OfferShip(country=self.country, to=taker, ship=ship.id)
                label = f"Offer this {self.realm.assets[ship.asset].name} to a country"
                yield panel.option(label, offer, ship=ship.id)


class AcceptOfferKind(Kind, order=60):
    form = AcceptOfferForm
    buttons = (transfers.WithdrawOffer,)

    def needs(self) -> Iterator[ActionItem]:
        realm, country = self.realm, self.country
        for offer in realm.offers.values():
            if offer.taker != country or offer.turn is not None:
                continue
            decline = transfers.WithdrawOffer(country=country, offer=offer.id)
            actions = [button("Decline", decline, "Decline this offer?")]
            if not results.forbids(realm, transfers.AcceptOffer(country=country, offer=offer.id)):
                accept = link("Accept…", "accept_offer", country, primary=True, offer=offer.id)
                actions.insert(0, accept)
            price = realm.settings.money(offer.price)
            detail = f"The price is {price}." if offer.price else "It is a gift."
            if not offer.ship:
                detail += " Accepting uses your Land Event, so you cannot search meanwhile."
                detail += f" {_what_passes(realm, offer.at)}"
            title = f"{realm.name(offer.giver)} offers you {transfers.describe(realm, offer)}"
            yield ActionItem(title, detail, actions)


class OfferUnderWay(UnderWay[Offer], record=Offer, order=60):
    def countries(self) -> tuple[CountryId, ...]:
        return self.record.giver, self.record.taker

    def title(self, country: CountryId) -> str:
        offer, name = self.record, self.realm.name
        other = f"to {name(offer.taker)}" if country == offer.giver else f"from {name(offer.giver)}"
        return f"Transfer of {transfers.describe(self.realm, offer)} {other}"

    def item(self, filer: Filer) -> ActionItem | None:
        offer = self.record
        if offer.turn is not None:
            state = f"It changes hands at the end of {self.realm.when(offer.turn)}."
            if offer.price:
                state += " If it is withdrawn, the price is refunded."
        elif filer.country == offer.giver:
            state = "It has not been answered yet."
        else:
            return None
        if filer.country == offer.giver and offer.ship is None:
            state = f"{state} {transfers.work_warning(self.realm, offer.at)}".strip()
        price = f"for {self.realm.settings.money(offer.price)}" if offer.price else "as a gift"
        question = f"Call off the transfer of {transfers.describe(self.realm, offer)}?"
        withdraw = transfers.WithdrawOffer(country=filer.country, offer=offer.id)
        actions = [button("Withdraw", withdraw, question)]
        return ActionItem(f"{self.title(filer.country)}, {price}", state, actions)

    def desk_line(self, country: CountryId) -> str:
        turn = self.record.turn
        state = "not yet accepted" if turn is None else f"at {self.realm.when(turn)}"
        return f"{self.title(country)}, {state}"


@terms.at_stake.register
def _at_stake(command: transfers.WithdrawOffer, seen: Realm) -> Terms:
    return {"The offer": "accepted" if seen.offers[command.offer].turn else "not yet answered"}
