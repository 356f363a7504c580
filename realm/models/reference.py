from django.db import models
from django.utils import timezone

from realm.models.base import Record, choice, word
from realm.rules.amendments.record import AmendmentStatus
from realm.rules.grid import Stagger, Terrain
from realm.rules.reference import AssetKind, Chart


class MapVersion(models.Model):
    """Terrain never changes in place. The id is a digest of it, so any cache of it stays true."""

    id = models.BigIntegerField(primary_key=True)
    stagger = choice(Stagger)
    terrain = models.JSONField()
    regions = models.JSONField()
    labels = models.JSONField()
    saved_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Map of {self.saved_at:%Y-%m-%d %H:%M}"


class Head(models.Model):
    """The realm's one row. Every command locks it, and gives it a new revision."""

    revision = word(blank=True)
    trail = models.JSONField(default=list, editable=False)
    """What the latest revisions wrote, as `realm.storage.revisions` describes."""
    seed = word(blank=True)
    map_version = models.ForeignKey(MapVersion, models.PROTECT, null=True, blank=True)
    clock = models.JSONField(default=dict)
    settings = models.JSONField(default=dict)

    class Meta:
        verbose_name = verbose_name_plural = "land settings"

    def __str__(self) -> str:
        return "Land settings"


class Asset(Record):
    key = word(primary_key=True)
    name = models.TextField()
    kind = choice(AssetKind)
    cost = models.BigIntegerField()
    events = models.IntegerField()
    income = models.BigIntegerField()
    upkeep = models.BigIntegerField()
    upgrades_from = word(null=True, blank=True)
    extra_defenders = models.IntegerField()
    shelter = models.IntegerField(null=True, blank=True)
    capacity = models.IntegerField()
    siege_weapons = models.IntegerField()
    hits_to_sink = models.IntegerField()
    minutes_to_sink = models.IntegerField()
    approval = models.TextField(blank=True)


class ChartRow(Record):
    id = word(primary_key=True)
    chart = choice(Chart)
    terrain = choice(Terrain)
    low = models.IntegerField()
    high = models.IntegerField()
    name = models.TextField()
    note = models.TextField(blank=True)
    mine = models.BigIntegerField(null=True, blank=True)
    reward = models.JSONField(null=True, blank=True)


class Amendment(Record):
    id = word(primary_key=True)
    number = models.IntegerField()
    turn = models.IntegerField()
    after_event = models.IntegerField(null=True, blank=True)
    status = choice(AmendmentStatus)
    passed_by = models.TextField(blank=True)
    reason = models.TextField(blank=True)
    withdrawn_because = models.TextField(blank=True)
    old_settings = models.JSONField(null=True, blank=True)
    new_settings = models.JSONField(null=True, blank=True)
    restated = models.JSONField(default=list, blank=True)
    old_assets = models.JSONField(default=list, blank=True)
    new_assets = models.JSONField(default=list, blank=True)
    other_changes = models.JSONField(default=list, blank=True)

    def __str__(self) -> str:
        return f"Amendment {self.number}"
