from django.db import models
from django.utils import timezone

from club.models.journal import new_uid


class Tap(models.Model):
    """An action sent by a device's outbox, and the answer to give again if it is resent.

    One that was not recorded keeps all that was typed, and is open until it has a verdict.
    """

    class Outcome(models.TextChoices):
        ACCEPTED = "accepted"
        ALREADY_DONE = "already_done"
        REFUSED = "refused"
        CONFLICT = "conflict"

    class Verdict(models.TextChoices):
        OPEN = "open", "Waiting for an officer to decide"
        RECORD = "record", "The record stands"
        TAP = "tap", "This was kept"
        WITHDRAWN = "withdrawn", "Undone by its sender"
        SEEN = "seen", "Refused as its sender watched"

    uid = models.CharField(max_length=32, unique=True, default=new_uid)
    sender = models.ForeignKey("club.User", models.PROTECT, related_name="taps")
    device = models.CharField(max_length=32)
    key = models.CharField("idempotency key", max_length=32)
    page = models.CharField(max_length=16, help_text="The gate, a tally or a battle.")
    about = models.CharField(max_length=16, help_text="Which event, caster or hex.")
    form = models.TextField(blank=True, help_text="As a query string.")
    digest = models.CharField(
        max_length=64, blank=True, help_text="Of what was sent, to tell a repeat from a reused key."
    )
    at = models.DateTimeField("tapped at")
    received_at = models.DateTimeField(default=timezone.now)
    outcome = models.CharField(max_length=16, choices=Outcome)
    mark = models.TextField(blank=True, help_text="Names what it wrote, for the device’s next tap.")
    words = models.TextField(blank=True, help_text="What it said.")
    code = models.CharField(max_length=40, blank=True)
    reason = models.TextField(blank=True, help_text="Why it was not recorded.")
    standing = models.TextField(blank=True, help_text="What the record said instead.")
    secret_of = models.JSONField(
        null=True,
        blank=True,
        help_text="The countries whose secret it is: none if that is unknown, null if it is none.",
    )
    verdict = models.CharField(max_length=16, choices=Verdict, blank=True, db_index=True)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint("sender", "key", name="a_tap_is_answered_once")]
        indexes = [models.Index(fields=["sender", "page", "about"], name="taps_of_a_page")]

    def __str__(self) -> str:
        return f"A tap by {self.sender}"

    @property
    def is_conflict(self) -> bool:
        return self.outcome == self.Outcome.CONFLICT
