from secrets import token_urlsafe

from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.encoding import iri_to_uri

from club.models.journal import new_uid


class Audience(models.TextChoices):
    PUBLIC = "public", "All who may see the map"
    MEMBERS = "members", "Every member"
    OFFICERS = "officers", "Officers"
    COUNTRY = "country", "One country’s liaisons"
    COUNTRY_MEMBERS = "country_members", "One country’s members"
    USER = "user", "One account"


class Notice(models.Model):
    """Something that people should be told. It is stored with its cause, and sent afterwards."""

    GAZETTE = "gazette"
    """The topic of the notice that announces an event's gazette."""

    at = models.DateTimeField(default=timezone.now)
    audience = models.CharField(max_length=16, choices=Audience)
    country = models.ForeignKey("club.Country", models.PROTECT, null=True, blank=True)
    user = models.ForeignKey("club.User", models.PROTECT, null=True, blank=True)
    topic = models.CharField(max_length=24)
    text = models.TextField()
    link = models.CharField(max_length=200, blank=True, help_text="A path on this site.")
    event = models.ForeignKey(
        "club.Event",
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        help_text="The event that a reader can reply to from the notice.",
    )
    in_gazette = models.BooleanField(
        default=False, editable=False, help_text="Discord gets the event’s gazette in its place."
    )
    uid = models.CharField(max_length=32, default=new_uid, db_index=True, editable=False)
    dispatched = models.BooleanField(
        default=False, db_index=True, editable=False, help_text="Its deliveries have been made out."
    )

    class Meta:
        indexes = [models.Index(fields=["audience", "id"], name="notices_of_an_audience")]

    def __str__(self) -> str:
        return self.text

    @property
    def path(self) -> str:
        """The link, unless it would lead off this site."""
        path = iri_to_uri(self.link)
        return path if path.startswith("/") and not path.startswith("//") else ""

    @property
    def public_url(self) -> str:
        """The link for use outside the site, which needs the site's public address."""
        return settings.PUBLIC_URL + self.path if settings.PUBLIC_URL and self.path else ""


class Receipt(models.Model):
    """An account has marked a notice as read."""

    user = models.ForeignKey("club.User", models.CASCADE, related_name="+")
    notice = models.ForeignKey(Notice, models.CASCADE, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint("user", "notice", name="one_receipt_a_notice")]

    def __str__(self) -> str:
        return f"Read by {self.user}"


class MailSubscription(models.Model):
    """An account has asked for its notices by e-mail."""

    user = models.OneToOneField("club.User", models.CASCADE, related_name="+")
    address = models.EmailField()

    class Meta:
        verbose_name = "e-mail subscription"

    def __str__(self) -> str:
        return f"E-mail for {self.user}"


class Webhook(models.Model):
    """The Discord channel that gets the public news. There is one row at most."""

    discord_id = models.CharField(max_length=24)
    token = models.CharField(max_length=200, help_text="Whoever has it can post in the channel.")
    thread_id = models.CharField(max_length=24, blank=True, help_text="A forum channel needs one.")
    quiet_until = models.DateTimeField(
        default=timezone.now, help_text="Discord has asked for a pause, or a post is under way."
    )
    revoked = models.BooleanField(default=False, help_text="Discord no longer accepts it.")

    class Meta:
        verbose_name = "Discord webhook"

    def __str__(self) -> str:
        return f"Webhook {self.discord_id}"


class Delivery(models.Model):
    """One notice on its way to one account's e-mail, or to Discord."""

    class State(models.TextChoices):
        WAITING = "waiting"
        SENT = "sent"
        FAILED = "failed", "Given up"
        DROPPED = "dropped", "No longer wanted or allowed"

    notice = models.ForeignKey(Notice, models.CASCADE, related_name="deliveries")
    user = models.ForeignKey(
        "club.User", models.CASCADE, null=True, blank=True, help_text="Empty for Discord."
    )
    state = models.CharField(max_length=16, choices=State, default=State.WAITING)
    attempts = models.PositiveSmallIntegerField(default=0)
    due_at = models.DateTimeField(default=timezone.now)
    tried_at = models.DateTimeField(null=True, blank=True)
    error = models.CharField(max_length=200, blank=True)

    class Meta:
        verbose_name_plural = "deliveries"
        indexes = [models.Index(fields=["state", "due_at"], name="deliveries_that_are_due")]

    def __str__(self) -> str:
        return f"E-mail to {self.user}" if self.user else "Discord"


def new_token() -> str:
    return token_urlsafe(24)


class CalendarLink(models.Model):
    """The secret in an account's calendar address. Calendar apps cannot sign in."""

    user = models.OneToOneField("club.User", models.CASCADE, related_name="+")
    token = models.CharField(max_length=64, unique=True, default=new_token)

    def __str__(self) -> str:
        return f"Calendar link for {self.user}"
