"""Where an asset may stand (B4, B6, X4), for building and for prizes alike."""

from club.refusals import Refusal
from realm.rules import land
from realm.rules.grid import Hex
from realm.rules.records import CountryId, Seat, Ship
from realm.rules.reference import Asset, AssetKind
from realm.rules.state import Realm

ALIASES = {"keep": "fort"}  # B1


def asset_named(realm: Realm, key: str) -> Asset:
    asset = realm.assets.get(key) or realm.assets.get(ALIASES.get(key, key))
    if asset is None:
        raise Refusal("no_such_asset", f"There is no “{key}” to build. Choose from the list.", "B9")
    return asset


def built_on(realm: Realm, at: Hex, kind: AssetKind) -> str | None:
    """The structure or settlement that a hex has."""
    holding = realm.holdings.get(at)
    if holding is None or kind is AssetKind.SHIP:
        return None
    return holding.structure if kind is AssetKind.STRUCTURE else holding.settlement


def begun(realm: Realm, country: CountryId, at: Hex, kind: AssetKind) -> bool:
    works = (w for w in realm.works.values() if (w.country, w.at) == (country, at) and not w.queued)
    return any(realm.assets[work.asset].kind is kind for work in works)


def require_site(realm: Realm, country: CountryId, asset: Asset, at: Hex) -> None:
    if asset.kind is AssetKind.SHIP:
        _require_berth(realm, country, at)
        return
    land.require_own(realm, country, at, "B4")
    if there := built_on(realm, at, asset.kind):
        message = (
            f"{at} already has a {realm.assets[there].name}, and a hex can have only one "
            f"{asset.kind}."
        )
        raise Refusal("slot_taken", message, "B4")
    move = realm.moves.get(country)
    city_coming = move is not None and move.seat is Seat.CAPITOL and move.route[-1] == at
    if asset.kind is AssetKind.SETTLEMENT and city_coming:
        raise Refusal("slot_taken", f"The Capitol is bringing its City to {at}.", "X4")


def _require_berth(realm: Realm, country: CountryId, at: Hex) -> None:
    if not (realm.grid.is_sea(at) and land.beside_own_land(realm, country, at)):
        raise Refusal("not_coastal", "Choose a sea hex next to your own land.", "B6")
    if realm.ship_at(at):
        raise Refusal(
            "hex_occupied", f"There is already a ship at {at}. Choose an empty sea hex.", "B6"
        )


def erect(realm: Realm, country: CountryId, asset: Asset, at: Hex, ship_id: str) -> None:
    if asset.kind is AssetKind.SHIP:
        realm.put(Ship(id=ship_id, owner=country, asset=asset.key, at=at))
    else:
        realm.change(realm.holdings[at], **{asset.kind.value: asset.key})
