"""What the forms of a country's filings share."""

from collections.abc import Iterable, Mapping
from typing import Any, ClassVar

from django import forms

from club.refusals import Refusal
from realm.forms.base import CommandForm
from realm.forms.fields import HexesField, HexField
from realm.rules import ships
from realm.rules.command import Filing
from realm.rules.grid import Hex, position
from realm.rules.hex_names import named
from realm.rules.records import CountryId
from realm.rules.reference import Settings

_HINDRANCES = ("already_attacking", "at_war", "not_your_move", "land_event_taken")


def choice(label: str, **options: Any) -> forms.CharField:
    """Only the rule checks the choice, so a double tap is not refused because it has gone."""
    return forms.CharField(label=label, max_length=100, widget=forms.Select, **options)


def country_choice(label: str) -> forms.IntegerField:
    return forms.IntegerField(label=label, widget=forms.Select, min_value=1, max_value=2**31)


def record_id() -> forms.CharField:
    return forms.CharField(max_length=100, widget=forms.HiddenInput)


def drawn_route() -> HexesField:
    return HexesField(
        label="Route over land",
        required=False,
        help_text="List the hexes in order, like C5 D5 E6. Leave it empty for the quickest way.",
    )


class FilingForm(CommandForm):
    """A country's form, and its page."""

    rule: ClassVar[type[Filing]]
    quoted = True
    title: ClassVar[str]
    button: ClassVar[str]
    intro = ""
    confirm: ClassVar[str] = ""
    done: ClassVar[str] = "realm:country"
    for_officers: ClassVar[bool] = False
    page_options: ClassVar[Mapping[str, Any]] = {}
    """Passed to `command_page`, such as another template."""
    picks: ClassVar[Mapping[str, str]] = {}
    """Each field that a tap on the map can fill, and the picker's mode for it."""
    further: ClassVar[tuple[str, ...]] = ()
    """Fields that few need, which are folded away."""
    renamed: ClassVar[Mapping[str, str]] = {}
    """The rule's name for each field that the form calls something else."""
    lacking = ""
    """Why there is nothing to fill in, such as having no ship."""

    @property
    def country(self) -> CountryId:
        return self.subject["country"]

    @classmethod
    def route(cls) -> str:
        """The name of its page's URL."""
        return cls.rule.kind

    @classmethod
    def heading(cls, settings: Settings) -> str:
        """Its `title`. Override this if the title uses one of the club's own words."""
        return cls.title

    def offered(self) -> Iterable[Hex]:
        """The hexes to highlight on the map."""
        return ()

    def probe(self) -> None:
        """Raises the refusal, if any, that does not depend on the chosen hex."""

    def command(self) -> Filing:
        given = {self.renamed.get(name, name): value for name, value in self.cleaned_data.items()}
        return self.rule(**self.subject, **given)

    def clean(self) -> None:
        for name, value in list(self.cleaned_data.items()):
            if value and isinstance(self.fields[name], HexField | HexesField):
                hexes = [value] if isinstance(value, str) else value
                if stray := next((at for at in hexes if at not in self.realm.grid), None):
                    self.add_error(name, f"{stray} is not on the map.")

    def so_far(self, name: str) -> Any:
        """One field's cleaned value, or None. The other fields need not be valid."""
        try:
            return self.fields[name].clean(self[name].value())
        except forms.ValidationError:
            return None

    def set_choices(self, name: str, choices: Mapping[Any, str], lacking: str = "") -> None:
        """Gives a select its choices, and starts it on one of them."""
        self.fields[name].widget.choices = [
            (key, named(self.realm, label)) for key, label in choices.items()
        ]
        if self.initial.get(name) not in [str(key) for key in choices]:
            self.initial[name] = next(iter(choices), None)
        if not choices:
            self.lacking = self.lacking or lacking

    def list_countries(self, name: str) -> None:
        living = sorted(self.realm.living(), key=lambda country: country.name)
        names = {str(other.id): other.name for other in living if other.id != self.country}
        choices = {"": "Choose a country", **names} if names else {}
        self.set_choices(name, choices, "No other country is on the map yet.")

    def list_ships(self, name: str) -> None:
        lacking = "This country has no ship. Build one in the sea beside its land."
        self.set_choices(name, self.ship_names(), lacking)

    def own_land(self) -> list[Hex]:
        return [holding.at for holding in self.realm.land_of(self.country)]

    def ship_names(self) -> dict[str, str]:
        own = (ship for ship in self.realm.ships.values() if ship.owner == self.country)
        fleet = sorted(own, key=lambda ship: position(ship.at))
        return {ship.id: ships.describe(self.realm, ship) for ship in fleet}

    def hindrance(self) -> Refusal | None:
        try:
            self.probe()
        except Refusal as refusal:
            return refusal if refusal.code in _HINDRANCES else None
        return None

    def typing_errors(self) -> list[str]:
        """The errors that the quote shows, leaving out fields that are still empty."""
        return [
            f"{self[name].label}: {message}"
            for name, errors in self.errors.as_data().items()
            for error in errors
            for message in error.messages
            if error.code != "required"
        ]

    def main_fields(self) -> list[forms.BoundField]:
        return [field for field in self.visible_fields() if field.name not in self.further]

    def further_fields(self) -> list[forms.BoundField]:
        return [field for field in self.visible_fields() if field.name in self.further]

    def uses_further(self) -> bool:
        return any(field.value() for field in self.further_fields())
