from typing import Any

from django.contrib.auth.hashers import check_password
from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils import timezone

from club import passwords
from club.models.notices import Notice

ALL_AUDIENCES = "all"


class Office(models.TextChoices):
    NONE = "", "No office"
    DEPUTY = "deputy", "Deputy"
    MARSHALL = "marshall", "Land Marshall"


class User(AbstractUser):
    """An account and its roles. A player needs none."""

    # Longer than Django's, since `passwords.upgraded` stores a long salt.
    password = models.CharField("password", max_length=255)
    office = models.CharField(max_length=16, choices=Office, default=Office.NONE, blank=True)
    is_referee = models.BooleanField("referee", default=False)
    liaison_for = models.ForeignKey(
        "club.Country", models.PROTECT, null=True, blank=True, related_name="liaisons"
    )
    read_through = models.JSONField(
        default=dict,
        editable=False,
        help_text="For each audience, or for all, the number of the last notice that is not new.",
    )

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.is_staff = self.is_officer
        if self._state.adding:  # A new account starts with nothing unread.
            last = Notice.objects.aggregate(last=models.Max("pk"))["last"]
            self.read_through = {ALL_AUDIENCES: last or 0}
        super().save(*args, **kwargs)

    def check_password(self, raw_password: str | None) -> bool:
        """Upgrades a password that an older hasher stored, and leaves its devices signed in."""

        def upgrade(password: str) -> None:
            stored = passwords.upgraded(password, self.get_session_auth_hash())
            # A new password may have been set while this one was being checked.
            User.objects.filter(pk=self.pk, password=self.password).update(password=stored)
            self.password = stored

        return check_password(raw_password, self.password, upgrade)

    def get_session_auth_hash(self) -> str:
        return passwords.kept_session_hash(self.password) or super().get_session_auth_hash()

    @property
    def is_officer(self) -> bool:
        return self.is_active and self.office != Office.NONE

    @property
    def known_as(self) -> str:
        """The name that the club knows this person by, or their username if they have none."""
        return self.player.name if hasattr(self, "player") else self.username

    @property
    def name_and_username(self) -> str:
        """For the records of who did what, since a player can change their name or share it."""
        name = self.known_as
        return name if name == self.username else f"{name} ({self.username})"

    def has_perm(self, perm: str, obj: Any = None) -> bool:
        """The admin's permissions come and go with the office, and are never granted apart."""
        return self.is_officer

    def has_module_perms(self, app_label: str) -> bool:
        return self.is_officer


class AccessLink(models.Model):
    """An invitation, or a password reset if it names an account. Using it deletes it."""

    digest = models.CharField(max_length=64, unique=True, editable=False)
    made_by = models.ForeignKey(User, models.CASCADE, null=True, related_name="links_made")
    expires_at = models.DateTimeField()
    account = models.ForeignKey(
        User, models.CASCADE, null=True, blank=True, related_name="reset_links"
    )
    invitee = models.CharField("for", max_length=80, blank=True)
    office = models.CharField(max_length=16, choices=Office, default=Office.NONE, blank=True)
    is_referee = models.BooleanField("referee", default=False)
    liaison_for = models.ForeignKey("club.Country", models.CASCADE, null=True, blank=True)
    player = models.ForeignKey("club.Player", models.CASCADE, null=True, blank=True)

    class Meta:
        ordering = ["expires_at"]
        verbose_name = "invitation or reset link"
        verbose_name_plural = "invitations and reset links"

    def __str__(self) -> str:
        if self.account:
            return f"Password reset for {self.account}"
        return f"Invitation for {self.invitee}"


class Reveal(models.Model):
    """An officer who plays has chosen to see a secret, or has had another way to see it."""

    class Way(models.TextChoices):
        ASKED = "asked", "Asked for"
        INDIRECT = "indirect", "Through a role, a character or a link"
        REFEREE = "referee", "As the referee of a search"

    officer = models.ForeignKey(User, models.PROTECT, related_name="reveals")
    country = models.ForeignKey(
        "club.Country",
        models.PROTECT,
        null=True,
        blank=True,
        help_text="Empty for what lies hidden in unclaimed hexes.",
    )
    way = models.CharField(max_length=16, choices=Way, default=Way.ASKED)
    reason = models.CharField(max_length=300)
    at = models.DateTimeField(default=timezone.now)
    until = models.DateTimeField()

    def __str__(self) -> str:
        officer = self.officer.name_and_username
        if self.way == self.Way.ASKED:
            return f"{officer} looked at {self.country or 'unclaimed hexes'}"
        what = f"the secrets of {self.country}" if self.country else "what unclaimed hexes hold"
        return f"{officer} had a way to see {what}"
