"""The one credit that a player earns for an event, whatever they played on each day (G1)."""

from datetime import datetime

from django.db.models import QuerySet
from django.utils import timezone

from club.models import Character, Credit, Event


def settle(event: Event, player: int, at: datetime | None = None) -> None:
    """Makes a player's credit for an event match their check-ins. Call it after they change.

    The credit stays with the character that has it, while that character is checked in.
    """
    entries = event.check_ins.filter(player=player).order_by("day")
    played = list(entries.values_list("character", flat=True))
    credits = Credit.objects.filter(event=event, character__player=player)
    earned = credits.filter(character__in=played).order_by("pk").first()
    taken_back = event.cancelled and not credits.exists()  # The rain-out did not keep them.
    if played and earned is None and not taken_back:
        earned = Credit.objects.create(character_id=played[0], event=event, at=at or timezone.now())
    withdraw(credits.exclude(pk=earned.pk) if earned else credits)


def withdraw(credits: QuerySet[Credit]) -> None:
    """Deletes credits that were not earned after all, and leaves nobody with fewer than none."""
    characters = list(credits.values_list("character", flat=True))
    if not characters:
        return
    credits.delete()
    for character in Character.objects.with_credits().filter(pk__in=characters):
        if character.credits < 0:
            reason = "An officer had already taken away a credit that has now been withdrawn."
            Credit.objects.create(character=character, amount=-character.credits, reason=reason)
