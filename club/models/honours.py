from django.db import models


class Honour(models.Model):
    """A title or an award that an officer has granted to a player. Every member can see it."""

    class Kind(models.TextChoices):
        TITLE = "title"
        AWARD = "award"

    player = models.ForeignKey("club.Player", models.PROTECT, related_name="honours")
    kind = models.CharField(max_length=8, choices=Kind)
    name = models.CharField(max_length=80)
    reason = models.CharField(max_length=300, blank=True)
    granted_on = models.DateField()

    class Meta:
        ordering = ["-granted_on", "-pk"]
        verbose_name = "title or award"
        verbose_name_plural = "titles and awards"

    def __str__(self) -> str:
        return self.name
