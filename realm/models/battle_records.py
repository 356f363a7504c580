"""The lasting record of each battle, what people have written about it, and its disputes.

No rule reads these. A record is a copy of what the journal says, kept so that pages need no replay.
"""

from functools import cached_property

import msgspec
from django.db import models
from django.urls import reverse
from django.utils import timezone

from realm.models.base import country_key, entry_key, optional_account_key, word
from realm.rules import docket
from realm.rules.records import Battle


class BattleRecord(models.Model):
    """One battle of one land event. Names are as they were on the day, as in the chronicle."""

    class Status(models.TextChoices):
        OPEN = "open", "Its event is not closed yet"
        FOUGHT = "fought"
        POSTPONED = "postponed"
        DROPPED = "dropped", "Called off, or removed by a correction"

    id = word(primary_key=True)
    turn = models.IntegerField("campaign event", db_index=True)
    at = word(db_index=True)
    war = word(blank=True, db_index=True)
    public = models.BooleanField()
    status = word(choices=Status)
    data = models.JSONField(help_text="The battle as the rules held it.")
    side_names = models.JSONField(help_text="In the order of the battle’s sides.")
    relic_names = models.JSONField(help_text="In the order of the battle’s relics.")
    result = models.TextField(blank=True)
    first_result = models.TextField(blank=True, help_text="What the first correction replaced.")
    corrected_by = entry_key(null=True, blank=True)
    winner = country_key(null=True, blank=True)
    countries = models.ManyToManyField("club.Country", related_name="+")
    fighters = models.ManyToManyField("club.Player", related_name="+")

    class Meta:
        ordering = ["turn", "id"]

    def __str__(self) -> str:
        return docket.title(self.battle)

    def get_absolute_url(self) -> str:
        return reverse("realm:battle_record", args=[self.pk])

    @cached_property
    def battle(self) -> Battle:
        return msgspec.convert(self.data, Battle)

    @property
    def names(self) -> dict[int, str]:
        return dict(zip(self.battle.sides, self.side_names, strict=True))

    @property
    def is_corrected(self) -> bool:
        return self.corrected_by_id is not None

    @property
    def sides(self) -> str:
        return docket.versus(self.side_names)


class BattleReport(models.Model):
    """One side's account of a battle or, with no country, the referee's notes."""

    record = models.ForeignKey(BattleRecord, models.PROTECT, related_name="reports")
    country = country_key(null=True, blank=True)
    text = models.TextField()
    author = optional_account_key()
    written_at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint("record", "country", name="one_report_a_side"),
            models.UniqueConstraint(
                "record", condition=models.Q(country=None), name="one_set_of_notes_a_battle"
            ),
        ]

    def __str__(self) -> str:
        return f"Report on battle {self.record_id}"


class Dispute(models.Model):
    """One side contests a battle's result. It is open until it has `decided_at`."""

    record = models.ForeignKey(BattleRecord, models.PROTECT, related_name="disputes")
    country = country_key()
    result = models.TextField(help_text="The result that was contested.")
    reason = models.TextField()
    raised_at = models.DateTimeField(default=timezone.now)
    decision = models.TextField(blank=True)
    decided_by = optional_account_key()
    decided_at = models.DateTimeField(null=True, blank=True)
    correction = entry_key(null=True, blank=True)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                "record", "country", condition=models.Q(decided_at=None), name="one_open_dispute"
            )
        ]

    def __str__(self) -> str:
        return f"Dispute of battle {self.record_id}"

    @property
    def side(self) -> str:
        return self.record.names[self.country_id]
