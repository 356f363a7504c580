"""Changing the Realm Map."""

from club.refusals import Refusal, not_found
from club.text import count, listing
from realm.rules.command import Command, Receipt
from realm.rules.grid import Grid, Hex, in_order
from realm.rules.state import Realm

_MOST_NAMED = 6


def _some(hexes: list[Hex]) -> str:
    rest = len(hexes) - _MOST_NAMED
    return listing([*in_order(hexes)[:_MOST_NAMED], *([f"{rest} more"] if rest > 0 else [])])


def require_fits(realm: Realm, grid: Grid) -> None:
    """Refuses a map that makes owned land sea, a ship's hex land, or changes which hexes touch."""
    if realm.holdings and grid.stagger is not realm.grid.stagger:
        message = "That map is staggered another way, which would move the countries’ borders."
        raise Refusal("map_in_use", message, "B9")
    if drowned := [at for at in realm.holdings if not grid.is_land(at)]:
        message = f"That would drown owned land at {_some(drowned)}. Keep it as land."
        raise Refusal("would_drown", message, "B9")
    if stranded := [ship.at for ship in realm.ships.values() if not grid.is_sea(ship.at)]:
        message = f"That would strand a ship at {_some(stranded)}. Keep it as sea."
        raise Refusal("would_strand", message, "B9")


class SetMap(Command, kind="set_map"):
    version: int
    approval: str = ""
    """B9: who approved a larger map. No approval is needed before the first country is founded."""

    def apply(self, realm: Realm) -> Receipt:
        if self.version not in realm.maps:
            raise not_found("map")
        grid = realm.maps[self.version]
        require_fits(realm, grid)
        added = len(grid.terrain.keys() - realm.grid.terrain.keys())
        grows = bool(added and realm.countries)
        if grows and not self.approval.strip():
            raise Refusal("approval_needed", "Say who approved the map’s growth, and when.", "B9")
        realm.map_version = self.version
        if not grows:
            return Receipt(
                f"The Realm Map was saved, with {count(len(grid.terrain), 'hex', 'hexes')}."
            )
        text = f"The Realm Map grew by {count(added, 'hex', 'hexes')} ({self.approval})."
        realm.proclaim("rules", text)
        return Receipt(text)
