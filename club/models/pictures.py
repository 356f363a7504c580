from django.db import models
from django.urls import reverse

from club.models.journal import new_uid


class Picture(models.Model):
    """An uploaded picture, as `club.pictures` has re-encoded it. It is replaced, never changed.

    It is kept in the database, so that it commits with its owner and travels in every archive.
    """

    uid = models.CharField(max_length=32, unique=True, default=new_uid, editable=False)
    webp = models.BinaryField()
    width = models.PositiveSmallIntegerField()
    height = models.PositiveSmallIntegerField()

    def __str__(self) -> str:
        return f"A picture of {self.width} by {self.height} pixels"

    @property
    def url(self) -> str:
        return reverse("club:picture", args=[self.uid])
