"""New countries (F1)."""

from collections.abc import Iterator
from dataclasses import replace

from club.refusals import Refusal, not_found
from club.text import count, listing
from realm.rules import land, ledger
from realm.rules.command import Filing, Receipt, Right, require_reason
from realm.rules.grid import Grid, Hex
from realm.rules.records import CountryState, PartyStage, Proposal
from realm.rules.reference import CASTLE, CITY
from realm.rules.state import Realm

WAIVABLE = ("not_adjoining", "too_far")


def faults(
    realm: Realm, hexes: tuple[Hex, ...], taken: frozenset[Hex] = frozenset()
) -> Iterator[Refusal]:
    """All that is wrong with a choice of hexes, the Capitol first, in the ruling's order."""
    wanted = realm.settings.founding_hexes
    if len(hexes) != wanted or len(set(hexes)) != wanted:
        message = f"Choose {wanted} different hexes. You have {len(set(hexes))}."
        yield Refusal("wrong_hex_count", message, "F1")
    for code, fault, wrong in misfits(realm, hexes, taken):
        yield Refusal(code, f"{fault}: {listing(wrong)}. Choose other hexes.", "F1")


def misfits(
    realm: Realm, hexes: tuple[Hex, ...], taken: frozenset[Hex] = frozenset()
) -> list[tuple[str, str, list[Hex]]]:
    """Each fault that some of the hexes have: its code, its words and those hexes."""
    grid, settings = realm.grid, realm.settings
    dry = [at for at in hexes if grid.is_land(at)]
    reached = _connected(grid, dry)
    checks = (
        ("not_land", "Not land", [at for at in hexes if at not in dry]),
        ("hex_owned", "Already taken", [at for at in dry if at in realm.holdings or at in taken]),
        (
            "forbidden_region",
            f"In {settings.forbidden_region}",
            [at for at in dry if settings.forbids(grid.regions.get(at))],
        ),
        ("not_adjoining", "Cut off from the Capitol", [at for at in dry if at not in reached]),
        (
            "too_far",
            f"More than {count(settings.founding_radius, 'hex', 'hexes')} from the Capitol",
            [at for at in dry if grid.distance(dry[0], at) > settings.founding_radius],
        ),
    )
    return [(code, fault, wrong) for code, fault, wrong in checks if wrong]


def _connected(grid: Grid, hexes: list[Hex]) -> set[Hex]:
    reached, frontier = set(hexes[:1]), hexes[:1]
    while frontier:
        beside = [at for at in grid.neighbours(frontier.pop()) if at in hexes and at not in reached]
        reached.update(beside)
        frontier += beside
    return reached


def require_unfounded(realm: Realm, country: int) -> None:
    known = realm.countries.get(country)
    if known and not known.lapsed:
        raise Refusal("already_founded", f"{known.name} is already on the Realm Map.", "F1")


class ProposeLand(Filing, kind="propose_land"):
    """Asks for a new country's hexes, even ones that need the Marshall's allowance."""

    land: tuple[Hex, ...]

    def apply(self, realm: Realm) -> Receipt:
        require_unfounded(realm, self.country)
        for fault in faults(realm, self.land):
            if fault.code not in WAIVABLE:
                raise fault
        realm.put(Proposal(country=self.country, land=self.land))
        realm.tell_officers(
            "founding", "A new country has chosen its hexes, and is waiting for approval."
        )
        return Receipt(f"The hexes round {self.land[0]} are waiting for the Marshall’s approval.")


class ReturnProposal(Filing, kind="return_proposal"):
    right = Right.OFFICER

    reason: str

    def apply(self, realm: Realm) -> Receipt:
        require_reason(self.reason)
        if realm.remove(Proposal, self.country) is None:
            raise not_found("proposal")
        realm.tell(self.country, "founding", f"Please choose your hexes again: {self.reason}")
        return Receipt("The hexes were sent back to be chosen again.")


class Found(Filing, kind="found"):
    right = Right.OFFICER

    name: str
    land: tuple[Hex, ...]
    allowance: str = ""
    """The reason for letting the hexes be scattered or far from the Capitol."""
    criteria: tuple[str, ...] = ()
    """Those of the club's checklist that the Marshall has ticked."""

    def apply(self, realm: Realm) -> Receipt:
        require_unfounded(realm, self.country)
        parties = realm.parties.values()
        searched = frozenset(p.target for p in parties if p.stage is PartyStage.SEARCHING)
        for fault in faults(realm, self.land, searched):
            if not (self.allowance.strip() and fault.code in WAIVABLE):
                raise fault
        if unmet := [c for c in realm.settings.founding_criteria if c not in self.criteria]:
            raise Refusal("criteria_unmet", f"Not ticked yet: {listing(unmet)}.", "F1")

        capitol = self.land[0]
        realm.remove(Proposal, self.country)
        realm.put(
            CountryState(
                id=self.country,
                name=self.name,
                capitol=capitol,
                treasury=capitol,
                founding=self.land,
                since=realm.clock.filing,
            )
        )
        for at in self.land:
            land.claim(realm, self.country, at)
        realm.put(replace(realm.holdings[capitol], structure=CASTLE, settlement=CITY))
        ledger.grant(realm, self.country, realm.settings.founding_grant, "Founding grant")
        text = f"{self.name} was founded, with its Capitol at {capitol}."
        realm.proclaim("founding", text, at=capitol)
        return Receipt(text)


class Rename(Filing, kind="rename"):
    right = Right.OFFICER

    name: str

    def apply(self, realm: Realm) -> Receipt:
        country = realm.country(self.country)
        realm.change(country, name=self.name)
        text = f"{country.name} is now called {self.name}."
        realm.proclaim("founding", text)
        return Receipt(text)
