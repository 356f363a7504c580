from django.core.exceptions import ValidationError
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models.functions import Lower

from club.models.journal import new_uid
from club.text import count
from magic.rules import EntryKind

LONGEST_INCANTATION = 6000


def _between(least: int, most: int) -> list[MinValueValidator | MaxValueValidator]:
    return [MinValueValidator(least), MaxValueValidator(most)]


def _span(seconds: int) -> str:
    return count(seconds, "second") if seconds % 60 else count(seconds // 60, "minute")


class Spell(models.Model):
    """One entry of the catalogue. It is withdrawn, never deleted, since the ledger names it."""

    class Duration(models.TextChoices):
        AT_ONCE = "at_once", "Acts at once"
        TIMED = "timed", "Has a time limit"
        LASTING = "lasting", "No time limit"

    name = models.CharField(max_length=60)
    character_class = models.ForeignKey(
        "club.CharacterClass", models.PROTECT, verbose_name="class", related_name="spells"
    )
    rank = models.PositiveSmallIntegerField(
        default=1, validators=_between(1, 99), help_text="The lowest that can cast it."
    )
    cost = models.PositiveSmallIntegerField(
        default=1, validators=_between(0, 99), help_text="In magic points."
    )
    words = models.PositiveSmallIntegerField(
        null=True,
        blank=True,
        validators=_between(1, 500),
        help_text="The length of its incantation. Empty for a meditation.",
    )
    meditation = models.PositiveSmallIntegerField(
        null=True,
        blank=True,
        validators=_between(1, 3600),
        help_text="In seconds. Empty for a spell that is read aloud.",
    )
    duration = models.CharField(
        max_length=16,
        choices=Duration,
        default=Duration.AT_ONCE,
        help_text="Only a spell with no time limit can be in effect as a Land Event starts.",
    )
    time_limit = models.PositiveIntegerField(
        null=True, blank=True, validators=_between(1, 86400), help_text="In seconds, if it has one."
    )
    effect = models.CharField(max_length=400, blank=True, help_text="Up to 400 characters.")
    house = models.BooleanField(
        "house spell", default=True, help_text="The rulebook does not name it."
    )
    withdrawn = models.BooleanField(
        default=False, help_text="Nobody can cast it. What was written for it is kept."
    )

    class Meta:
        ordering = ["rank", "name", "pk"]
        constraints = [
            models.UniqueConstraint(
                "character_class",
                Lower("name"),
                name="spell_name_is_unique_in_its_class",
                violation_error_message="That class already has a spell of that name.",
            )
        ]

    def __str__(self) -> str:
        return self.name

    def clean(self) -> None:
        if (self.words is None) == (self.meditation is None):
            raise ValidationError("Give either a number of words or a time of meditation.")
        if self.duration == self.Duration.TIMED and self.time_limit is None:
            raise ValidationError("Give the time limit in seconds, or choose another duration.")
        if self.duration != self.Duration.TIMED and self.time_limit is not None:
            raise ValidationError("Clear the time limit, or choose “Has a time limit”.")

    @property
    def is_lasting(self) -> bool:
        return self.duration == self.Duration.LASTING

    @property
    def lasts(self) -> str:
        return f"Lasts {_span(self.time_limit)}" if self.time_limit else self.get_duration_display()

    @property
    def casting(self) -> str:
        if self.meditation:
            return f"Meditate {_span(self.meditation)}"
        return count(self.words or 0, "word")


class Incantation(models.Model):
    """The words that one caster has written for one spell."""

    character = models.ForeignKey("club.Character", models.PROTECT, related_name="incantations")
    spell = models.ForeignKey(Spell, models.PROTECT, related_name="incantations")
    text = models.TextField(max_length=LONGEST_INCANTATION)

    class Meta:
        constraints = [models.UniqueConstraint("character", "spell", name="one_incantation")]

    def __str__(self) -> str:
        return f"{self.character}’s {self.spell}"


class EntryQuerySet(models.QuerySet["Entry"]):
    def standing(self) -> "EntryQuerySet":
        """The entries that count towards a pool: neither reversals nor reversed."""
        return self.filter(reverses=None, reversal=None)


class Entry(models.Model):
    """A line of the spell-point ledger. A database trigger refuses any change to it."""

    KINDS = {
        EntryKind.CAST.value: "Cast",
        EntryKind.INTERRUPTED.value: "Interrupted",
        EntryKind.IN_EFFECT.value: "In effect",
        EntryKind.START.value: "Land Event started",
        EntryKind.END.value: "Land Event over",
        EntryKind.REVERSAL.value: "Reversed",
    }

    uid = models.CharField(max_length=32, unique=True, default=new_uid)
    character = models.ForeignKey("club.Character", models.PROTECT, related_name="spell_entries")
    day = models.DateField(help_text="Whose pools it counts in, by the club’s time zone.")
    at = models.DateTimeField("tapped at")
    kind = models.CharField(max_length=20, choices=KINDS)
    spell = models.ForeignKey(Spell, models.PROTECT, null=True, blank=True, related_name="entries")
    points = models.IntegerField(default=0, help_text="Negative when spent.")
    total = models.PositiveIntegerField("full pool", help_text="By the caster’s rank at the time.")
    reverses = models.OneToOneField(
        "self", models.PROTECT, null=True, blank=True, related_name="reversal"
    )
    part_of = models.ForeignKey(
        "self",
        models.PROTECT,
        null=True,
        blank=True,
        related_name="parts",
        help_text="The first entry of the same tap.",
    )
    actor = models.ForeignKey(
        "club.User", models.PROTECT, null=True, blank=True, related_name="spell_entries"
    )
    key = models.CharField("idempotency key’s hash", max_length=64, blank=True)

    objects = EntryQuerySet.as_manager()

    class Meta:
        ordering = ["at", "pk"]
        verbose_name = "spell-point entry"
        verbose_name_plural = "spell-point ledger"
        indexes = [models.Index(fields=["character", "day"])]
        constraints = [
            models.UniqueConstraint(
                "character", "key", condition=~models.Q(key=""), name="a_tap_acts_once"
            )
        ]

    def __str__(self) -> str:
        label = self.get_kind_display()
        if self.spell:
            return f"{self.spell} {label.lower()}"
        return f"{label}: {self.reverses}" if self.reverses else label

    @property
    def is_reversed(self) -> bool:
        return hasattr(self, "reversal")

    @property
    def is_reversible(self) -> bool:
        return self.reverses_id is None and not self.is_reversed
