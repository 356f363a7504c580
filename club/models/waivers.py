from datetime import date

from django.db import models
from django.utils import timezone


class Waiver(models.Model):
    """One version of the club's waiver. It is never changed, so it shows what was signed."""

    version = models.PositiveIntegerField(unique=True)
    text = models.TextField(blank=True, help_text="Empty if the club keeps it only on paper.")
    published_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["version"]

    def __str__(self) -> str:
        return f"Waiver, version {self.version}"

    @property
    def published_on(self) -> date:
        return timezone.localdate(self.published_at)


class Signature(models.Model):
    """A player has signed one version of the waiver. The names are private."""

    player = models.ForeignKey("club.Player", models.PROTECT, related_name="signatures")
    waiver = models.ForeignKey(Waiver, models.PROTECT, related_name="signatures")
    signed_on = models.DateField()
    on_paper = models.BooleanField(default=False)
    name = models.CharField(max_length=120, blank=True, help_text="As it was typed, to sign.")
    guardian = models.CharField(
        max_length=200, blank=True, help_text="The guardian who signed for a minor."
    )

    class Meta:
        ordering = ["waiver__version", "signed_on", "pk"]

    def __str__(self) -> str:
        return f"{self.player} signed version {self.waiver.version}"
