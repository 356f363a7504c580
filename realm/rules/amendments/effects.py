"""What a change of the rules does to one country, found by comparing two states."""

from collections.abc import Mapping, Sequence

from club.text import count, listing
from realm.rules import building, leaders, marching, search_queue, seasons, ships
from realm.rules.amendments.record import ChangedValue
from realm.rules.records import CountryId, Party, Person
from realm.rules.state import Realm


def on_dates(before: Realm, after: Realm, country: CountryId) -> list[ChangedValue]:
    return _differences(_dates(before, country), _dates(after, country))


def on_money(before: Realm, after: Realm, country: CountryId) -> list[ChangedValue]:
    # Both are worded in the new money, so that a new name for it is not shown as a new amount.
    old, new = (_amounts(realm, country) for realm in (before, after))
    money = after.settings.money
    found = _differences(*({what: money(n) for what, n in each.items()} for each in (old, new)))
    return found + _differences(_unpaid(before, country), _unpaid(after, country))


def on_members(
    before: Realm, after: Realm, country: CountryId, members: Sequence[Person]
) -> list[ChangedValue]:
    return _differences(_standing(before, country, members), _standing(after, country, members))


def _differences(old: Mapping[str, str], new: Mapping[str, str]) -> list[ChangedValue]:
    both = (what for what in new if what in old)
    return [ChangedValue(what, old[what], new[what]) for what in both if old[what] != new[what]]


def _dates(realm: Realm, country: CountryId) -> dict[str, str]:
    found = {}
    for party in realm.parties.values():
        if _concerns(realm, party, country):
            whose = "the" if party.country == country else f"{realm.name(party.country)}’s"
            arrival = realm.when(marching.due(realm, party))
            found[f"Arrival of {whose} party for {party.target}"] = arrival
    for voyage in realm.voyages.values():
        if voyage.country == country and voyage.route:
            what = f"Arrival at {voyage.to} of the ship now at {realm.ships[voyage.ship].at}"
            found[what] = realm.when(ships.due(realm, voyage))
    current = building.under_way(realm, country)
    turn = building.due(realm, current) if current else realm.clock.current
    for place, work in enumerate(building.queue(realm, country), start=1):
        turn += building.terms(realm, work)[1]
        found[f"Earliest finish of number {place} in the queue, at {work.at}"] = realm.when(turn)
    found |= _queued_search_dates(realm, country)
    if season := realm.clock.next_season:
        found["The next season"] = seasons.season_name(season)
    return dict(sorted(found.items()))


def _queued_search_dates(realm: Realm, country: CountryId) -> dict[str, str]:
    """A close plays this, so it counts events and cannot use `look_ahead`, which plays closes."""
    own = (party for party in realm.parties.values() if party.country == country)
    turn = max((marching.due(realm, party) for party in own), default=realm.clock.current)
    found, free_from = {}, {player: rest.until for player, rest in realm.rests.items()}
    for queued, trial in search_queue.trials(realm, country):
        what, player = f"Earliest arrival of the queued search of {queued.at}", queued.leader.player
        if trial is None or trial.due is None:
            found[what] = "never, since it is not allowed"
            continue
        turn += trial.due - realm.clock.filing + 1
        if queued.leader.country == country:  # A borrowed leader's rest is a secret.
            turn = max(turn, free_from.get(player, 0))
        free_from[player] = turn + realm.settings.leader_rest + 1
        found[what] = realm.when(turn)
    return found


def _concerns(realm: Realm, party: Party, country: CountryId) -> bool:
    """A war party sets the date of a battle, so its enemy's dates move with it."""
    war = realm.wars.get(party.war or "")
    return country in (war.attacker, war.defender) if war else country == party.country


def _amounts(realm: Realm, country: CountryId) -> dict[str, int]:
    accounts = seasons.season_accounts(realm, realm.countries[country])
    queued = enumerate(building.queue(realm, country), start=1)
    return {
        "Income each season": accounts.earned,
        "Upkeep each season": sum(line.asset.upkeep for line in accounts.upkeep),
        **{
            f"Cost of number {place} in the queue, at {work.at}": building.terms(realm, work)[0]
            for place, work in queued
        },
        **{
            f"Cost of the queued search of {search.at}": trial.cost
            for search, trial in search_queue.trials(realm, country)
            if trial
        },
    }


def _unpaid(realm: Realm, country: CountryId) -> dict[str, str]:
    upkeep = seasons.season_accounts(realm, realm.countries[country]).upkeep
    lost = sorted(line.at for line in upkeep if not (line.stands or line.refused))
    return {"Structures whose upkeep it could not pay today": listing(lost) or "none"}


def _standing(realm: Realm, country: CountryId, members: Sequence[Person]) -> dict[str, str]:
    settings = realm.settings
    left = settings.lapse_events - realm.countries[country].absences
    players = len({person.player for person in members})
    able = (p.name for p in members if leaders.qualified(settings, p.calling, p.rank))
    return {
        "When it can lapse": (
            f"after {count(left, 'more campaign event')} with too few members"
            if left > 0
            else "now"
        ),
        "Whether it has enough members to avoid a lapse": (
            "yes" if players >= settings.lapse_members else "no"
        ),
        "Members who may lead a search": listing(sorted(able)) or "nobody",
    }
