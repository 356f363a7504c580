"""What a country's page shows to one viewer."""

from dataclasses import dataclass

from club.models import Character, Club, Country
from club.selectors import people
from club.viewer import Viewer
from realm.rules.records import CountryState, WarStage
from realm.rules.state import Realm
from realm.selectors import battle_rolls
from realm.selectors.country import profiles, wars


@dataclass(frozen=True)
class ListedWar:
    id: str
    title: str
    is_over: bool


@dataclass(frozen=True)
class CountryCampaign:
    """A country's part in the land game, for those who may see the map."""

    state: CountryState | None
    """None unless it is on the map."""
    has_lapsed: bool
    land: profiles.PublicProfile | None
    wars: list[ListedWar]
    """Those under way come first, and then the newest."""
    roll: battle_rolls.BattleRoll


def campaign_of(viewer: Viewer, club: Club, seen: Realm, country: Country) -> CountryCampaign:
    founded = seen.countries.get(country.pk)
    state = founded if founded and not founded.lapsed else None
    waged = [war for war in seen.wars.values() if country.pk in (war.attacker, war.defender)]
    waged.sort(key=lambda war: (war.stage is WarStage.ENDED, -war.seniority))
    return CountryCampaign(
        state,
        bool(founded and founded.lapsed),
        profiles.public_profile(seen, state) if state else None,
        [ListedWar(war.id, wars.title(seen, war), war.stage is WarStage.ENDED) for war in waged],
        battle_rolls.of_country(viewer, club, country.pk),
    )


def members_of(club: Club, country: Country) -> list[people.RankProgress]:
    """The leader first, and then from the highest rank down."""
    playing = people.characters().filter(country=country, retired=False)
    ranks = (people.rank_progress(club, character) for character in playing)
    return sorted(ranks, key=lambda each: (each.character.pk != country.leader_id, -each.rank))


def leader_of(country: Country) -> Character | None:
    """A character who has left the country or retired no longer leads it."""
    leader = country.leader
    return leader if leader and leader.country_id == country.pk and not leader.retired else None
