"""Who could lead a Land Search, and why the others cannot."""

from dataclasses import dataclass

from club.models import Character, Club, Player
from club.refusals import Refusal
from club.viewer import Viewer
from realm.rules import leaders
from realm.rules.records import CountryId, Person, Turn
from realm.rules.state import Realm
from realm.selectors import facts
from realm.selectors.calendar import Dates
from realm.storage import store


@dataclass(frozen=True)
class Candidate:
    person: Person
    refusal: Refusal | None
    """Why not. None if they can lead."""


def scouts_and_rangers(viewer: Viewer, club: Club, country: CountryId) -> list[Person]:
    if not viewer.sees(country):
        return []
    members = Character.objects.filter(
        country=country, retired=False, character_class__key__in=leaders.RANK_NEEDED
    )
    return facts.people(members, club)


def candidates(
    realm: Realm, people: list[Person], country: CountryId, arrival: Turn, *, swift: bool = False
) -> list[Candidate]:
    """Those who can lead at that event first, the highest rank first."""

    def judge(person: Person) -> Candidate:
        try:
            leaders.require_leader(realm, person, country, arrival, swift)
        except Refusal as refusal:
            return Candidate(person, refusal)
        return Candidate(person, None)

    return sorted(map(judge, people), key=lambda c: (c.refusal is not None, -c.person.rank))


@dataclass(frozen=True)
class LeaderStatus:
    may_lead: bool
    text: str


def statuses(player: int, characters: list[tuple[str, int]]) -> list[LeaderStatus]:
    """Whether each of a player's characters, given as (class key, rank), may lead a search."""
    if not any(leaders.qualified(*character) for character in characters):
        return [_unqualified(calling) for calling, _ in characters]
    whole = store.load()
    free = leaders.free_from(whole, player)
    if free > whole.clock.current:
        when = Realm(dates=Dates(whole.clock)).when(free)
        qualified = LeaderStatus(False, f"Resting: may lead a search again at {when}")
    else:
        qualified = LeaderStatus(True, "May lead a Land Search")
    return [qualified if leaders.qualified(*c) else _unqualified(c[0]) for c in characters]


def statuses_by_rank(characters: list[tuple[str, int]]) -> list[LeaderStatus]:
    """Like `statuses`, for a viewer who may not know whether the player is resting."""
    qualified = LeaderStatus(
        True, "Has the rank to lead a Land Search. Ask your liaison about rests"
    )
    return [qualified if leaders.qualified(*c) else _unqualified(c[0]) for c in characters]


def may_know_rest(viewer: Viewer, player: Player) -> bool:
    """A rest reveals a secret search, so only the player and those who see their country may."""
    if viewer.is_impartial or (viewer.user_id is not None and player.user_id == viewer.user_id):
        return True
    countries = player.characters.filter(retired=False).values_list("country", flat=True)
    return any(country is not None and viewer.sees(country) for country in countries)


def _unqualified(calling: str) -> LeaderStatus:
    if calling in leaders.RANK_NEEDED:
        return LeaderStatus(False, f"May lead a search from rank {leaders.RANK_NEEDED[calling]}")
    return LeaderStatus(False, "Only Rangers and Scouts lead searches")
