from datetime import date, datetime, timedelta
from typing import Any
from uuid import uuid4
from zoneinfo import ZoneInfo

from django.db import models
from django.utils import timezone

from club.text import short_day


class Event(models.Model):
    """A meeting of the club. A weekend is one event (T1)."""

    name = models.CharField(max_length=80, blank=True)
    starts_at = models.DateTimeField(db_index=True)
    days = models.PositiveSmallIntegerField(default=1)
    place = models.CharField(max_length=120, blank=True)
    place_link = models.URLField("link to the place", max_length=500, blank=True)
    description = models.TextField(blank=True)
    fee = models.CharField(max_length=120, blank=True)
    schedule = models.TextField(blank=True)
    land_play = models.BooleanField(default=True)
    cancelled = models.BooleanField("rained out", default=False)
    attendance_taken = models.BooleanField(
        default=False, help_text="Without it, the event counts neither for nor against a lapse."
    )
    closed = models.BooleanField(
        default=False,
        editable=False,
        help_text="The land game has closed it, so it can no longer be moved or rained out.",
    )
    reminded_for = models.DateTimeField(
        null=True,
        blank=True,
        editable=False,
        help_text="The start that members were reminded of. A moved event gets a new reminder.",
    )
    calendar_id = models.UUIDField(
        null=True,
        default=uuid4,
        editable=False,
        help_text="Empty if calendars already knew the event by its number.",
    )
    revision = models.PositiveIntegerField(default=0, editable=False)
    revised_at = models.DateTimeField(default=timezone.now, editable=False)

    IN_CALENDARS = (
        *("name", "starts_at", "days", "place", "place_link"),
        *("description", "fee", "schedule", "land_play", "cancelled"),
    )

    class Meta:
        ordering = ["starts_at", "pk"]

    def __str__(self) -> str:
        return self.title_of(self.name, self.starts_at)

    def save(self, *args: Any, **options: Any) -> None:
        """Counts each change that a calendar app would show, since it may ignore one otherwise."""
        if not self._state.adding and options.get("update_fields") is None:
            shown = {name: getattr(self, name) for name in self.IN_CALENDARS}
            if not Event.objects.filter(pk=self.pk, **shown).exists():
                self.revision, self.revised_at = self.revision + 1, timezone.now()
        super().save(*args, **options)

    @staticmethod
    def title_of(name: str | None, starts_at: datetime) -> str:
        when = short_day(timezone.localtime(starts_at))
        return f"{name}, {when}" if name else when

    def dates(self, zone: ZoneInfo) -> list[date]:
        first = self.starts_at.astimezone(zone).date()
        return [first + timedelta(days=offset) for offset in range(self.days)]


class Reply(models.Model):
    """Whether a player is coming to an event, and what they offer to do there."""

    class Answer(models.TextChoices):
        GOING = "going"
        MAYBE = "maybe"
        NOT_GOING = "not_going", "Not going"

    event = models.ForeignKey(Event, models.CASCADE, related_name="replies")
    player = models.ForeignKey("club.Player", models.CASCADE, related_name="replies")
    answer = models.CharField(max_length=16, choices=Answer)
    plays_monsters = models.BooleanField("offers to play monsters", default=False)
    referees = models.BooleanField("offers to referee", default=False)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name_plural = "replies"
        constraints = [models.UniqueConstraint("event", "player", name="one_reply_an_event")]

    def __str__(self) -> str:
        return f"{self.player}: {self.get_answer_display()}"


class CheckIn(models.Model):
    """A player was there on one day of an event, as one character (T7)."""

    event = models.ForeignKey(Event, models.PROTECT, related_name="check_ins")
    day = models.DateField(help_text="In the club’s time zone.")
    player = models.ForeignKey("club.Player", models.PROTECT, related_name="check_ins")
    character = models.ForeignKey("club.Character", models.PROTECT, related_name="check_ins")
    country = models.ForeignKey(
        "club.Country", models.PROTECT, null=True, blank=True, help_text="As it was that day."
    )
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint("player", "event", "day", name="one_check_in_an_event_day")
        ]

    def __str__(self) -> str:
        return f"{self.character} on {self.day}"


class Arrival(models.Model):
    """Somebody has scanned the event's QR code, and waits for the gate to confirm it."""

    event = models.ForeignKey(Event, models.CASCADE, related_name="arrivals")
    name = models.CharField(max_length=80)
    character_class = models.ForeignKey("club.CharacterClass", models.CASCADE, verbose_name="class")
    character = models.ForeignKey(
        "club.Character",
        models.CASCADE,
        null=True,
        blank=True,
        help_text="Empty if they were not signed in.",
    )
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["at", "pk"]

    def __str__(self) -> str:
        return f"{self.name} at the gate"
