"""Sailing an empty ship."""

from collections.abc import Iterator
from urllib.parse import urlencode

from club.submissions import Terms
from realm.declarations.base import Kind, Section
from realm.declarations.forms import FilingForm, choice
from realm.declarations.hex_panel import HexOption, HexPanel
from realm.forms.fields import HexField
from realm.map.drawing.features import MapRoute
from realm.rules import figures, ships
from realm.rules.command import Filing
from realm.rules.records import CountryId, Turn, Voyage
from realm.rules.state import Realm
from realm.selectors import terms
from realm.selectors.country.filer import Filer
from realm.selectors.country.items import ActionItem, button
from realm.selectors.map import day_of
from realm.selectors.under_way import AdminAction, UnderWay


class SailForm(FilingForm):
    rule = ships.Sail
    title = "Sail a ship"
    button = "Set sail"
    picks = {"at": "one"}
    renamed = {"at": "to"}

    ship = choice("Ship")
    at = HexField(label="To")

    def prepare(self) -> None:
        self.intro = (
            "It costs nothing to sail an empty ship. It moves "
            f"{figures.say(self.realm.settings, 'ship_points')} an event. To carry a party, "
            "choose the ship when you declare the search or the war."
        )
        self.list_ships("ship")


class SailKind(Kind, order=80):
    form = SailForm
    buttons = (ships.Anchor,)
    listed = Section.DEALINGS, 10
    summary = "Free when it is empty"

    def obstacle(self) -> str:
        return self.filer.ship_obstacle()

    def options(self, panel: HexPanel) -> Iterator[HexOption]:
        if not panel.is_sea:
            return
        for ship in panel.nearest_ships:
            name = self.realm.assets[ship.asset].name
            if ship.at != panel.at:
                sail = ships.Sail(country=self.country, ship=ship.id, to=panel.at)
                yield panel.option(f"Sail the {name} here from {ship.at}", sail, ship=ship.id)
            elif ship.id not in self.realm.voyages:
                yield HexOption(f"Sail this {name}", "realm:sail", urlencode({"ship": ship.id}))


def withdrawal(voyage: Voyage) -> Filing:
    return ships.Anchor(country=voyage.country, ship=voyage.ship)


class VoyageUnderWay(UnderWay[Voyage], record=Voyage, order=40):
    """A ship that carries a party is shown as that party, except on the desk."""

    admin_actions = (AdminAction("anchor", "Take back the orders", withdrawal),)

    def title(self) -> str:
        ship = self.realm.ships[self.record.ship]
        return f"The {ships.describe(self.realm, ship)} sails for {self.record.to}"

    def due(self) -> Turn:
        return ships.due(self.realm, self.record)

    def item(self, filer: Filer) -> ActionItem | None:
        if ships.aboard(self.realm, self.record.ship):
            return None
        detail = f"It arrives at {self.realm.when(self.due())}."
        return ActionItem(self.title(), detail, [button("Drop anchor", withdrawal(self.record))])

    def desk_line(self, country: CountryId) -> str:
        return f"{self.title()}, by {self.realm.when(self.due())}"

    def journey(self) -> MapRoute | None:
        realm, ship = self.realm, self.realm.ships[self.record.ship]
        if ships.aboard(realm, ship.id):
            return None
        name = realm.assets[ship.asset].name
        return MapRoute(ship.owner, (ship.at, *self.record.route), name, day_of(realm, self.due()))


@terms.at_stake.register
def _at_stake(command: ships.Anchor, seen: Realm) -> Terms:
    voyage = seen.voyages.get(command.ship)
    return {"Sailing for": voyage.to} if voyage else {}
