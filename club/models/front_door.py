from django.db import models
from django.urls import reverse
from django.utils import timezone

from club.models.people import new_card


class FrontPage(models.Model):
    """What the club tells visitors. There is one row, once an officer has saved it."""

    tagline = models.CharField(max_length=140, blank=True)
    welcome = models.TextField(blank=True)
    first_day = models.TextField("your first day", blank=True, help_text="One step on each line.")
    links = models.TextField(blank=True, help_text="On each line, a label and then an address.")
    picture = models.ForeignKey(
        "club.Picture", models.SET_NULL, null=True, blank=True, related_name="+"
    )
    picture_description = models.CharField(max_length=200, blank=True)
    shows_events = models.BooleanField("the calendar is public", default=False)
    shows_join_link = models.BooleanField(default=False)

    def __str__(self) -> str:
        return "The front page"

    @classmethod
    def current(cls) -> "FrontPage":
        """The saved page without its picture's bytes, or else an empty one."""
        return cls.objects.select_related("picture").defer("picture__webp").first() or cls()

    @property
    def first_day_steps(self) -> list[str]:
        return [line.strip() for line in self.first_day.splitlines() if line.strip()]

    @property
    def labelled_links(self) -> list[tuple[str, str]]:
        """Each link's label and address. One that has no label is called by its address."""
        lines = (line.split() for line in self.links.splitlines() if line.strip())
        return [(" ".join(label).rstrip(":") or address, address) for *label, address in lines]


class JoinLink(models.Model):
    """The link with which anyone may sign up. There is one row at most.

    Its token is stored, so that the poster can be printed again. It opens only the sign-up form.
    """

    token = models.CharField(max_length=32, unique=True, default=new_card, editable=False)
    made_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return "The join link"

    @property
    def path(self) -> str:
        return reverse("club:sign_up", args=[self.token])


class SignUp(models.Model):
    """A request for an account. Approving or declining it deletes it.

    No account exists until it is approved, so its sender has only a visitor's rights.
    """

    name = models.CharField("known as", max_length=80)
    has_played = models.BooleanField("says that they have a record", default=False)
    character_class = models.ForeignKey(
        "club.CharacterClass", models.SET_NULL, null=True, blank=True, verbose_name="class"
    )
    note = models.CharField(max_length=200, blank=True)
    username = models.CharField(max_length=150, unique=True)
    password = models.CharField(max_length=128, help_text="Hashed, as an account’s is.")
    network = models.CharField(
        max_length=64, help_text="A keyed hash of the sender’s address, for the rate limit."
    )
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["at", "pk"]
        verbose_name = "sign-up"

    def __str__(self) -> str:
        return f"{self.name} ({self.username})"
