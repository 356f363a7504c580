"""A country's plans. No rule reads them, so they are not part of the realm's state."""

from dataclasses import dataclass, field
from typing import Any

import msgspec
from django.db import models
from django.utils import timezone

from club.models.journal import new_uid
from realm.rules.look_ahead import PlannedStep
from realm.rules.plans.outlook import AssumedResult
from realm.rules.plans.wording import Expectation
from realm.rules.records import Turn


@dataclass(frozen=True)
class SavedStep:
    id: str
    turn: Turn
    kind: str
    fields: dict[str, Any]
    """The command's fields. A leader is only a character's id, and is looked up afresh."""
    expected: Expectation = field(default_factory=Expectation)

    @classmethod
    def of(cls, step: PlannedStep) -> "SavedStep":
        fields = step.command.to_json()
        if "leader" in fields:
            fields["leader"] = fields["leader"]["character"]
        return cls(step.id, step.turn, step.command.kind, fields)


class Plan(models.Model):
    """Seen and changed by whoever may know the country's secrets."""

    id = models.CharField(primary_key=True, max_length=32, default=new_uid)
    country = models.ForeignKey("club.Country", models.CASCADE, related_name="+")
    name = models.CharField(max_length=60)
    created_at = models.DateTimeField(default=timezone.now)
    saved_steps = models.JSONField(default=list, blank=True)
    saved_results = models.JSONField(default=list, blank=True)

    class Meta:
        ordering = ["created_at", "id"]

    def __str__(self) -> str:
        return self.name

    @property
    def steps(self) -> list[SavedStep]:
        return msgspec.convert(self.saved_steps, list[SavedStep])

    @steps.setter
    def steps(self, steps: list[SavedStep]) -> None:
        self.saved_steps = msgspec.json.decode(msgspec.json.encode(steps))

    @property
    def assumed(self) -> list[AssumedResult]:
        return msgspec.convert(self.saved_results, list[AssumedResult])

    @assumed.setter
    def assumed(self, results: list[AssumedResult]) -> None:
        self.saved_results = msgspec.to_builtins(results)
