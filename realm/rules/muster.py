"""How many each side may field, and who (W10, H2, V2)."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from club.refusals import Refusal
from club.text import listing
from realm.rules import docket, figures, searches
from realm.rules.command import Command, Receipt, Right, require_reason
from realm.rules.grid import Hex
from realm.rules.records import Battle, BattleKind, CountryId, Muster
from realm.rules.state import Realm
from realm.rules.war import machine

LARGEST_SIDE = 10_000


@dataclass(frozen=True)
class MusterLimits:
    """The limits on one side's muster that do not depend on the other side."""

    capacity: int | None = None
    """What its ship holds."""
    paid_for: int | None = None
    """The size of its search party, which is at least that of a basic party."""
    swift: bool = False


def terms(realm: Realm, battle: Battle, side: CountryId) -> MusterLimits:
    if battle.kind is BattleKind.SEA:
        ship = realm.ships[battle.ships[battle.sides.index(side)]]
        return MusterLimits(capacity=realm.assets[ship.asset].capacity)
    if battle.war:
        war = realm.wars[battle.war]
        invading = side == machine.sides(war)[0]
        return MusterLimits(capacity=war.capacity, swift=war.swift) if invading else MusterLimits()
    there = searches.searching(realm).get(battle.at, [])
    party = next((party for party in there if party.country == side), None)
    if party is None:
        return MusterLimits()
    paid_for = party.size and max(party.size, party.basic_size)
    return MusterLimits(party.capacity, paid_for, party.swift)


def extra_defenders(realm: Realm, battle: Battle) -> int:
    structure = realm.holdings[battle.at].structure if battle.kind is BattleKind.SIEGE else None
    return realm.assets[structure].extra_defenders if structure else 0


def allies_allowed(
    realm: Realm, battle: Battle, side: CountryId, musters: Mapping[CountryId, Muster]
) -> int | None:
    """W10. None where it sets no limit, or the attackers are not yet counted."""
    own = musters[side].surcoats
    if battle.kind is BattleKind.SEA or terms(realm, battle, side).paid_for is not None:
        return None
    if not battle.war or side == battle.sides[0]:
        return own * realm.settings.allies_per_surcoat
    attackers = musters.get(battle.sides[0])
    if attackers is None:
        return None
    return max(0, attackers.surcoats + attackers.allies - own) + extra_defenders(realm, battle)


def faults(realm: Realm, battle: Battle, musters: Mapping[CountryId, Muster]) -> Iterator[Refusal]:
    swift = realm.settings.swift_classes
    sides = [
        (m, realm.name(m.country), terms(realm, battle, m.country))
        for m in musters.values()
        if not m.override
    ]
    for muster, name, bound in sides:
        slow = [person.name for person in muster.fighters if person.calling not in swift]
        if bound.swift and slow:
            message = (
                f"{name} sent a swift party of only {figures.classes(swift)}, so {listing(slow)} "
                "cannot fight."
            )
            yield Refusal("not_swift", message, "V2")
        if bound.capacity is not None and muster.surcoats + muster.allies > bound.capacity:
            yield Refusal(
                "over_capacity", f"The ship of {name} has room for only {bound.capacity}.", "H2"
            )
    for muster, name, bound in sides:
        if bound.paid_for is not None and muster.surcoats + muster.allies > bound.paid_for:
            message = f"{name} paid for a party of {bound.paid_for}."
            yield Refusal("over_strength", message, "S1")
        allowed = allies_allowed(realm, battle, muster.country, musters)
        if allowed is not None and muster.allies > allowed:
            message = f"With {muster.surcoats} in surcoats, {name} may bring {allowed} allies."
            yield Refusal("over_strength", message, "W10")


class RecordMuster(Command, kind="record_muster"):
    """Records the muster of one side or all, replacing what was recorded for those sides."""

    right = Right.REFEREE

    at: Hex
    musters: tuple[Muster, ...]

    def apply(self, realm: Realm) -> Receipt:
        battle = docket.battle_at(realm, self.at)
        musters = {muster.country: muster for muster in battle.musters}
        for muster in self.musters:
            if muster.country not in battle.sides:
                raise Refusal("bad_result", "That country is not in this battle.", "T4")
            if not all(0 <= heads <= LARGEST_SIDE for heads in (muster.surcoats, muster.allies)):
                raise Refusal(
                    "bad_amount", f"Give a number of fighters from 0 to {LARGEST_SIDE:,}.", "W10"
                )
            musters[muster.country] = replace(muster, override=self.waiver())
        for fault in faults(realm, battle, musters):
            raise fault
        realm.change(
            battle, musters=tuple(musters[side] for side in battle.sides if side in musters)
        )
        heads = (f"{realm.name(m.country)} {m.surcoats + m.allies}" for m in musters.values())
        return Receipt(f"{docket.title(battle)}, fighters counted: {listing(heads)}.")

    def waiver(self) -> str:
        return ""


class OverrideMuster(RecordMuster, kind="override_muster"):
    """Records a muster as it was on the day, even though it broke a limit."""

    right = Right.OFFICER_FOR_BATTLE

    reason: str

    def waiver(self) -> str:
        require_reason(self.reason)
        return self.reason
