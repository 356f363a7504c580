"""A summary of a player's characters and next event, from the club, realm and magic."""

from dataclasses import dataclass
from functools import cached_property

from django.db.models import QuerySet

from club.attendance import day_of
from club.models import Character, CheckIn, Club, Country, Event, Honour, Player, User
from club.prepared import prepared
from club.selectors import calendar, people
from magic.rules import Pool
from magic.selectors import points_by_rank
from realm.selectors import leaders


@dataclass(frozen=True)
class CharacterSummary:
    progress: people.RankProgress
    pool: Pool | None
    leading: leaders.LeaderStatus


@dataclass(frozen=True)
class PlayerSummary:
    """For templates/hub/player_summary.html."""

    player: Player | None
    characters: list[CharacterSummary]
    event: Event | None
    is_on: bool
    entry: CheckIn | None

    @property
    def arms(self) -> Country | None:
        return people.home_country(each.progress for each in self.characters)

    @cached_property
    def honours(self) -> list[Honour]:
        return _honours(self.player.pk) if self.player else []


@prepared
def in_play(pk: int | None, *, by: str) -> QuerySet[Character]:
    """The characters of a player, or with `by="player__user"` of an account."""
    playing = people.characters().filter(**{by: pk}, retired=False)
    return playing.select_related("join_request__country")


@prepared
def _player(user: int) -> QuerySet[Player]:
    return Player.objects.filter(user=user)


@prepared
def _honours(player: int) -> QuerySet[Honour]:
    return Honour.objects.filter(player=player)


def own_summary(club: Club, account: User) -> PlayerSummary:
    return summary_of(club, next(iter(_player(account.pk)), None))


def summary_of(club: Club, player: Player | None, *, with_rest: bool = True) -> PlayerSummary:
    """It makes the same few queries however many characters there are.

    Its one secret is whether the player is resting from a search.
    """
    event = calendar.next_event(club)
    is_on = event is not None and calendar.is_on(club, event)
    if player is None:
        return PlayerSummary(None, [], event, is_on, None)
    characters = in_play(player.pk, by="player")
    pools = points_by_rank(
        {c.pk: club.rank_of(c) for c in characters if c.character_class.casts}, club
    )
    ranks = [people.rank_progress(club, character) for character in characters]
    classes_and_ranks = [(r.character.character_class.key, r.rank) for r in ranks]
    leading = (
        leaders.statuses(player.pk, classes_and_ranks)
        if with_rest
        else leaders.statuses_by_rank(classes_and_ranks)
    )
    summaries = [
        CharacterSummary(rank, pools.get(rank.character.pk), lead)
        for rank, lead in zip(ranks, leading, strict=True)
    ]
    entry = None
    if event and is_on:
        entries = event.check_ins.filter(player=player, day=day_of(club, event))
        entry = entries.select_related("character").first()
    return PlayerSummary(player, summaries, event, is_on, entry)
