"""The club's own rulebook and rulings. People read them and no rule does, so they are not part
of the realm's state."""

from django.db import models
from django.urls import reverse
from django.utils import timezone


class Rulebook(models.Model):
    """Where to find the club's rulebook. There is one row, once an officer has saved it.

    The PDF is kept in the database, so that it commits with its row and travels in every archive.
    """

    link = models.URLField(max_length=500, blank=True)
    pdf = models.BinaryField(default=b"")
    pdf_size = models.PositiveIntegerField(default=0, help_text="In bytes. With no PDF it is 0.")

    def __str__(self) -> str:
        return "The club’s rulebook"

    @classmethod
    def current(cls) -> "Rulebook":
        """The saved row without the PDF's bytes, or else an empty one."""
        return cls.objects.defer("pdf").first() or cls()


class ClubRuling(models.Model):
    """A ruling that an officer has published. A withdrawn one is kept, so that links still work."""

    title = models.CharField(max_length=120)
    text = models.TextField(max_length=5_000)
    published_at = models.DateTimeField(default=timezone.now, editable=False)
    edited_at = models.DateTimeField(null=True, editable=False)
    withdrawn_at = models.DateTimeField(null=True, editable=False)

    class Meta:
        ordering = ["-published_at", "-pk"]

    def __str__(self) -> str:
        return self.title

    @property
    def path(self) -> str:
        return f"{reverse('realm:rules')}#club-{self.pk}"
