from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils import timezone


class Office(models.TextChoices):
    NONE = "", "No office"
    DEPUTY = "deputy", "Deputy"
    MARSHALL = "marshall", "Land Marshall"


class User(AbstractUser):
    """An account and its roles. A player needs none."""

    office = models.CharField(max_length=16, choices=Office, default=Office.NONE, blank=True)
    is_referee = models.BooleanField("referee", default=False)
    liaison_for = models.ForeignKey(
        "club.Country", models.PROTECT, null=True, blank=True, related_name="liaisons"
    )

    @property
    def is_officer(self) -> bool:
        return self.is_active and self.office != Office.NONE


class Reveal(models.Model):
    """An officer who plays has chosen, for a while and on the record, to see a secret."""

    officer = models.ForeignKey(User, models.PROTECT, related_name="reveals")
    country = models.ForeignKey(
        "club.Country",
        models.PROTECT,
        null=True,
        blank=True,
        help_text="Empty for what lies hidden in unclaimed hexes.",
    )
    reason = models.CharField(max_length=300)
    at = models.DateTimeField(default=timezone.now)
    until = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.officer} looked at {self.country or 'unclaimed hexes'}"
