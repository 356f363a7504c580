"""Hexes changing hands, and what goes with them."""

from dataclasses import replace

from club.refusals import Refusal
from realm.rules.grid import Hex, position
from realm.rules.records import Contents, CountryId, Holding
from realm.rules.state import Realm


def require_own(realm: Realm, country: CountryId, at: Hex, ruling: str) -> Holding:
    if realm.owner(at) != country:
        name = realm.country(country).name
        raise Refusal(
            "not_your_hex", f"{at} does not belong to {name}. Choose a hex that does.", ruling
        )
    return realm.holdings[at]


def require_land(realm: Realm, at: Hex, ruling: str) -> None:
    if not realm.grid.is_land(at):
        where = "sea" if at in realm.grid else "not on the map"
        raise Refusal("not_land", f"{at} is {where}. Choose a hex of land.", ruling)


def require_unclaimed(realm: Realm, at: Hex, ruling: str) -> None:
    require_land(realm, at, ruling)
    if (owner := realm.owner(at)) is not None:
        message = f"{at} belongs to {realm.name(owner)}. Choose a hex that nobody owns."
        raise Refusal("hex_owned", message, ruling)


def claim(realm: Realm, country: CountryId, at: Hex) -> Holding:
    """Takes an empty hex, with any mine that is in the ground."""
    contents = realm.contents.get(at)
    return realm.put(Holding(at=at, owner=country, mine=contents.mine if contents else None))


def hand_over(realm: Realm, at: Hex, to: CountryId) -> None:
    """Passes a hex with all that stands on it."""
    _let_go(realm, realm.holdings[at])
    realm.change(realm.holdings[at], owner=to)


def release(realm: Realm, holding: Holding) -> None:
    """F3: the hex becomes empty, and its mine stays in the ground."""
    _let_go(realm, holding)
    realm.drop(holding)
    if holding.at in realm.contents or holding.mine is not None:
        contents = realm.contents.get(holding.at) or Contents(at=holding.at, cleared=True)
        realm.put(replace(contents, mine=holding.mine))


def raze(realm: Realm, at: Hex) -> None:
    """Removes the structure from a hex."""
    forget_structure(realm, realm.holdings[at])
    realm.change(realm.holdings[at], structure=None)


def _let_go(realm: Realm, holding: Holding) -> None:
    forget_structure(realm, holding)
    for work in list(realm.works.values()):
        if work.at == holding.at and not work.queued:
            realm.drop(work)  # B7
            name = realm.assets[work.asset].name
            realm.tell(work.country, "work", f"The unfinished {name} was lost with {work.at}.")


def forget_structure(realm: Realm, holding: Holding) -> None:
    """M4, W8: a Treasury that is lost returns to the Capitol."""
    country = realm.countries[holding.owner]
    realm.change(
        country,
        treasury=country.capitol if country.treasury == holding.at else country.treasury,
        upkeep_order=tuple(at for at in country.upkeep_order if at != holding.at),
        refused_upkeep=tuple(at for at in country.refused_upkeep if at != holding.at),
    )


def beside_own_land(realm: Realm, country: CountryId, at: Hex) -> bool:
    return any(realm.owner(shore) == country for shore in realm.grid.neighbours(at))


def nearest_vacant_sea(realm: Realm, at: Hex) -> Hex | None:
    grid, taken = realm.grid, {ship.at for ship in realm.ships.values()}
    for nearby in ((at,), grid.neighbours(at), grid.terrain):
        if vacant := [sea for sea in nearby if grid.is_sea(sea) and sea not in taken]:
            return min(vacant, key=lambda sea: (grid.distance(at, sea), position(sea)))
    return None
