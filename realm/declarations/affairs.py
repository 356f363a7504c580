"""What a country has to answer and what it has under way, for realm/country/affairs.html."""

from collections.abc import Iterator
from dataclasses import dataclass

from club.text import listing
from club.web import Request
from realm.declarations.base import filing_list, kinds_for
from realm.declarations.kinds.founding import next_step
from realm.declarations.kinds.standing_order import stop_buttons
from realm.rules import docket, lapse, recorded_results
from realm.rules.records import CountryId, CountryState
from realm.rules.reference import Stones
from realm.rules.state import Realm
from realm.selectors import under_way
from realm.selectors.country import results, wars
from realm.selectors.country.filer import Filer
from realm.selectors.country.items import Action, ActionItem, address

_EVENT_NOTICES_ORDER = 40
"""Where battles and the lapse warning come among the kinds' needs."""


@dataclass(frozen=True)
class Affairs:
    country: CountryState | None
    """None until it is on the map."""
    needs: list[ActionItem]
    under_way: list[ActionItem]
    next_lock: str = ""
    season: Stones = 0
    """What the next season would add to the coffers."""


def of(request: Request, country_id: CountryId) -> Affairs | None:
    """None for a viewer who may not see the country's secrets. It takes up to three queries."""
    if not request.viewer.sees(country_id):
        return None
    filer = Filer.of(request, country_id)
    realm, country = filer.realm, filer.realm.countries.get(country_id)
    if country is None or country.lapsed:
        return Affairs(None, [next_step(realm, country_id, officer=filer.viewer.is_officer)], [])
    filed = under_way.items(filer)
    waiting = [*results.allowed(realm, _needs(filer)), *(item for item in filed if item.urgent)]
    return Affairs(
        country,
        sorted(waiting, key=lambda item: not item.urgent),
        [item for item in filed if not item.urgent],
        _next_lock(filer.lock_times),
        filer.prospects.season.net,
    )


def _needs(filer: Filer) -> Iterator[ActionItem]:
    kinds = kinds_for(filer)
    groups = [(kind.order, kind.needs()) for kind in kinds]
    groups.append((_EVENT_NOTICES_ORDER, _event_notices(filer.realm, filer.state)))
    for _, items in sorted(groups, key=lambda group: group[0]):
        yield from items
    if not filer.payment_obstacle():
        listed = (kind for section in filing_list(filer).values() for kind in section)
        yield from filter(None, (kind.suggestion() for kind in listed))


def _event_notices(realm: Realm, country: CountryState) -> Iterator[ActionItem]:
    for battle in docket.battles(realm):
        if country.id in battle.sides:
            others = listing(realm.name(side) for side in battle.sides if side != country.id)
            against = f", against {others}" if others else ""
            actions = [Action("See the battle", address("battle", battle.at))]
            if battle.war:
                war = realm.wars[battle.war]
                actions += [wars.page(war), *stop_buttons(realm, war, country.id)]
            summons = f"Bring your fighters to {realm.when(realm.clock.current)}{against}."
            result = results.words(realm, battle)
            yield ActionItem(docket.title(battle), result or summons, actions, urgent=not result)
    if recorded_results.treasury_lost(realm, country.id):
        yield ActionItem(
            "You lost the siege of your Treasury",
            "You cannot spend anything now. When the event ends, the winner takes your coffers, "
            "and anything that you have paid since the deadline for a later event.",
            urgent=True,
        )
    if country.absences >= lapse.warned_from(realm.settings):
        yield ActionItem(
            f"{country.name} could be taken off the map",
            f"Fewer than {realm.settings.lapse_members} members came to {country.absences} "
            f"campaign events in a row. After {realm.settings.lapse_events} the country can "
            f"lapse, and lose all its land. Make sure that {realm.settings.lapse_members} check "
            "in at the next one.",
            urgent=True,
        )


def _next_lock(locks: wars.LockTimes) -> str:
    realm, clock = locks.realm, locks.realm.clock
    if clock.locked:
        return (
            f"The deadline for {realm.when(clock.current)} has passed. "
            f"What you declare now is for {realm.when(clock.filing)}."
        )
    if locks.next_at is None:
        return "No campaign event is on the calendar yet. What you declare now is for the next one."
    return (
        f"The deadline to declare for {realm.when(clock.current)} is "
        f"{locks.deadline(clock.current)}."
    )
