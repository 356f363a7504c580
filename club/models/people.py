from functools import cache
from secrets import token_urlsafe

from django.db import models
from django.db.models.functions import Coalesce
from django.utils import timezone


def new_card() -> str:
    return token_urlsafe(18)


class Player(models.Model):
    """A person who plays. Only officers see the fields in `PRIVATE`."""

    PRIVATE = (
        "real_name",
        "contact",
        "email",
        "emergency_contact",
        "is_minor",
        "guardian",
        "dues_until",
        "suspended_until",
        "suspension_reason",
    )

    name = models.CharField("known as", max_length=80)
    real_name = models.CharField(max_length=120, blank=True)
    contact = models.CharField("contact details", max_length=200, blank=True)
    email = models.EmailField("e-mail address", blank=True)
    emergency_contact = models.CharField(max_length=200, blank=True)
    is_minor = models.BooleanField("minor", default=False)
    guardian = models.CharField(max_length=200, blank=True)
    dues_until = models.DateField("dues paid until", null=True, blank=True)
    suspended_until = models.DateField(null=True, blank=True, help_text="Its last day.")
    suspension_reason = models.CharField(max_length=300, blank=True)
    home_club = models.CharField(
        max_length=80, blank=True, help_text="Only a guest has one. A guest is in no country."
    )
    user = models.OneToOneField(
        "club.User", models.SET_NULL, null=True, blank=True, related_name="player"
    )
    merged_into = models.ForeignKey(
        "self", models.PROTECT, null=True, blank=True, related_name="merged_records"
    )
    card = models.CharField(
        max_length=32,
        unique=True,
        default=new_card,
        editable=False,
        help_text="The secret in the player’s private link, kept so that cards can be printed.",
    )

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name


class CharacterClass(models.Model):
    name = models.CharField(max_length=40, unique=True)
    key = models.SlugField(
        unique=True, help_text="What the rules know the class by, whatever it is called."
    )
    casts = models.BooleanField("casts spells", default=False)
    house = models.BooleanField("house default", default=False)

    class Meta:
        ordering = ["name"]
        verbose_name = "class"
        verbose_name_plural = "classes"

    def __str__(self) -> str:
        return self.name


@cache
def _credits() -> Coalesce:
    """The subquery for credits. It is cached, since it is slower to build than to run."""
    lines = Credit.objects.filter(character=models.OuterRef("pk")).order_by().values("character")
    return Coalesce(models.Subquery(lines.annotate(total=models.Sum("amount")).values("total")), 0)


class CharacterQuerySet(models.QuerySet["Character"]):
    def with_credits(self) -> "CharacterQuerySet":
        """Fills in each character's `credits`, for `Club.rank`."""
        return self.annotate(credits=_credits())


class Character(models.Model):
    player = models.ForeignKey(Player, models.PROTECT, related_name="characters")
    name = models.CharField(max_length=80)
    character_class = models.ForeignKey(CharacterClass, models.PROTECT, verbose_name="class")
    country = models.ForeignKey(
        "club.Country", models.PROTECT, null=True, blank=True, related_name="members"
    )
    retired = models.BooleanField(default=False)
    honoured_rank = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="The rank that a guest has earned at their home club."
    )
    merged_into = models.ForeignKey(
        "self", models.PROTECT, null=True, blank=True, related_name="merged_records"
    )

    objects = CharacterQuerySet.as_manager()
    credits: int

    class Meta:
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name


class Credit(models.Model):
    """G1: one line of a character's credit history."""

    character = models.ForeignKey(Character, models.PROTECT, related_name="credit_history")
    amount = models.IntegerField(default=1)
    event = models.ForeignKey("club.Event", models.PROTECT, null=True, blank=True)
    reason = models.CharField(max_length=200, blank=True)
    at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"{self.amount:+} for {self.character}"


class JoinRequest(models.Model):
    """A character asks to join a country. The answer deletes it."""

    character = models.OneToOneField(Character, models.CASCADE, related_name="join_request")
    country = models.ForeignKey("club.Country", models.CASCADE, related_name="join_requests")
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["at", "pk"]

    def __str__(self) -> str:
        return f"{self.character} asks to join {self.country}"
