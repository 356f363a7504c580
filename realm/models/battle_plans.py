"""When battles are fought, and who is called to them. No rule reads these, so they are not part
of the realm's state, and a replay does not need them."""

from django.db import models

from realm.models.base import word


class BattleTime(models.Model):
    """When a battle is fought. It belongs to one event, so it does not pass on in a rain-out."""

    event = models.ForeignKey("club.Event", models.CASCADE, related_name="+")
    at = word()
    day = models.PositiveSmallIntegerField(help_text="The event’s first day is 0.")
    time = models.TimeField()

    class Meta:
        constraints = [models.UniqueConstraint("event", "at", name="one_time_a_battle")]

    def __str__(self) -> str:
        return f"The battle at {self.at}, at {self.time:%H:%M}"


class BattleCall(models.Model):
    """A liaison has told their country's members of a search or an invasion of monsters."""

    turn = models.IntegerField("campaign event")
    country = models.ForeignKey("club.Country", models.CASCADE, related_name="+")
    at = word()

    class Meta:
        constraints = [models.UniqueConstraint("turn", "country", "at", name="one_call_a_battle")]

    def __str__(self) -> str:
        return f"{self.country} is called to {self.at}"
