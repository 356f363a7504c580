"""The form and hex options shared by every kind that sends out a party."""

from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Any, ClassVar

from django import forms

from club.refusals import Refusal
from realm.declarations.forms import FilingForm, choice, drawn_route
from realm.declarations.hex_panel import HexOption, HexPanel
from realm.forms.fields import HexField
from realm.rules import figures, ships
from realm.rules.command import Filing
from realm.rules.journeys import Expedition, Journey
from realm.rules.reference import Settings
from realm.selectors.map import day_of


def swift_field() -> forms.BooleanField:
    return forms.BooleanField(label="A swift party", required=False)


def swift_help(settings: Settings) -> str:
    return (
        f"Only {figures.classes(settings.swift_classes)} may come. It marches faster, with "
        f"{figures.say(settings, 'swift_points')} an event, not {settings.march_points}."
    )


class ExpeditionForm(FilingForm):
    rule: ClassVar[type[Expedition]]
    picks = {"at": "one", "via": "route", "landing": "one"}
    further = ("via", "ship", "landing")

    at = HexField(label="Target hex")
    swift = swift_field()
    via = drawn_route()
    ship = choice("By ship", required=False)
    landing = HexField(
        label="The ship’s last hex",
        required=False,
        help_text="Where the party gets off. Leave it empty for the quickest way.",
    )

    def prepare(self) -> None:
        self.fields["swift"].help_text = swift_help(self.realm.settings)
        if fleet := self.ship_names():
            self.set_choices("ship", {"": "No, on foot", **fleet})
        else:
            del self.fields["ship"], self.fields["landing"]

    def way(self) -> dict[str, Any]:
        names = (name for name in ("at", "swift", *self.further) if name in self.fields)
        given = {name: self.so_far(name) for name in names}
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


def expedition_options(panel: HexPanel, label: str, command: Expedition) -> list[HexOption]:
    """On foot, and then swiftly or by ship where that is sooner."""
    on_foot = panel.option(label, command)
    if on_foot.refusal:
        # It cannot be filed today, but the liaison can still plan for it.
        with suppress(Refusal):
            journey = command.plan(panel.realm)
            on_foot = replace(on_foot, route=journey.way, points=journey.points)
            on_foot = replace(on_foot, due=journey.due, day=day_of(panel.realm, journey.due))
    others = []
    if on_foot.due != panel.realm.clock.filing:
        swift = replace(command, swift=True)
        others.append(panel.option(f"{label}, with a swift party", swift, swift="on"))
        for ship in panel.nearest_ships:
            by_ship = f"{label}, by the {ships.describe(panel.realm, ship)}"
            others.append(panel.option(by_ship, replace(command, ship=ship.id), ship=ship.id))
    sooner = [way for way in others if way.due and not 0 < (on_foot.due or 0) <= way.due]
    return [*sooner, on_foot] if on_foot.due is None else [on_foot, *sooner]
