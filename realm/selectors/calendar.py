"""The dates of land events, and their deadlines."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime, time, timedelta, tzinfo
from functools import cached_property

from django.db.models import Count, Max, QuerySet, Sum
from django.utils import timezone

from club.models import Club, Event, JournalEntry
from club.prepared import prepared
from club.selectors.calendar import unclosed_land_events
from club.text import short_day
from club.viewer import Viewer
from realm.models import LandEvent
from realm.rules.records import Clock, Turn
from realm.rules.reference import Settings
from realm.rules.state import Realm
from realm.rules.unlocking import lock_is_empty
from realm.rules.war import machine
from realm.storage import store

GRACE = timedelta(hours=24)
LOOK_AHEAD = 40
MOVES_DEADLINES = (
    *("realm.lock_event", "realm.unlock_event", "realm.close_event"),
    *("realm.save_settings", "realm.import_rules", "realm.withdraw_amendment"),
)


@prepared
def _first_upcoming(*, most: int) -> QuerySet[Event]:
    return unclosed_land_events()[:most]


@prepared
def _first_starts() -> QuerySet[Event, datetime]:
    return unclosed_land_events().values_list("starts_at", flat=True)[:LOOK_AHEAD]


def current_event() -> Event | None:
    return next(iter(_first_upcoming(most=1)), None)


def day_of(event: Event, zone: tzinfo) -> str:
    return short_day(event.starts_at.astimezone(zone))


class Dates(Mapping[Turn, str]):
    """The day of each coming land event, such as "Sun 3 Jan 2027", loaded on first use."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._days: dict[Turn, str] = {}

    @cached_property
    def events(self) -> dict[Turn, Event]:
        return dict(enumerate(_first_upcoming(most=LOOK_AHEAD), start=self._clock.current))

    @cached_property
    def starts(self) -> dict[Turn, datetime]:
        """Most pages need no more than this, and it is much quicker to load than `events`."""
        if "events" in vars(self):
            return {turn: event.starts_at for turn, event in self.events.items()}
        return dict(enumerate(_first_starts(), start=self._clock.current))

    @cached_property
    def _zone(self) -> tzinfo:
        """A request runs in the club's zone already. Scheduled work does not."""
        active = timezone.get_current_timezone()
        return Club.current().zone if active is timezone.get_default_timezone() else active

    def __getitem__(self, turn: Turn) -> str:
        if turn not in self._days:
            self._days[turn] = short_day(self.starts[turn].astimezone(self._zone))
        return self._days[turn]

    def __iter__(self) -> Iterator[Turn]:
        return iter(self.starts)

    def __len__(self) -> int:
        return len(self.starts)


def events(realm: Realm) -> dict[Turn, Event]:
    """The calendar's events for the current turn and those after it, as far as it goes."""
    return _dates(realm).events


def starts(realm: Realm) -> dict[Turn, datetime]:
    """When each of those events starts."""
    return _dates(realm).starts


def _dates(realm: Realm) -> Dates:
    return realm.dates if isinstance(realm.dates, Dates) else Dates(realm.clock)


@prepared
def _land_events(turns: tuple[Turn, ...]) -> QuerySet[LandEvent]:
    return LandEvent.objects.filter(turn__in=turns)


def lock_time(realm: Realm, starts_at: datetime, club: Club) -> datetime:
    """T2: when the current event locks, unless an officer locks it sooner."""
    turn = realm.clock.current
    records = {record.turn: record for record in _land_events((turn - 1, turn))}
    missed_at = records[turn].missed_at if turn in records else None
    closed_at = records[turn - 1].closed_at if turn - 1 in records else None
    if missed_at:
        return min(starts_at, missed_at + GRACE)
    fixed = fixed_deadline(realm.settings, starts_at, club)
    if fixed and (closed_at is None or closed_at < fixed):
        return fixed
    if closed_at is None:
        return starts_at
    # Added on the club's wall clock, so that three days after 6 pm is 6 pm in any season.
    days_later = closed_at.astimezone(club.zone) + timedelta(days=realm.settings.lock_days)
    return max(closed_at, min(starts_at, days_later))


def fixed_deadline(settings: Settings, starts_at: datetime, club: Club) -> datetime | None:
    """T2: the hours before the event, or the last weekday and hour before it, if one is set."""
    start = starts_at.astimezone(club.zone)
    if settings.lock_hours_before:
        return start - timedelta(hours=settings.lock_hours_before)
    if not settings.lock_weekday:
        return None
    day = start.date() - timedelta(days=(start.isoweekday() - settings.lock_weekday) % 7)
    deadline = datetime.combine(day, time(settings.lock_hour), club.zone)
    return deadline if deadline <= start else deadline - timedelta(weeks=1)


def can_unlock(viewer: Viewer, realm: Realm, club: Club) -> bool:
    """Whether undoing the lock is allowed, and the next sweep would not just lock it again."""
    # What the lock changed may be a rival's secret, so an officer who plays has to try it.
    if not lock_is_empty(realm) or (viewer.is_impartial and not lock_is_empty(store.load())):
        return False
    event = current_event()
    return event is None or lock_time(realm, event.starts_at, club) > timezone.now()


@dataclass(frozen=True)
class Deadline:
    uid: str
    at: datetime
    title: str


def deadline_revision() -> tuple[int, datetime | None]:
    """How many public changes may have moved a deadline, and when the last was made."""
    entries = JournalEntry.objects.filter(kind__in=MOVES_DEADLINES)
    changes = (
        Event.objects.aggregate(count=Sum("revision", default=0), last=Max("revised_at")),
        entries.aggregate(count=Count("pk"), last=Max("at")),
        LandEvent.objects.aggregate(count=Count("missed_at"), last=Max("missed_at")),
    )
    times = [change["last"] for change in changes if change["last"]]
    return sum(change["count"] for change in changes), max(times, default=None)


def deadlines(viewer: Viewer) -> list[Deadline]:
    """The next lock, any war choice of the viewer's that runs out with it, and the next season."""
    realm, club, event = store.load(), Club.current(), current_event()
    found = []
    if event and not realm.clock.locked:
        turn, at = realm.clock.current, lock_time(realm, event.starts_at, club)
        found.append(Deadline(f"lock-{turn}", at, "Deadline for land declarations"))
        for war in realm.live_wars():
            chooser, other = machine.sides(war)
            if war.stage in machine.CHOICES and war.turn == turn and chooser == viewer.liaison_for:
                title = f"Deadline for your move against {realm.name(other)}"
                found.append(Deadline(f"choice-{war.id}-{turn}", at, title))
    if season := realm.clock.next_season:
        at = datetime.combine(season, time.min, club.zone)
        found.append(Deadline(f"season-{season}", at, "Season: income and upkeep"))
    return found
