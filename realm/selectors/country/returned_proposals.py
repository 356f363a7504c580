"""A new country's hexes after the Marshall has sent them back. Only the journal still has them."""

from dataclasses import dataclass

from realm.rules.founding import Found, ProposeLand, ReturnProposal
from realm.rules.grid import Hex
from realm.rules.records import CountryId
from realm.selectors.replay import history

_PROPOSED, _RETURNED, _FOUNDED = (
    history.PREFIX + rule.kind for rule in (ProposeLand, ReturnProposal, Found)
)


@dataclass(frozen=True)
class ReturnedProposal:
    land: tuple[Hex, ...]
    reason: str


def latest(country: CountryId) -> ReturnedProposal | None:
    """None if there is none, or the country has chosen again. For its liaisons and officers."""
    steps = history.entries().filter(country=country, kind__in=(_PROPOSED, _RETURNED, _FOUNDED))
    last_two = list(steps.reverse()[:2])
    if [entry.kind for entry in last_two] != [_RETURNED, _PROPOSED]:
        return None
    returned, proposed = last_two
    return ReturnedProposal(tuple(proposed.payload["land"]), returned.reason)
