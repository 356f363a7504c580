from django.db import models
from django.utils import timezone


class Audience(models.TextChoices):
    PUBLIC = "public", "All who may see the map"
    OFFICERS = "officers", "Officers"
    COUNTRY = "country", "One country’s liaisons"
    USER = "user", "One account"


class Notice(models.Model):
    """Something that people should be told. It is stored with its cause, and sent afterwards."""

    at = models.DateTimeField(default=timezone.now)
    audience = models.CharField(max_length=16, choices=Audience)
    country = models.ForeignKey("club.Country", models.PROTECT, null=True, blank=True)
    user = models.ForeignKey("club.User", models.PROTECT, null=True, blank=True)
    topic = models.CharField(max_length=24)
    text = models.TextField()
    link = models.CharField(max_length=200, blank=True, help_text="A path on this site.")

    def __str__(self) -> str:
        return self.text
