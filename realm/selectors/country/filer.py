"""The country that a page files for, and the person who is looking at it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

from club.models import Club
from club.viewer import Viewer
from club.web import Request
from realm.rules import land_event, recorded_results
from realm.rules.grid import Hex
from realm.rules.records import CountryId, CountryState
from realm.rules.state import Realm
from realm.selectors import sight
from realm.selectors.country import wars
from realm.selectors.country.prospects import Prospects


@dataclass(frozen=True)
class Filer:
    realm: Realm
    """As the viewer sees it."""
    country: CountryId
    viewer: Viewer
    club: Club

    @classmethod
    def of(cls, request: Request, country: CountryId) -> Self:
        return cls(sight.of(request), country, request.viewer, request.club)

    @property
    def state(self) -> CountryState:
        return self.realm.countries[self.country]

    @cached_property
    def own_land(self) -> list[Hex]:
        return [holding.at for holding in self.realm.land_of(self.country)]

    @cached_property
    def lock_times(self) -> wars.LockTimes:
        return wars.LockTimes.of(self.realm, self.club)

    @cached_property
    def prospects(self) -> Prospects:
        return Prospects(self.realm, self.country, self.club)

    def land_event_obstacle(self, *, transfers: bool = True) -> str:
        """Why the country cannot use its Land Event now, or "" if it can."""
        if self.realm.at_war(self.country):
            return "You are at war"
        if taken := land_event.taken_by(self.realm, self.country, transfers=False):
            return f"Busy with {taken}"
        if transfers and land_event.hex_transfers(self.realm, self.country):
            return "Busy with a hex transfer"
        return ""

    def payment_obstacle(self) -> str:
        is_lost = recorded_results.treasury_lost(self.realm, self.country)
        return "Your Treasury is lost" if is_lost else ""

    def ship_obstacle(self) -> str:
        owners = (ship.owner for ship in self.realm.ships.values())
        return "" if self.country in owners else "Needs a ship"
