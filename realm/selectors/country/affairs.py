"""A country's business, for templates/realm/country/affairs.html."""

from dataclasses import dataclass

from club.web import Request
from realm.rules import seasons
from realm.rules.records import CountryId, CountryState
from realm.rules.reference import Stones
from realm.rules.state import Realm
from realm.selectors import sight
from realm.selectors.country import needs, results, under_way
from realm.selectors.country.items import Action, Item, address, link, sentence
from realm.selectors.country.wars import Locks


@dataclass(frozen=True)
class Affairs:
    country: CountryState | None
    """None until it is on the map."""
    needs: list[Item]
    under_way: list[Item]
    next_lock: str = ""
    season: Stones = 0
    """What the next season would add to the coffers."""


def of(request: Request, country_id: CountryId) -> Affairs | None:
    """None for a viewer who may not see the country's secrets. It takes up to three queries."""
    if not request.viewer.sees(country_id):
        return None
    realm = sight.of(request)
    country = realm.countries.get(country_id)
    if country is None or country.lapsed:
        step = founding(realm, country_id, officer=request.viewer.is_officer)
        return Affairs(None, [step], [])
    locks = Locks.of(realm, request.club)
    filed = results.allowed(realm, under_way.of(locks, country, officer=request.viewer.is_officer))
    waiting = [
        *results.allowed(realm, needs.of(locks, country)),
        *(item for item in filed if item.urgent),
    ]
    return Affairs(
        country,
        sorted(waiting, key=lambda item: not item.urgent),
        [item for item in filed if not item.urgent],
        _next_lock(locks),
        seasons.reckon(realm, country).net,
    )


def founding(realm: Realm, country: CountryId, *, officer: bool) -> Item:
    """The next step for a country that is not on the map."""
    if not realm.grid.terrain:
        actions = [Action("Make the map", address("map_source"))] if officer else []
        return Item("There is no Realm Map yet", "The Marshall makes one first.", actions)
    if proposal := realm.proposals.get(country):
        label = "Review the hexes" if officer else "Choose again"
        return Item(
            f"The hexes round {proposal.land[0]} await the Marshall’s approval",
            actions=[link(label, "found", country, primary=officer)],
        )
    return Item(
        "Choose 13 hexes on the map",
        f"Once the Marshall approves them, the country starts with "
        f"{realm.settings.founding_grant:,} stones, a Castle and a City.",
        [link("Choose the hexes", "found", country, primary=True)],
    )


def _next_lock(locks: Locks) -> str:
    realm, clock = locks.realm, locks.realm.clock
    if clock.locked:
        return (
            f"{sentence(f'{realm.when(clock.current)} is locked')} "
            f"What you file now is for {realm.when(clock.filing)}."
        )
    if locks.next_at is None:
        return "No land event is on the calendar yet. What you file now is for the next one."
    return f"Declarations for {realm.when(clock.current)} lock {locks.words(clock.current)}."
