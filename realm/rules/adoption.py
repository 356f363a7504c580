"""Taking a running campaign as it stands, even where today's rules would forbid it."""

from dataclasses import replace

from club.refusals import Refusal
from realm.rules import founding, land, ledger
from realm.rules.command import Filing, Receipt, Right
from realm.rules.grid import Hex
from realm.rules.overrides import asset_of_kind
from realm.rules.records import Country, Holding, Ship
from realm.rules.reference import CASTLE, AssetKind, Stones
from realm.rules.state import Realm


class AdoptCountry(Filing, kind="adopt_country"):
    right = Right.OFFICER

    name: str
    capitol: Hex
    treasury: Hex
    founding: tuple[Hex, ...]
    holdings: tuple[Holding, ...]
    coffers: Stones
    ships: tuple[tuple[Hex, str], ...] = ()
    absences: int = 0

    def apply(self, realm: Realm) -> Receipt:
        founding.require_unfounded(realm, self.country)
        ledger.require_amount(self.coffers, least=0)
        realm.proposals.pop(self.country, None)
        realm.put(
            Country(
                id=self.country,
                name=self.name,
                capitol=self.capitol,
                treasury=self.treasury,
                founding=self.founding,
                since=realm.clock.current,
                absences=self.absences,
            )
        )
        for holding in self.holdings:
            land.require_unclaimed(realm, holding.at, "F1")
            structure = asset_of_kind(realm, holding.structure, AssetKind.STRUCTURE)
            settlement = asset_of_kind(realm, holding.settlement, AssetKind.SETTLEMENT)
            realm.put(
                replace(holding, owner=self.country, structure=structure, settlement=settlement)
            )
        for at in (self.capitol, self.treasury):
            if realm.owner(at) != self.country or not realm.has_castle(at):
                castle = realm.assets[CASTLE].name
                raise Refusal("needs_castle", f"{at} must be a {castle} of {self.name}.", "X4")
        for at, asset in self.ships:
            if not realm.grid.is_sea(at) or realm.ship_at(at):
                raise Refusal("hex_occupied", f"{at} is not a vacant sea hex.", "B6")
            key = asset_of_kind(realm, asset, AssetKind.SHIP) or asset
            realm.put(Ship(id=f"{realm.stamp.id}{at}", owner=self.country, asset=key, at=at))
        ledger.grant(realm, self.country, self.coffers, "Balance brought forward")
        text = f"{self.name} was entered on the Realm Map, with its Capitol at {self.capitol}."
        realm.proclaim("founding", text, at=self.capitol)
        return Receipt(text)
