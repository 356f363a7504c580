"""Who could lead a Land Search, and why the others cannot."""

from dataclasses import dataclass

from club.models import Character, Club, Player
from club.refusals import Refusal
from club.viewer import Viewer
from realm.rules import figures, leaders
from realm.rules.records import CountryId, Person, Turn
from realm.rules.reference import Settings
from realm.rules.state import Realm
from realm.selectors import facts
from realm.selectors.calendar import Dates
from realm.storage import store


@dataclass(frozen=True)
class Candidate:
    person: Person
    refusal: Refusal | None
    """Why not. None if they can lead."""


def of_leading_classes(viewer: Viewer, club: Club, country: CountryId) -> list[Person]:
    """The country's members whose class can lead, and those that it could borrow."""
    if not viewer.sees(country):
        return []
    settings = store.load().settings
    found = Character.objects.filter(
        retired=False, character_class__key__in=list(settings.leader_ranks)
    )
    if settings.borrowed_leaders:
        return facts.people(found.exclude(country=None), club)
    return facts.people(found.filter(country=country), club)


def candidates(
    realm: Realm, people: list[Person], country: CountryId, arrival: Turn, *, swift: bool = False
) -> list[Candidate]:
    """Those who can lead at that event first, then the country's own, then by rank."""

    def judge(person: Person) -> Candidate:
        try:
            leaders.require_leader(realm, person, country, arrival, swift)
        except Refusal as refusal:
            return Candidate(person, refusal)
        return Candidate(person, None)

    return sorted(
        map(judge, people),
        key=lambda c: (c.refusal is not None, c.person.country != country, -c.person.rank),
    )


@dataclass(frozen=True)
class LeaderStatus:
    may_lead: bool
    text: str


def statuses(player: int, characters: list[tuple[str, int]]) -> list[LeaderStatus]:
    """Whether each of a player's characters, given as (class key, rank), may lead a search."""
    whole = store.load()
    free = leaders.free_from(whole, player)
    if free > whole.clock.current and any(
        leaders.qualified(whole.settings, *c) for c in characters
    ):
        when = Realm(dates=Dates(whole.clock)).when(free)
        qualified = LeaderStatus(False, f"Resting: may lead a search again at {when}")
    else:
        qualified = LeaderStatus(True, "May lead a Land Search")
    return [_unqualified(whole.settings, *each) or qualified for each in characters]


def statuses_by_rank(characters: list[tuple[str, int]]) -> list[LeaderStatus]:
    """Like `statuses`, for a viewer who may not know whether the player is resting."""
    qualified = LeaderStatus(
        True, "Has the rank to lead a Land Search, unless resting after the last one"
    )
    settings = store.load().settings
    return [_unqualified(settings, *each) or qualified for each in characters]


def may_know_rest(viewer: Viewer, player: Player) -> bool:
    """A rest reveals a secret search, so only the player and those who see their country may."""
    if viewer.is_impartial or (viewer.user_id is not None and player.user_id == viewer.user_id):
        return True
    countries = player.characters.filter(retired=False).values_list("country", flat=True)
    return any(country is not None and viewer.sees(country) for country in countries)


def _unqualified(settings: Settings, calling: str, rank: int) -> LeaderStatus | None:
    ranks = settings.leader_ranks
    if calling not in ranks:
        return LeaderStatus(False, f"Only {figures.classes(ranks)} lead searches")
    if rank < ranks[calling]:
        return LeaderStatus(False, f"May lead a search from rank {ranks[calling]}")
    return None
