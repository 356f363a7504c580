"""The one credit that a player earns for an event, whatever they played on each day (G1)."""

from datetime import datetime

from django.db.models import Q, QuerySet
from django.utils import timezone

from club.models import Character, Credit, Event


def settle(event: Event, player: int, at: datetime | None = None) -> None:
    """Makes a player's credit for an event match their check-ins. Call it after they change.

    The credit stays with the character that has it, while that character is checked in.
    """
    entries = event.check_ins.filter(player=player).order_by("day")
    played = list(entries.values_list("character", flat=True))
    credits = list(Credit.objects.filter(event=event, character__player=player).order_by("pk"))
    earned = next((credit for credit in credits if credit.character_id in played), None)
    taken_back = event.cancelled and not credits  # The rain-out did not keep them.
    if played and earned is None and not taken_back:
        Credit.objects.create(character_id=played[0], event=event, at=at or timezone.now())
    if unearned := [credit.pk for credit in credits if credit != earned]:
        withdraw(Credit.objects.filter(pk__in=unearned))


def take_back(event: Event) -> None:
    """Withdraws a rained-out event's credits, except those that an officer has already deducted.

    Such a credit stays beside its deduction, so that undoing the rain-out does not add another.
    """
    in_credit = Character.objects.with_credits().filter(Q(credits__gt=0))
    withdraw(Credit.objects.filter(event=event, character__in=in_credit.values("pk")))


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
