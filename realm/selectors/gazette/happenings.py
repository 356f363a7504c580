"""What an event changed, found by comparing the public realm before it and after it."""

from dataclasses import dataclass

from realm.rules.grid import Hex, in_order
from realm.rules.records import CountryId, WarStage
from realm.rules.state import Realm
from realm.storage.snapshots import land_held


@dataclass(frozen=True)
class Handover:
    at: Hex
    giver: CountryId | None
    taker: CountryId | None


@dataclass(frozen=True)
class Building:
    at: Hex
    owner: CountryId
    asset: str


@dataclass(frozen=True)
class Happenings:
    names: dict[CountryId, str]
    handovers: list[Handover]
    buildings: list[Building]
    """The most costly first."""
    founded: list[CountryId]
    lapsed: list[CountryId]
    trapped: list[CountryId]
    wars: list[tuple[CountryId, CountryId]]
    """The attacker and the defender of each war that was declared."""
    land_before: dict[CountryId, int]
    land_after: dict[CountryId, int]

    @classmethod
    def between(cls, before: Realm, after: Realm) -> "Happenings":
        was, now = ({country.id for country in realm.living()} for realm in (before, after))
        hexes = in_order(before.holdings.keys() | after.holdings.keys())
        owners = (Handover(at, before.owner(at), after.owner(at)) for at in hexes)
        wars = sorted(after.wars.values(), key=lambda war: (war.attacker, war.defender))
        return cls(
            names={key: each.name for key, each in (before.countries | after.countries).items()},
            handovers=[each for each in owners if each.giver != each.taker],
            buildings=_buildings(before, after),
            founded=sorted(now - was),
            lapsed=sorted(was - now),
            trapped=sorted(_trapped(after) - _trapped(before)),
            wars=[(war.attacker, war.defender) for war in wars if war.id not in before.wars],
            land_before=land_held(before),
            land_after=land_held(after),
        )

    @property
    def claimants(self) -> list[CountryId]:
        """The countries that gained an unowned hex, other than by being founded."""
        takers = (each.taker for each in self.handovers if each.giver is None)
        return sorted({taker for taker in takers if taker and taker not in self.founded})


def _trapped(realm: Realm) -> set[CountryId]:
    return {war.defender for war in realm.live_wars() if war.stage is WarStage.TRAPPED}


def _buildings(before: Realm, after: Realm) -> list[Building]:
    """What stands now and did not before. A new country's Capitol is part of its founding."""
    found = []
    for at in in_order(after.holdings):
        holding, old = after.holdings[at], before.holdings.get(at)
        stood = (old.structure, old.settlement) if old else ()
        for key in (holding.structure, holding.settlement):
            if key and key not in stood and holding.owner in before.countries:
                found.append((after.assets[key], holding))
    found.sort(key=lambda each: -each[0].cost)
    return [Building(holding.at, holding.owner, asset.name) for asset, holding in found]
