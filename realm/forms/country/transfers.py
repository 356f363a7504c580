"""Sailing, giving and selling, moving seats, and passage."""

from collections.abc import Iterable
from typing import ClassVar

from django import forms

from realm.forms.country.base import FilingForm, choice, country_choice, drawn_route, record_id
from realm.forms.fields import HexField, StonesField
from realm.rules import land_event, passage, seats, ships, transfers
from realm.rules.command import Filing
from realm.rules.grid import Hex
from realm.rules.records import Way

_NO_SHIP = "This country has no ship. Build one in the sea beside its land."


class SailForm(FilingForm):
    rule = ships.Sail
    title = "Sail a ship"
    button = "Set sail"
    intro = "An empty ship sails free, 12 hexes an event. To carry a party, file its search or war."
    picks = {"at": "one"}

    ship = choice("Ship")
    at = HexField(label="To")

    def prepare(self) -> None:
        self.set_choices("ship", self.ship_names(), _NO_SHIP)

    def command(self) -> Filing:
        data = self.cleaned_data
        return ships.Sail(country=self.country, ship=data["ship"], to=data["at"])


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
    intro = "Once accepted, it passes with all that is on it. It uses both countries’ Land Event."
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
    intro = "Once accepted, it passes at the close of the event. On offer, it takes no orders."
    field_order = ["ship"]

    ship = choice("Ship")

    def prepare(self) -> None:
        self.set_choices("ship", self.ship_names(), _NO_SHIP)
        super().prepare()


class AcceptOfferForm(FilingForm):
    rule = transfers.AcceptOffer
    title = "Accept an offer"
    button = "Accept"
    intro = "Any price is paid now, and comes back if the transfer is void."

    offer = record_id()

    def prepare(self) -> None:
        offer = self.realm.offers.get(self.so_far("offer"))
        if offer is None or offer.taker != self.country or offer.turn is not None:
            self.lacking = "No such offer is open."


class MoveTreasuryForm(FilingForm):
    rule: ClassVar[type[Filing]] = seats.MoveTreasury
    title = "Move the Treasury"
    button = "Move it"
    intro = "It goes in secret to another Castle of yours, an event a hex, on your Land Event."
    picks = {"at": "one", "via": "route"}
    further = ("via",)

    at = HexField(label="To the Castle at")
    via = drawn_route()

    def prepare(self) -> None:
        if castles := self.offered():
            self.initial.setdefault("at", castles[0])
        else:
            self.lacking = "It moves to another Castle of yours, and you have none. Build one."

    def home(self) -> Hex:
        return self.realm.country(self.country).treasury

    def offered(self) -> list[Hex]:
        return [at for at in self.own_land() if self.realm.has_castle(at) and at != self.home()]

    def command(self) -> Filing:
        data = self.cleaned_data
        return seats.MoveTreasury(country=self.country, to=data["at"], via=data["via"])


class MoveCapitolForm(MoveTreasuryForm):
    rule = seats.MoveCapitol
    title = "Move the Capitol"
    intro = (
        "It goes with its City to another Castle of yours that has no settlement, "
        "an event a hex, on your Land Event."
    )

    treasury_stays = forms.BooleanField(label="Leave the Treasury where it is", required=False)

    def home(self) -> Hex:
        return self.realm.country(self.country).capitol

    def command(self) -> Filing:
        data = self.cleaned_data
        return seats.MoveCapitol(
            country=self.country,
            to=data["at"],
            via=data["via"],
            treasury_stays=data["treasury_stays"],
        )


class RerouteMoveForm(FilingForm):
    rule = seats.RerouteMove
    title = "Reroute the move"
    button = "Take this way"
    intro = "It goes on from where it stands, an event a hex."
    picks = {"via": "route"}

    via = drawn_route()

    def prepare(self) -> None:
        if self.country not in self.realm.moves:
            self.lacking = "Neither the Capitol nor the Treasury is on the move."


class PassageForm(FilingForm):
    rule = passage.AskPassage
    title = "Passage"
    button = "Send it"
    intro = (
        "A party crosses another country’s land only with its leave. Only you two know of a deal."
    )
    done = "realm:passage"

    other = country_choice("With")
    deal = forms.ChoiceField(
        widget=forms.RadioSelect,
        initial="ask",
        choices={
            "ask": "Ask to cross its land",
            "land": "Let it cross our land",
            "sea": "Offer passage at sea, both ways",
        },
    )

    def prepare(self) -> None:
        self.list_countries("other")

    def command(self) -> Filing:
        other, deal = self.cleaned_data["other"], self.cleaned_data["deal"]
        if deal == "ask":
            return passage.AskPassage(country=self.country, of=other)
        return passage.GrantPassage(country=self.country, to=other, over=Way(deal))
