"""Searches and invasions, and a change of route."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any, ClassVar

from django import forms

from club.refusals import Refusal
from realm.forms.country.base import FilingForm, choice, drawn_route, record_id
from realm.forms.fields import HexesField, HexField
from realm.rules import land_event, searches
from realm.rules.command import Filing
from realm.rules.grid import Hex
from realm.rules.journeys import Expedition, Journey, Reroute
from realm.rules.records import WarStage
from realm.rules.war import declarations, machine, standing_orders
from realm.selectors import leaders


def _swift() -> forms.BooleanField:
    return forms.BooleanField(
        label="A swift party",
        required=False,
        help_text="Only Druids, Hunters and Rangers may come. It has 9 points an event, not 6.",
    )


class _ExpeditionForm(FilingForm):
    rule: ClassVar[type[Expedition]]
    picks = {"at": "one", "via": "route", "landing": "one"}
    further = ("via", "ship", "landing")

    at = HexField(label="Target hex")
    swift = _swift()
    via = drawn_route()
    ship = choice("By ship", required=False)
    landing = HexField(
        label="The ship’s last hex", required=False, help_text="Leave it empty for the soonest."
    )

    def prepare(self) -> None:
        if fleet := self.ship_names():
            self.set_choices("ship", {"": "No, on foot", **fleet})
        else:
            del self.fields["ship"], self.fields["landing"]

    def way(self) -> dict[str, Any]:
        given = {
            name: self.so_far(name)
            for name in ("at", "swift", *self.further)
            if name in self.fields
        }
        return {"country": self.country, **{name: v for name, v in given.items() if v}}

    def command(self) -> Filing:
        return self.rule(**self.way())

    def probe(self) -> None:
        self.rule(country=self.country, at="").apply(self.realm.draft())

    @cached_property
    def journey(self) -> Journey | None:
        """The way there, even while something else keeps it from being filed."""
        way = self.way()
        if not self.realm.grid.is_land(way.get("at", "")):
            return None
        try:
            return Expedition(**way).plan(self.realm)
        except Refusal:
            return None

    def arrival(self) -> str:
        return self.realm.when(self.journey.due) if self.journey else ""


class SearchForm(_ExpeditionForm):
    rule = searches.Search
    title = "Search a hex"
    button = "Send the party"
    intro = "A Land Search claims a hex that nobody owns, if it beats whatever lives there."
    field_order = ["at", "leader", "size"]

    leader = forms.IntegerField(widget=forms.Select)
    size = forms.IntegerField(
        label="Party size", initial=3, min_value=1, max_value=searches.LARGEST_PARTY
    )

    def prepare(self) -> None:
        super().prepare()
        request, prices = self.request, self.realm.settings
        self.people = leaders.scouts_and_rangers(request.viewer, request.club, self.country)
        self.fields["size"].help_text = (
            f"With the leader. Three cost {prices.search:,}, "
            f"and each one more {prices.extra_searcher:,}."
        )
        people = (candidate.person for candidate in self.candidates())
        self.set_choices(
            "leader",
            {p.character: f"{p.name}, rank {p.rank} {p.calling.title()}" for p in people},
            "A search is led by a Ranger of rank 3 or a Scout of rank 5, and this country has no "
            "Ranger or Scout among its members.",
        )

    def candidates(self) -> list[leaders.Candidate]:
        arrival = self.journey.due if self.journey else self.realm.clock.filing
        swift = bool(self.so_far("swift"))
        return leaders.candidates(self.realm, self.people, self.country, arrival, swift=swift)

    def clean_leader(self) -> object:
        for person in self.people:
            if person.character == self.cleaned_data["leader"]:
                return person
        raise forms.ValidationError("Choose one of the country’s Rangers or Scouts.")

    def command(self) -> Filing:
        leader, size = self.cleaned_data["leader"], self.cleaned_data["size"]
        return searches.Search(leader=leader, size=size, **self.way())

    def probe(self) -> None:
        land_event.require_free(self.realm, self.country)


class InvadeMonstersForm(_ExpeditionForm):
    rule = searches.InvadeMonsters
    title = "Invade monsters"
    button = "Send the invasion"
    intro = "After your leader has escaped from a hex, the whole country may go back for it."

    def prepare(self) -> None:
        super().prepare()
        if escapes := self.offered():
            self.initial.setdefault("at", escapes[0])
        else:
            self.lacking = "No leader of yours has just escaped from a hex. Send a Land Search."

    def offered(self) -> list[Hex]:
        return [e.at for e in self.realm.escapes.values() if e.country == self.country]


class DeclareWarForm(_ExpeditionForm):
    rule = declarations.DeclareWar
    title = "Declare war"
    button = "Declare war"
    intro = (
        "Name one hex of another country. The war is public at once, and its fee never comes back."
    )
    confirm = "Declare war? It is public at once, and the fee is never refunded."


class PressOnForm(_ExpeditionForm):
    rule = declarations.PressOn
    title = "Press on"
    button = "Press on"
    intro = "Name the next hex of the defender’s to attack. It is told at once."

    def offered(self) -> Iterable[Hex]:
        war = declarations.attack_of(self.realm, self.country)
        return [holding.at for holding in self.realm.land_of(war.defender)] if war else ()


class CounterattackForm(_ExpeditionForm):
    rule = declarations.Counterattack
    title = "Counterattack"
    button = "Counterattack"
    intro = "Name a hex that you lost in this war, and that the attacker still holds."

    def offered(self) -> Iterable[Hex]:
        return [
            at
            for war in self.realm.live_wars(self.country)
            if war.defender == self.country and war.stage is WarStage.DEFENDERS_CHOICE
            for at in machine.recoverable(self.realm, war)
        ]


class RerouteForm(FilingForm):
    rule = Reroute
    title = "Reroute a party"
    button = "Take this way"
    intro = "It goes on from where it stands, and keeps the points that it has saved."
    picks = {"via": "route"}

    party = record_id()
    via = drawn_route()

    def prepare(self) -> None:
        party = self.realm.parties.get(self.so_far("party"))
        if party is None or party.country != self.country:
            self.lacking = "No such party is on its way."


class StandingOrderForm(FilingForm):
    rule = standing_orders.LeaveStandingOrder
    title = "Leave a standing order"
    button = "Leave the order"
    intro = (
        "It is secret, and is filed and paid for as soon as your choice comes. "
        "If the choice is yours already, that is now."
    )
    picks = {"targets": "many"}

    war = record_id()
    targets = HexesField(label="Hexes, in turn", required=False)
    swift = _swift()

    def prepare(self) -> None:
        wars = {war.id: war for war in self.realm.live_wars(self.country)}
        self.fought = war = wars.get(self.so_far("war"))
        if war is None:
            self.lacking = "No such war is under way."
            return
        self.fields["targets"].help_text = (
            "Each time that you take a hex, you press on to the next of these."
            if war.attacker == self.country
            else "Leave it empty to always counterattack the nearest lost hex."
        )
        if order := self.realm.standing_orders.get(standing_orders.order_id(war.id, self.country)):
            self.initial = {"targets": order.targets, "swift": order.swift, **self.initial}

    def offered(self) -> Iterable[Hex]:
        if self.fought is None:
            return ()
        held = [holding.at for holding in self.realm.land_of(self.fought.defender)]
        return held if self.fought.attacker == self.country else [*held, *self.fought.lost]
