"""What an `expect` step can ask of the realm."""

from collections.abc import Callable
from typing import Any

from realm.casebook.table import CaseError, Table
from realm.rules import docket
from realm.rules.grid import Hex
from realm.rules.records import Country
from realm.rules.state import Realm


def _owner(realm: Realm, at: Hex) -> str | None:
    owner = realm.owner(at)
    return None if owner is None else realm.name(owner)


def _held(field: str) -> Callable[[Realm, Hex], Any]:
    return lambda realm, at: getattr(realm.holdings.get(at), field, None)


def _ship(realm: Realm, at: Hex) -> str | None:
    """While a sea battle is due, the ship that held the hex."""
    battle = realm.battles.get(at)
    ship = realm.ships[battle.ships[1]] if battle and battle.ships else realm.ship_at(at)
    return f"{realm.name(ship.owner)} {ship.asset}" if ship else None


OF_HEX: dict[str, Callable[[Realm, Hex], Any]] = {
    "owner": _owner,
    "structure": _held("structure"),
    "settlement": _held("settlement"),
    "mine": _held("mine"),
    "ship": _ship,
}
OF_COUNTRY: dict[str, Callable[[Realm, Country], Any]] = {
    "coffers": lambda realm, country: country.coffers,
    "capitol": lambda realm, country: None if country.lapsed else country.capitol,
    "treasury": lambda realm, country: None if country.lapsed else country.treasury,
}
WHICH_COUNTRIES: dict[str, Callable[[Realm, Country], bool]] = {
    "at_war": lambda realm, country: realm.at_war(country.id),
    "trapped": lambda realm, country: realm.trapped(country.id),
    "lapsed": lambda realm, country: country.lapsed,
}


def check(table: Table, expected: dict[str, Any]) -> None:
    for key, want in expected.items():
        if key in WHICH_COUNTRIES:
            want = sorted(want)
        if (got := _observe(table, key, want)) != want:
            raise CaseError(f"expected {key} {want}, got {got}")


def _observe(table: Table, key: str, want: Any) -> Any:
    realm = table.realm
    if key in OF_HEX:
        if off_map := [at for at in want if at not in realm.grid]:
            raise CaseError(f"{off_map[0]} is not on the map")
        return {at: OF_HEX[key](realm, at) for at in want}
    if key in OF_COUNTRY:
        countries = {name: realm.countries.get(table.id(name)) for name in want}
        return {name: c and OF_COUNTRY[key](realm, c) for name, c in countries.items()}
    if key in WHICH_COUNTRIES:
        return sorted(c.name for c in realm.countries.values() if WHICH_COUNTRIES[key](realm, c))
    if key == "battles":
        return {battle.at: battle.kind.value for battle in docket.battles(realm)}
    raise CaseError(f"unknown expectation “{key}”")
