"""What an entry of the catalogue must be like (B9)."""

from collections.abc import Mapping

from club.refusals import Refusal
from realm.rules import ledger
from realm.rules.reference import Asset, AssetKind

LONGEST_BUILD = 100


def require_sound(catalogue: Mapping[str, Asset], asset: Asset) -> None:
    for stones in (asset.cost, asset.income, asset.upkeep):
        ledger.require_amount(stones, least=0)
    if fault := _fault(catalogue, asset):
        raise Refusal("bad_asset", f"{asset.name}: {fault}", "B9")


def _fault(catalogue: Mapping[str, Asset], asset: Asset) -> str | None:
    old = catalogue.get(asset.key)
    if not 1 <= asset.events <= LONGEST_BUILD:
        return f"It must take from 1 to {LONGEST_BUILD} events to build."
    if (asset.kind is AssetKind.STRUCTURE) != (asset.upkeep > 0):
        return "A Structure always has upkeep, and a Resource never has."
    if asset.kind is AssetKind.SHIP and (asset.upgrades_from or asset.capacity < 1):
        return "A ship holds at least one warrior, and is not an upgrade."
    if old and (old.kind, old.upgrades_from) != (asset.kind, asset.upgrades_from):
        return "An asset keeps its kind and its smaller size. Add a new asset instead."
    smaller = catalogue.get(asset.upgrades_from or "")
    if asset.upgrades_from is not None and (smaller is None or smaller.kind is not asset.kind):
        return f"It can be an upgrade only of another {asset.kind}."
    return None
