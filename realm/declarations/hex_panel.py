"""What a country can do at a hex. Each option is worked out by previewing its rule."""

from dataclasses import dataclass, replace
from urllib.parse import urlencode

from club.refusals import Refusal
from realm.rules.command import Command
from realm.rules.grid import Hex
from realm.rules.records import Turn
from realm.rules.reference import Stones
from realm.selectors import previews
from realm.selectors.country.filer import Filer
from realm.selectors.country.prospects import Prospects
from realm.selectors.leaders import Candidate
from realm.selectors.map import day_of

MOST_SHIPS = 3
"""Only the nearest ships are tried, because each try is a route search over the sea."""


@dataclass(frozen=True)
class HexOption:
    label: str
    form: str
    """The name of the filing's route, which takes the country."""
    query: str
    refusal: Refusal | None = None
    cost: Stones = 0
    due: Turn | None = None
    day: str = ""
    """When it is expected to be done, which may be later than `due`."""
    note: str = ""
    """Why it has to wait, if it does."""
    route: tuple[Hex, ...] = ()
    points: int = 0
    leaders: list[Candidate] | None = None
    """For a search: each Ranger and Scout, and why one cannot lead it."""


class HexPanel:
    """The facts about one hex that the kinds need for their options."""

    def __init__(self, filer: Filer, at: Hex) -> None:
        self.filer, self.realm, self.at = filer, filer.realm, at
        self.owner, self.is_sea = self.realm.owner(at), self.realm.grid.is_sea(at)
        self.is_own = self.owner == filer.country
        self.is_unclaimed = self.owner is None and not self.is_sea
        own = (ship for ship in self.realm.ships.values() if ship.owner == filer.country)
        fleet = sorted(own, key=lambda ship: self.realm.grid.distance(ship.at, at))
        self.nearest_ships = fleet[:MOST_SHIPS]

    def option(self, label: str, command: Command, **query: str) -> HexOption:
        """A link to the command's form, filled in with the hex and `query`, or its refusal."""
        option = HexOption(label, f"realm:{command.kind}", urlencode({"at": self.at} | query))
        try:
            preview = previews.preview(command, self.filer.viewer, self.realm)
        except Refusal as refusal:
            return replace(option, refusal=refusal)
        receipt = preview.receipt
        expected = Prospects(preview.realm, self.filer.country, self.filer.club).of_receipt(receipt)
        return replace(
            option,
            cost=receipt.cost,
            route=receipt.route,
            points=receipt.points,
            due=receipt.due,
            day=day_of(self.realm, expected.turn) if expected.turn else "",
            note=expected.why,
        )
