"""A form for each override. Its fields are named as its command's are."""

from datetime import date
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.text import capfirst

from club.forms.fields import DayField, LineField
from club.submissions import Terms
from club.text import listing
from realm.forms.base import ChangeForm, CommandForm
from realm.forms.fields import HexesField, HexField, StonesField, choice_or_none
from realm.forms.rewards import country_field
from realm.rules import figures, overrides, ships
from realm.rules.command import Command
from realm.rules.grid import in_order
from realm.rules.hex_names import named
from realm.rules.naming import RemoveHexName
from realm.rules.overrides import LONGEST_CLOCK
from realm.rules.records import WarStage
from realm.rules.reference import AssetKind
from realm.rules.war import machine
from realm.selectors import terms

EVENTS_OFFERED = 12
_BUILDINGS_LABEL = "What stands on it"


def _countdown_field(label: str, least: int = 0, **options: Any) -> forms.IntegerField:
    return forms.IntegerField(label=label, min_value=least, max_value=LONGEST_CLOCK, **options)


class OverrideForm(ChangeForm):
    def __init__(self, *args: Any, title: str, **options: Any) -> None:
        super().__init__(*args, **options)
        self.title = title
        audience = "its country" if "country" in self.subject else "everyone"
        self.fields["reason"] = LineField(
            max_length=300, help_text=f"The journal keeps it, and it is told to {audience}."
        )

    def terms(self) -> Terms:
        """The work or move at this URL may have been replaced since the page was loaded."""
        return {"What you are overriding": self.title}

    def asset_field(self, kind: AssetKind) -> forms.Field:
        assets = [(a.key, a.name) for a in self.realm.assets.values() if a.kind is kind]
        return choice_or_none("None", assets, label=kind.title())

    def event_field(self, label: str, name: str) -> forms.Field:
        realm = self.realm
        coming = range(realm.clock.current, realm.clock.current + EVENTS_OFFERED)
        turns = sorted({*coming, self.initial[name]})
        choices = [(turn, capfirst(realm.when(turn))) for turn in turns]
        return forms.TypedChoiceField(label=label, choices=choices, coerce=int)


class HexForm(OverrideForm):
    rule = overrides.OverrideHex

    def prepare(self) -> None:
        self.fields["owner"] = country_field(self.realm, "Owner", "Nobody")
        self.fields["owner"].help_text = "A hex with no owner loses its structure and settlement."
        self.fields["structure"] = self.asset_field(AssetKind.STRUCTURE)
        self.fields["settlement"] = self.asset_field(AssetKind.SETTLEMENT)
        self.fields["mine"] = StonesField(
            label="What its mine earns each season", help_text="Empty for no mine.", required=False
        )
        if not (self.subject["at"] in self.realm.holdings or self.request.viewer.sees_hidden):
            self.fields["mine"].help_text = "If it is left empty, any hidden mine stays."

    def clean(self) -> None:
        if self.cleaned_data.get("owner", "") is None:
            for name in ("structure", "settlement"):
                if self.cleaned_data.get(name) and self.subject["at"] not in self.realm.holdings:
                    self.add_error(name, f"A {name} needs an owner. Choose one.")

    def terms(self) -> Terms:
        holding = self.realm.holdings.get(self.subject["at"])
        if holding is None:
            return {"Belongs to": "nobody"}
        on_it = listing(overrides.things_on(self.realm, holding))
        return {"Belongs to": self.realm.name(holding.owner), _BUILDINGS_LABEL: on_it}

    def conflicts_with(self, label: str, edits: dict[str, Any]) -> bool:
        """What stands on the hex is given away or lost if its owner is changed."""
        return label != _BUILDINGS_LABEL or "owner" in edits

    def command(self) -> Command:
        values = dict(self.cleaned_data)
        owned = values["owner"] and self.subject["at"] in self.realm.holdings
        if values["mine"] is None and self.initial.get("mine") and not owned:
            values["mine"] = overrides.NO_MINE
        return self.rule(**self.subject, **values)


class RemoveHexNameForm(CommandForm):
    rule = RemoveHexName
    reason = LineField(max_length=300, help_text="The hex’s owner will be told this.")

    def terms(self) -> Terms:
        return terms.of(RemoveHexName(reason="?", **self.subject), self.request.viewer, self.realm)


class ShipForm(OverrideForm):
    rule = overrides.OverrideShip

    def prepare(self) -> None:
        self.fields["owner"] = country_field(self.realm, "Owner", "Nobody: no ship lies here")
        self.fields["asset"] = self.asset_field(AssetKind.SHIP)
        self.fields["asset"].help_text = "Any ship that is here now loses its orders and its party."

    def clean(self) -> None:
        if self.cleaned_data.get("owner") and self.cleaned_data.get("asset", "") is None:
            self.add_error("asset", "Choose the kind of ship.")

    def terms(self) -> Terms:
        ship = self.realm.ship_at(self.subject["at"])
        if ship is None:
            return {"The ship": "none"}
        return {"The ship": f"{self.realm.name(ship.owner)}’s {ships.describe(self.realm, ship)}"}


class CoffersForm(OverrideForm):
    rule = overrides.OverrideCoffers
    stones = StonesField(
        label="Balance", min_value=0, help_text="The difference is posted to the ledger."
    )


class SeatsForm(OverrideForm):
    rule = overrides.OverrideSeats

    def prepare(self) -> None:
        land = (holding.at for holding in self.realm.land_of(self.subject["country"]))
        castles = [
            (at, named(self.realm, at)) for at in in_order(filter(self.realm.has_castle, land))
        ]
        for seat in ("capitol", "treasury"):
            self.fields[seat] = forms.ChoiceField(choices=castles, help_text="One of its Castles.")


class AbsencesForm(OverrideForm):
    rule = overrides.OverrideAbsences
    absences = _countdown_field("Events in a row with too few members")


class WorkForm(OverrideForm):
    rule = overrides.OverrideWork
    events_left = _countdown_field("Events still to build", 1)


class MoveForm(OverrideForm):
    rule = overrides.OverrideMove
    hexes_left = _countdown_field("Hexes still to go", 1)


class PartyForm(OverrideForm):
    rule = overrides.OverrideParty
    points_left = _countdown_field("Movement points still to spend by land", required=False)
    home = forms.BooleanField(label="Send it home instead, with no refund", required=False)

    def clean(self) -> None:
        if self.cleaned_data.pop("home"):
            self.cleaned_data["points_left"] = None
        elif self.cleaned_data.get("points_left", 0) is None:
            self.add_error("points_left", "Give the points, or send the party home.")


class RestForm(OverrideForm):
    rule = overrides.OverrideRest

    def prepare(self) -> None:
        self.fields["until"] = self.event_field("Can next lead at", "until")


class SeasonForm(OverrideForm):
    rule = overrides.OverrideSeason
    day = DayField(label="The next season")

    def prepare(self) -> None:
        dates = figures.say(self.realm.settings, "season_dates")
        self.fields["day"].help_text = f"Seasons fall on {dates}. A past date is settled at once."

    def clean_day(self) -> date:
        day, today = self.cleaned_data["day"], timezone.localdate()
        present = self.realm.clock.next_season or today
        # A slip in the year would otherwise pay out centuries of seasons.
        if not min(today, present).year - 1 <= day.year <= max(today, present).year + 5:
            raise forms.ValidationError("Give a date from last year to five years ahead.")
        return day


class WarForm(OverrideForm):
    rule = overrides.OverrideWar
    stage = forms.TypedChoiceField(
        choices=[(s, name) for s, name in machine.NAMES.items() if s not in machine.MARCHES],
        coerce=WarStage,
        help_text="A party on the march is stood down, and its battle falls at the event below.",
    )
    target = HexField(label="Hex fought over", required=False, help_text="A choice needs none.")
    lost = HexesField(label="Hexes that the defender has lost in this war", required=False)

    def prepare(self) -> None:
        label = "Event of the battle, or the event whose deadline ends the choice"
        self.fields["turn"] = self.event_field(label, "turn")

    def terms(self) -> Terms:
        return terms.of_war(self.realm.wars[self.subject["war"]])

    def clean_target(self) -> str | None:
        return self.cleaned_data["target"] or None

    def clean_lost(self) -> tuple[str, ...]:
        lost = tuple(dict.fromkeys(self.cleaned_data["lost"]))
        if stray := [at for at in lost if not self.realm.grid.is_land(at)]:
            raise forms.ValidationError(f"Not land on the Realm Map: {listing(stray)}.")
        return lost
