"""The officers' reports: who may vote, attendance over time, and who has stopped coming."""

from calendar import monthrange
from dataclasses import dataclass
from datetime import date, timedelta

from django.db.models import Count, Max, Min, Q, QuerySet

from club.members import selectors
from club.models import CheckIn, Club, Event, Player
from club.selectors import people
from club.text import count, fold, listing

USUAL_MONTHS, MOST_MONTHS = 12, 240
USUAL_WEEKS, MOST_WEEKS = 8, 520
MOST_VOTE_EVENTS = 500


@dataclass(frozen=True)
class Voter:
    player: Player
    events: int
    """How many they attended in the months that count."""
    obstacles: list[str]

    @property
    def may_vote(self) -> bool:
        return not self.obstacles


@dataclass(frozen=True)
class EventAttendance:
    """One event's players, each counted once."""

    event: Event
    day: date
    members: int
    guests: int

    @property
    def total(self) -> int:
        return self.members + self.guests


@dataclass(frozen=True)
class Absentee:
    player: Player
    last_came: date
    events: int


def voting_rule(club: Club) -> str:
    attended = f"{count(club.vote_events, 'event')} in {count(club.vote_months, 'month')}"
    needs = {
        f"has come to {attended}": club.vote_events > 0,
        "has paid dues": club.vote_needs_dues,
        "has signed the waiver": club.vote_needs_waiver and bool(club.oldest_valid_waiver),
        "is not suspended": True,
    }
    return f"A voter {listing(need for need, asked in needs.items() if asked)}."


def voters(club: Club, day: date) -> list[Voter]:
    """Every member, and what keeps them from voting on `day`. Guests never vote."""
    since = _months_before(day, club.vote_months)
    counted = _held().filter(day__gt=since, day__lte=day).values_list("player")
    attended = dict(counted.annotate(Count("event", distinct=True)))
    unsigned = set(selectors.lacking_waiver(club).values_list("pk", flat=True))

    def voter(player: Player) -> Voter:
        events = attended.get(player.pk, 0)
        obstacles = {
            f"Needs {count(club.vote_events - events, 'more event')}": events < club.vote_events,
            "Dues not paid": club.vote_needs_dues and (player.dues_until or date.min) < day,
            selectors.NO_WAIVER: club.vote_needs_waiver and player.pk in unsigned,
            "Suspended": (player.suspended_until or date.min) >= day,
        }
        return Voter(player, events, [words for words, holds in obstacles.items() if holds])

    return [voter(player) for player in sorted(_members(), key=lambda player: fold(player.name))]


def turnouts(day: date, months: int) -> list[EventAttendance]:
    """Each event with a check-in in the months up to `day`, oldest first."""
    is_member = Q(check_ins__player__home_club="")
    events = Event.objects.filter(cancelled=False).annotate(
        day=Min("check_ins__day"),
        members=Count("check_ins__player", distinct=True, filter=is_member),
        everybody=Count("check_ins__player", distinct=True),
    )
    recent = events.filter(day__gt=_months_before(day, months), day__lte=day)
    return [
        EventAttendance(event, event.day, event.members, event.everybody - event.members)
        for event in recent.order_by("starts_at", "pk")
    ]


def absentees(day: date, weeks: int) -> list[Absentee]:
    """Members who have checked in, but not for `weeks`. The most recently seen come first.

    Nobody is listed unless the club has met since they last came.
    """
    visits = _held().filter(day__lte=day).values_list("player")
    seen = list(visits.annotate(Max("day"), Count("event", distinct=True)))
    last_met = max((last for _, last, _ in seen), default=day)
    cutoff = min(day - timedelta(weeks=weeks), last_met)
    members = _members().exclude(pk__in=selectors.erased_players()).in_bulk()
    gone = [
        Absentee(members[player], last, events)
        for player, last, events in seen
        if player in members and last < cutoff
    ]
    return sorted(gone, key=lambda each: (day - each.last_came, fold(each.player.name)))


def _months_before(day: date, months: int) -> date:
    year, month = divmod(day.year * 12 + day.month - 1 - months, 12)
    return date(year, month + 1, min(day.day, monthrange(year, month + 1)[1]))


def _members() -> QuerySet[Player]:
    return people.players().filter(home_club="")


def _held() -> QuerySet[CheckIn]:
    return CheckIn.objects.filter(event__cancelled=False).order_by()
