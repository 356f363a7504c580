"""Checking players in (G1, T7).

A phone with no signal sends its taps later, so each service takes the time `at` of the tap. That
decides the day of a weekend, unless a `day` is named, as when a paper sheet is typed in.
"""

from datetime import date, datetime, timedelta

from django.db.models import Q
from django.utils import timezone

from club import event_credits
from club.changes import change
from club.models import Character, CharacterClass, CheckIn, Club, Event, Player
from club.refusals import Refusal, not_allowed
from club.services.calendar import EARLIEST, LATEST
from club.text import fold
from club.viewer import Viewer


def keeps_gate(actor: Viewer) -> bool:
    return actor.is_officer or actor.is_referee


def require_gatekeeper(actor: Viewer) -> None:
    if not keeps_gate(actor):
        raise not_allowed("Only an officer or a referee can check players in.")


def day_of(club: Club, event: Event, at: datetime | None = None, day: date | None = None) -> date:
    """The event's day that is nearest to a tap, on the club's calendar."""
    dates = event.dates(club.zone)
    if day and day not in dates:
        raise Refusal("bad_date", f"That is not a day of {event}.")
    return day or min(max(club.date_of(_tapped(at)), dates[0]), dates[-1])


def check_in(
    actor: Viewer,
    event: Event,
    character: Character,
    *,
    at: datetime | None = None,
    day: date | None = None,
    key: str | None = None,
) -> CheckIn:
    """Checks a player in once for a day of an event, however often it is asked.

    A player who is already in stays as they were, so the answer may name another character.
    """
    require_gatekeeper(actor)
    with change(actor, "club.check_in", key, event=event, character=character, day=day) as this:
        if this.repeat:
            return this.made_before(CheckIn)
        # The tap may be older than a merge or a change of country.
        character = Character.objects.get(pk=character.pk)
        character = character.merged_into or character
        entry, created = _create_check_in(event, character, day_of(this.club, event, at, day), at)
        if created:
            this.record(f"Checked in {character} at {event}.", made=entry)
        elif key:  # Record the key, or a late retry would bring back a check-in that was undone.
            this.record(f"Found {entry.character} already checked in at {event}.", made=entry)
        return entry


def walk_up(
    actor: Viewer,
    event: Event,
    *,
    name: str,
    character_class: CharacterClass,
    namesake: bool = False,
    at: datetime | None = None,
    day: date | None = None,
    key: str | None = None,
) -> CheckIn:
    """Adds a new player with a character of the same name, and checks them in.

    `namesake` confirms that they are not the person of that name who is already checked in.
    """
    require_gatekeeper(actor)
    with change(
        actor, "club.walk_up", key, event=event, name=name, calling=character_class, day=day
    ) as this:
        if this.repeat:
            return this.made_before(CheckIn)
        on = day_of(this.club, event, at, day)
        if not namesake and (other := checked_in_by_name(event, on, name)):
            message = f"{other.player} is already checked in, as {other.character}."
            raise Refusal("same_name", f"{message} Is this another person? If so, confirm that.")
        player = Player.objects.create(name=name)
        character = player.characters.create(name=name, character_class=character_class)
        entry, _ = _create_check_in(event, character, on, at)
        this.record(f"Added {name} ({character_class}) as a new player at {event}.", made=entry)
        return entry


def checked_in_by_name(event: Event, day: date, name: str) -> CheckIn | None:
    """That day's check-in of a player or character who has this name."""
    for entry in event.check_ins.filter(day=day).select_related("player", "character"):
        if fold(name) in (fold(entry.player.name), fold(entry.character.name)):
            return entry
    return None


def count_for_country(character: Character) -> None:
    """Counts the check-ins that a character made with no country for the one that it has joined.

    It leaves closed events as they were counted, and events without land play once they are over.
    """
    yesterday = timezone.localdate() - timedelta(days=1)
    is_open = Q(event__closed=False) & (Q(event__land_play=True) | Q(day__gte=yesterday))
    character.check_ins.filter(is_open, country=None).update(country=character.country_id)


def undo_check_in(
    actor: Viewer,
    event: Event,
    player: Player,
    *,
    at: datetime | None = None,
    day: date | None = None,
    shown: int | None = None,
    key: str | None = None,
) -> None:
    """Takes back a day's check-in, and its credit unless another day of the event earned it.

    `shown` is the id of the check-in that the page showed. No other is taken back.
    """
    require_gatekeeper(actor)
    with change(actor, "club.undo_check_in", key, event=event, player=player, day=day) as this:
        if this.repeat:
            return
        on = day_of(this.club, event, at, day)
        entry = event.check_ins.filter(player=player.merged_into_id or player.pk, day=on).first()
        if entry is None:
            if key:
                this.record(f"Found no check-in of {player} at {event} to undo.")
            return
        if shown and shown != entry.pk:
            message = f"{player} has been checked in again since you opened the page."
            raise Refusal("check_in_changed", f"{message} Tap Undo again if you still want to.")
        entry.delete()
        event_credits.settle(event, entry.player_id)
        # Otherwise one mistaken check-in would count towards every country's lapse.
        if not event.check_ins.exists():
            Event.objects.filter(pk=event.pk, closed=False).update(attendance_taken=False)
        this.record(f"Undid the check-in of {entry.character} at {event}.")


def mark_attendance(actor: Viewer, event: Event, taken: bool, *, key: str | None = None) -> None:
    """F2: says whether the check-ins are the whole attendance, and so count towards lapses."""
    require_gatekeeper(actor)
    with change(actor, "club.mark_attendance", key, event=event, taken=taken) as this:
        event.refresh_from_db()
        if this.repeat or event.attendance_taken == taken:
            return
        if event.closed:
            raise Refusal("event_closed", "This event is over, and its attendance is counted.")
        event.attendance_taken = taken
        event.save(update_fields=["attendance_taken"])
        this.record(f"Marked attendance at {event} as {'taken' if taken else 'not taken'}.")


def _tapped(at: datetime | None) -> datetime:
    if at and not EARLIEST <= at.date() <= LATEST:
        raise Refusal("bad_date", "The clock of this device is wrong. Set it, and try again.")
    return at or timezone.now()


def _create_check_in(
    event: Event, character: Character, day: date, at: datetime | None
) -> tuple[CheckIn, bool]:
    cancelled, taken = Event.objects.values_list("cancelled", "attendance_taken").get(pk=event.pk)
    if cancelled:
        raise Refusal("event_cancelled", "That event was rained out, so nobody can check in.")
    if character.retired:
        raise Refusal("character_retired", f"{character} has retired. Check in another character.")
    at = _tapped(at)
    entry, created = event.check_ins.get_or_create(
        player_id=character.player_id,
        day=day,
        defaults={"character": character, "country_id": character.country_id, "at": at},
    )
    if created:
        event_credits.settle(event, character.player_id, at)
    if created and not taken:
        Event.objects.filter(pk=event.pk).update(attendance_taken=True)
    event.arrivals.filter(character__player=character.player_id).delete()
    return entry, created
