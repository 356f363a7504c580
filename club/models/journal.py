from secrets import token_hex

from django.db import models
from django.utils import timezone


def new_uid() -> str:
    """Random, because a counter would tell one country how much the others had filed."""
    return token_hex(8)


class JournalEntry(models.Model):
    """Who did what, when, for whom and why. The realm's entries can be replayed."""

    uid = models.CharField(max_length=32, unique=True, default=new_uid)
    at = models.DateTimeField(default=timezone.now)
    actor = models.ForeignKey(
        "club.User", models.PROTECT, null=True, blank=True, help_text="Empty for scheduled work."
    )
    kind = models.CharField(max_length=60, db_index=True, help_text="Such as realm.build.")
    summary = models.TextField()
    reason = models.TextField(blank=True)
    payload = models.JSONField(default=dict, blank=True)
    country = models.ForeignKey(
        "club.Country",
        models.PROTECT,
        null=True,
        blank=True,
        help_text="For whom it was done. The entry is that country’s secret.",
    )
    sealed = models.BooleanField(
        default=False, help_text="The entry tells what lies hidden in unclaimed hexes."
    )
    turn = models.IntegerField(
        "campaign event", null=True, blank=True, help_text="The first that was not yet closed."
    )
    key = models.CharField("idempotency key", max_length=160, unique=True, null=True, blank=True)
    made = models.BigIntegerField(
        null=True, blank=True, help_text="The id of the club record that it made, for a repeat."
    )

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "journal"

    def __str__(self) -> str:
        return self.summary
