"""Checking players in (G1, T7)."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone

from club.models import Character, CheckIn, Club, Credit, Event
from club.refusals import Refusal, not_allowed
from club.viewer import Viewer


@transaction.atomic
def check_in(
    actor: Viewer, event: Event, character: Character, *, at: datetime | None = None
) -> CheckIn:
    """Checks a player in once a day, however often it is asked, for one credit an event."""
    if not (actor.is_officer or actor.is_referee):
        raise not_allowed("Only an officer or a referee can check players in.")
    if event.cancelled:
        raise Refusal("event_cancelled", "That event was rained out, so nobody can check in.")
    at = at or timezone.now()
    club = Club.current()
    first = club.date_of(event.starts_at)
    day = min(max(club.date_of(at), first), first + timedelta(days=event.days - 1))
    entry, created = CheckIn.objects.get_or_create(
        player_id=character.player_id,
        day=day,
        defaults={"event": event, "character": character, "country": character.country, "at": at},
    )
    if created:
        Credit.objects.get_or_create(character=character, event=event, defaults={"at": at})
        Event.objects.filter(pk=event.pk).update(attendance_taken=True)
    return entry
