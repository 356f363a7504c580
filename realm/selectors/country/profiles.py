"""What any viewer of the map may know of a country, and what a country knows of the land."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from club.models import Country
from realm.rules import charts
from realm.rules.grid import Hex, in_order
from realm.rules.records import CountryId, CountryState, Relic, War
from realm.rules.state import Realm
from realm.selectors.country.items import address


@dataclass(frozen=True)
class PublicProfile:
    hexes: int
    assets: list[tuple[str, list[Hex]]]
    """Each kind of thing that it has, and where."""
    wars: list[tuple[War, str]]
    relics: list[Relic]


def public_profile(realm: Realm, country: CountryState) -> PublicProfile:
    holdings, places = list(realm.land_of(country.id)), defaultdict(list)
    for holding in holdings:
        for key in filter(None, (holding.structure, holding.settlement)):
            places[realm.assets[key].name].append(holding.at)
        if holding.mine is not None:
            places["Mine"].append(holding.at)
    for ship in realm.ships.values():
        if ship.owner == country.id:
            places[realm.assets[ship.asset].name].append(ship.at)
    return PublicProfile(
        len(holdings),
        [(name, in_order(hexes)) for name, hexes in sorted(places.items())],
        [(war, realm.name(war.enemy_of(country.id))) for war in realm.live_wars(country.id)],
        [relic for relic in realm.relics.values() if relic.country == country.id],
    )


@dataclass(frozen=True)
class ListedCountry:
    country: Country
    state: CountryState | None
    """None unless it is on the map."""
    hexes: int
    status: str

    @property
    def url(self) -> str:
        return address("country_profile", self.country.pk)


def list_countries(realm: Realm | None) -> list[ListedCountry]:
    """Every country, the largest first. Without a realm, they are in the order of their names."""
    if realm is None:
        return [ListedCountry(country, None, 0, "") for country in Country.objects.all()]
    land = Counter(holding.owner for holding in realm.holdings.values())
    warring = {side for war in realm.live_wars() for side in (war.attacker, war.defender)}

    def row(country: Country) -> ListedCountry:
        state = realm.countries.get(country.pk)
        if state and not state.lapsed:
            status = "At war" if country.pk in warring else ""
            return ListedCountry(country, state, land[country.pk], status)
        if country.pk in realm.proposals:
            return ListedCountry(country, None, 0, "Waiting for approval")
        return ListedCountry(country, None, 0, "Lapsed" if state else "Not on the map")

    return sorted(map(row, Country.objects.all()), key=lambda row: -row.hexes)


@dataclass(frozen=True)
class SearchReport:
    at: Hex
    terrain: str
    found: str
    owner: str


def search_reports(realm: Realm, country: CountryId) -> list[SearchReport]:
    """S3, S4: what its parties met in the hexes that they won or escaped from."""
    known = (at for at, contents in realm.contents.items() if country in contents.known_by)
    return [
        SearchReport(
            at,
            realm.grid.terrain.get(at, "").title(),
            charts.describe(realm, realm.contents[at]),
            realm.name(realm.holdings[at].owner) if at in realm.holdings else "",
        )
        for at in in_order(known)
    ]
