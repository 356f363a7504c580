from datetime import date, datetime
from uuid import uuid4
from zoneinfo import ZoneInfo

from django.db import models
from django.db.models.functions import Lower

from club.models.people import Character
from club.models.pictures import Picture
from club.prepared import prepared


class MapAudience(models.TextChoices):
    LIAISONS = "liaisons", "Liaisons"
    MEMBERS = "members", "Every member who is signed in"
    EVERYONE = "everyone", "Everyone, signed in or not"


class Club(models.Model):
    """The club itself and its settings. There is one row, once the site is set up."""

    name = models.CharField(max_length=80, default="Harchaon")
    time_zone = models.CharField(max_length=64, default="UTC")
    map_audience = models.CharField(
        "who sees the map, wars and gazette",
        max_length=16,
        choices=MapAudience,
        default=MapAudience.LIAISONS,
    )
    tabletop = models.BooleanField("show the game master’s table", default=True)
    takes_replies = models.BooleanField("ask members whether they are coming", default=True)
    reminder_days = models.PositiveSmallIntegerField(
        "days before an event to remind members", default=2, help_text="0 sends no reminders."
    )
    rank_ladder = models.JSONField(
        default=list, blank=True, help_text="The credits needed for rank 2, rank 3 and so on."
    )
    credits_per_rank = models.PositiveSmallIntegerField(
        default=5, help_text="House rule: the credits for each rank beyond the ladder."
    )
    member_records = models.BooleanField(
        "keep members’ records",
        default=False,
        help_text="Emergency contacts, dues, suspensions, guests and the reports.",
    )
    oldest_valid_waiver = models.PositiveIntegerField(
        null=True, blank=True, help_text="A version. Empty if the club asks for no waiver."
    )
    vote_events = models.PositiveSmallIntegerField("events that a voter must attend", default=6)
    vote_months = models.PositiveSmallIntegerField("months in which they count", default=6)
    vote_needs_dues = models.BooleanField("a voter must have paid dues", default=False)
    vote_needs_waiver = models.BooleanField("a voter must have signed the waiver", default=False)
    calendar_id = models.UUIDField(
        default=uuid4,
        editable=False,
        help_text="Tells its deadlines from another club’s in a feed.",
    )

    def __str__(self) -> str:
        return self.name

    @classmethod
    def current(cls) -> "Club":
        """The club, or an unsaved one with the defaults before set-up."""
        return next(iter(_clubs()), None) or cls()

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    def date_of(self, moment: datetime) -> date:
        return moment.astimezone(self.zone).date()

    def rank(self, credits: int) -> int:
        """G1: rank 1, plus one for each threshold in the ladder that the credits reach."""
        top = max(self.rank_ladder, default=0)
        rungs = sum(credits >= rung for rung in self.rank_ladder)
        return 1 + rungs + max(0, credits - top) // self.credits_per_rank

    def rank_of(self, character: Character) -> int:
        """A guest plays at no less than their honoured rank. It needs `with_credits`."""
        return max(self.rank(character.credits), character.honoured_rank or 1)

    def credits_for(self, rank: int) -> int:
        """The credits at which a rank is reached."""
        ladder = [0, *self.rank_ladder]
        if rank <= len(ladder):
            return ladder[rank - 1]
        return ladder[-1] + (rank - len(ladder)) * self.credits_per_rank


@prepared
def _clubs() -> models.QuerySet[Club]:
    return Club.objects.all()


class Country(models.Model):
    """A company of players. Its land and coffers are the realm's, from its founding on."""

    class Colour(models.TextChoices):
        CRIMSON = "crimson"
        AZURE = "azure"
        GOLD = "gold"
        VIOLET = "violet"
        GREEN = "green"
        ORANGE = "orange"
        TEAL = "teal"
        ROSE = "rose"
        INDIGO = "indigo"
        OLIVE = "olive"
        UMBER = "umber"
        SLATE = "slate"

    class Emblem(models.TextChoices):
        CHEVRON = "chevron"
        CROSS = "cross"
        STAR = "star"
        BEND = "bend"
        CRESCENT = "crescent"
        SALTIRE = "saltire"
        ROUNDEL = "roundel"
        FESS = "fess"
        LOZENGE = "lozenge"
        PALE = "pale"
        CROWN = "crown"

    name = models.CharField(max_length=60)
    colour = models.CharField(max_length=16, choices=Colour, default=Colour.CRIMSON)
    emblem = models.CharField(max_length=16, choices=Emblem, default=Emblem.CHEVRON)
    # The column holds the picture's uid, so that showing a banner takes no query.
    banner = models.ForeignKey(
        Picture, models.SET_NULL, to_field="uid", null=True, blank=True, related_name="+"
    )
    motto = models.CharField(max_length=120, blank=True)
    history = models.TextField(blank=True)
    leader = models.ForeignKey(
        Character,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        help_text="Shown only while the character is a member. No rule reads it.",
    )
    leader_title = models.CharField("leader’s title", max_length=40, blank=True)

    class Meta:
        ordering = ["name"]
        verbose_name_plural = "countries"
        constraints = [
            models.UniqueConstraint(
                Lower("name"),
                name="country_name_is_unique",
                violation_error_message="Another country has that name.",
            )
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def banner_url(self) -> str:
        return Picture(uid=self.banner_id).url if self.banner_id else ""

    @classmethod
    def with_fresh_arms(cls, name: str) -> "Country":
        """An unsaved country with a colour and emblem that differ from earlier countries'."""
        place = cls.objects.count()
        colours, emblems = cls.Colour.values, cls.Emblem.values
        return cls(
            name=name, colour=colours[place % len(colours)], emblem=emblems[place % len(emblems)]
        )
