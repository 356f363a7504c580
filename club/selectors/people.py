"""Players and characters, as a viewer may see them."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.db.models import Prefetch, Q, QuerySet

from club.models import Character, Club, Country, Credit, JoinRequest, Player
from club.models.people import CharacterQuerySet
from club.text import has_words
from club.viewer import Viewer


@dataclass(frozen=True)
class RankProgress:
    """G1: a character's rank, and its progress towards the next."""

    character: Character
    rank: int
    earned: int
    """Credits since this rank was reached."""
    span: int
    """Credits from this rank to the next."""

    @property
    def to_next(self) -> int:
        return self.span - self.earned


def rank_progress(club: Club, character: Character) -> RankProgress:
    """The character must come from `characters()`, which annotates its credits."""
    rank = club.rank_of(character)
    is_earned = club.credits_for(rank) <= character.credits  # A guest's may be only honoured.
    floor = club.credits_for(rank) if is_earned else 0
    return RankProgress(
        character, rank, character.credits - floor, club.credits_for(rank + 1) - floor
    )


def home_country(ranks: Iterable[RankProgress]) -> Country | None:
    """The country of a player's highest-ranked character, among those in play that have one."""
    serving = (each for each in ranks if each.character.country and not each.character.retired)
    best = max(serving, key=lambda each: each.rank, default=None)
    return best.character.country if best else None


def characters() -> CharacterQuerySet:
    return (
        Character.objects.with_credits()
        .filter(merged_into=None)
        .select_related("player", "character_class", "country")
    )


def players() -> QuerySet[Player]:
    return Player.objects.filter(merged_into=None)


def with_characters(found: QuerySet[Player]) -> QuerySet[Player]:
    return found.prefetch_related(Prefetch("characters", characters().order_by("retired", "name")))


def with_character_names(player: Player) -> str:
    """Tells namesakes apart, as in "Wren (Ash, Mage)"."""
    played = "; ".join(f"{c}, {c.character_class}" for c in player.characters.all())
    return f"{player} ({played or 'no character'})"


def search_players(viewer: Viewer, query: str) -> QuerySet[Player]:
    """Those with every word of the query in their names or their characters'.

    Folding is done here and not in SQL, so that both databases agree for every alphabet. Only an
    officer's search reads real names, or anybody could test a guess at one.
    """
    if not query.strip():
        return players()
    fields = ["name", "characters__name", *(["real_name"] if viewer.is_officer else [])]
    return players().filter(pk__in=matching(players().values_list("pk", *fields), query))


def matching(rows: Iterable[tuple], query: str) -> set[int]:
    """The ids of those `(id, *texts)` rows that hold every word, whatever its accents or case."""
    return {pk for pk, *cells in rows if has_words(query, (str(cell) for cell in cells if cell))}


def player_with_card(card: str) -> Player | None:
    holder = Player.objects.select_related("merged_into").filter(card=card).first()
    return holder and (holder.merged_into or holder)


def credits(viewer: Viewer) -> QuerySet[Credit]:
    """A player reads their own history, and an officer everybody's. Newest first."""
    found = Credit.objects.select_related("event").order_by("-at", "-pk")
    if viewer.is_officer:
        return found
    return found.filter(character__player__user=viewer.user) if viewer.user else found.none()


def join_requests(viewer: Viewer) -> QuerySet[JoinRequest]:
    """Those that the viewer made or may answer."""
    found = JoinRequest.objects.select_related(
        "country", "character__player", "character__character_class"
    )
    if viewer.user is None and not viewer.is_officer:
        return found.none()
    theirs = Q(character__player__user=viewer.user) | Q(country=viewer.liaison_for)
    return found if viewer.is_officer else found.filter(theirs)
