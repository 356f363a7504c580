from datetime import date, timedelta
from zoneinfo import ZoneInfo

from django.db import models
from django.utils import timezone


class Event(models.Model):
    """A meeting of the club. A weekend is one event (T1)."""

    name = models.CharField(max_length=80, blank=True)
    starts_at = models.DateTimeField(db_index=True)
    days = models.PositiveSmallIntegerField(default=1)
    place = models.CharField(max_length=120, blank=True)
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

    class Meta:
        ordering = ["starts_at", "pk"]

    def __str__(self) -> str:
        day = timezone.localtime(self.starts_at)
        when = f"{day:%a} {day.day} {day:%b %Y}"
        return f"{self.name}, {when}" if self.name else when

    def dates(self, zone: ZoneInfo) -> list[date]:
        first = self.starts_at.astimezone(zone).date()
        return [first + timedelta(days=offset) for offset in range(self.days)]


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
        constraints = [models.UniqueConstraint("player", "day", name="one_check_in_a_day")]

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
