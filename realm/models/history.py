"""What has happened: the ledger, the chronicle, snapshots and the record of each land event."""

from django.db import models

from realm.models.base import country_key, entry_key, word
from realm.rules.state import Account

COFFERS = "coffers"
_ACCOUNTS = [(name, name.replace("_", " ").capitalize()) for name in (COFFERS, *map(str, Account))]


def _names_its_country(side: str) -> models.CheckConstraint:
    coffers, named = models.Q(**{side: COFFERS}), models.Q(**{f"{side}_country__isnull": False})
    return models.CheckConstraint(
        condition=(coffers & named) | (~coffers & ~named), name=f"ledger_{side}_is_one_account"
    )


class LedgerEntry(models.Model):
    """Both sides of one double entry. A trigger keeps the table append-only."""

    entry = entry_key()
    at = models.DateTimeField()
    source = word(choices=_ACCOUNTS)
    source_country = country_key(null=True, blank=True)
    sink = word(choices=_ACCOUNTS)
    sink_country = country_key(null=True, blank=True)
    stones = models.BigIntegerField()
    why = models.TextField()
    certificate = word(blank=True)

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "ledger"
        constraints = [
            models.CheckConstraint(condition=models.Q(stones__gt=0), name="ledger_moves_stones"),
            _names_its_country("source"),
            _names_its_country("sink"),
        ]

    def __str__(self) -> str:
        return f"{self.stones:,}: {self.why}"


class ReplaceableQuerySet(models.QuerySet):
    def current(self) -> "ReplaceableQuerySet":
        """The rows that no correction has replaced."""
        return self.filter(replaced_by=None)


class ChronicleLine(models.Model):
    """One sentence of public news."""

    entry = entry_key()
    turn = models.IntegerField("campaign event", db_index=True)
    topic = word()
    text = models.TextField()
    war = word(blank=True, db_index=True)
    at = word(blank=True)
    replaced_by = entry_key(null=True, blank=True)

    objects = ReplaceableQuerySet.as_manager()

    class Meta:
        ordering = ["entry", "pk"]

    def __str__(self) -> str:
        return self.text


class Snapshot(models.Model):
    """The whole state just after a journal entry."""

    class Moment(models.TextChoices):
        OPEN = "open"
        LOCK = "lock"
        CLOSE = "close"

    entry = entry_key()
    moment = word(choices=Moment)
    turn = models.IntegerField("campaign event", db_index=True)
    format = models.IntegerField()
    land = models.JSONField(help_text="Each country’s count of hexes, for the standings.")
    replaced_by = entry_key(null=True, blank=True)

    objects = ReplaceableQuerySet.as_manager()

    class Meta:
        ordering = ["entry", "pk"]

    def __str__(self) -> str:
        return f"Campaign event {self.turn}, at its {self.moment}"

    @property
    def data(self) -> bytes:
        return bytes(self.stored.data)


class SnapshotData(models.Model):
    """A snapshot's compressed state.

    SQLite writes a whole row again to change one column. Kept in the snapshot's own row, all of
    these would be written again, under the lock, when a correction marks them as replaced.
    """

    snapshot = models.OneToOneField(
        Snapshot, models.CASCADE, primary_key=True, related_name="stored"
    )
    data = models.BinaryField()

    def __str__(self) -> str:
        return str(self.snapshot)


class EntryDigest(models.Model):
    """A digest of what a journal entry changed, after any corrections. A replay must match it."""

    entry = models.OneToOneField(
        "club.JournalEntry", models.PROTECT, primary_key=True, related_name="entry_digest"
    )
    digest = word(blank=True)

    def __str__(self) -> str:
        return self.digest


class KeptByCorrection(models.Model):
    """The dice rolls and reported battles that a correction carried over unchanged."""

    entry = models.OneToOneField(
        "club.JournalEntry", models.PROTECT, primary_key=True, related_name="+"
    )
    kept = models.JSONField()

    def __str__(self) -> str:
        return f"Kept by journal entry {self.entry_id}"


class KeptReceipt(models.Model):
    """The answer to a submission, which is given again if the submission is repeated."""

    entry = models.OneToOneField(
        "club.JournalEntry", models.PROTECT, primary_key=True, related_name="+"
    )
    receipt = models.JSONField()

    def __str__(self) -> str:
        return str(self.receipt["text"])


class LandEvent(models.Model):
    """A turn of the land game. It is hung on a calendar event when it is closed, since a rain-out
    can pass it to another date until then."""

    turn = models.IntegerField("number", primary_key=True)
    event = models.OneToOneField(
        "club.Event", models.PROTECT, null=True, blank=True, related_name="+"
    )
    reminded_at = models.DateTimeField(null=True, blank=True)
    missed_at = models.DateTimeField(
        null=True, blank=True, help_text="When the site came back, if it was down at the deadline."
    )
    locked_at = models.DateTimeField(null=True, blank=True)
    closed_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["turn"]
        verbose_name = "campaign event"
        indexes = [models.Index(fields=["closed_at", "turn"], name="land_events_as_closed")]

    def __str__(self) -> str:
        return f"Campaign event {self.turn}"


class Sweep(models.Model):
    """The one row that says when scheduled work last ran to its end."""

    at = models.DateTimeField()
    leapt_to = models.DateTimeField(
        null=True, blank=True, help_text="Set while a leap of the clock waits for an officer."
    )
    next_check_at = models.DateTimeField(
        null=True, blank=True, help_text="A week after the records and backups were last checked."
    )

    def __str__(self) -> str:
        return f"Swept at {self.at:%Y-%m-%d %H:%M}"
