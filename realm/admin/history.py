"""What has happened: land events, the ledger, the chronicle, snapshots and past maps."""

from typing import Any

from django.contrib import admin
from django.db.models import Q, QuerySet

from club.admin.base import FiltersOnly, ListOnlyAdmin
from club.viewer import Viewer
from realm import models
from realm.admin.actions import giving
from realm.rules.command import Receipt
from realm.rules.turn import LockEvent
from realm.services import land_events
from realm.storage import store


def _lock(command: LockEvent, actor: Viewer, *, key: str | None) -> Receipt:
    return land_events.lock(actor, command.turn, key=key)


@admin.register(models.LandEvent)
class LandEventAdmin(FiltersOnly):
    list_display = ["__str__", "event", "locked_at", "closed_at"]
    list_filter = ["locked_at", "closed_at"]
    search_fields = ["event__name", "event__place"]
    ordering = ["-turn"]
    actions = [giving("lock", "Lock the event", lambda row: LockEvent(turn=row.turn), _lock)]


@admin.register(models.LedgerEntry)
class LedgerAdmin(ListOnlyAdmin):
    list_display = ["at", "paid_by", "paid_to", "amount", "why", "certificate"]
    list_filter = ["at", "source_country", "sink_country"]
    list_select_related = ["source_country", "sink_country"]
    search_fields = ["why", "certificate", "source_country__name", "sink_country__name"]
    ordering = ["-pk"]

    def get_queryset(self, request: Any) -> QuerySet[models.LedgerEntry]:
        entries = super().get_queryset(request)
        if request.viewer.is_impartial:
            return entries
        own = list(filter(request.viewer.sees, store.load().countries))
        return entries.filter(Q(source_country__in=own) | Q(sink_country__in=own))

    def paid_by(self, entry: models.LedgerEntry) -> str:
        return str(entry.source_country or entry.get_source_display())

    def paid_to(self, entry: models.LedgerEntry) -> str:
        return str(entry.sink_country or entry.get_sink_display())

    @admin.display(description="amount", ordering="stones")
    def amount(self, entry: models.LedgerEntry) -> str:
        return f"{entry.stones:,}"


@admin.register(models.ChronicleLine)
class ChronicleAdmin(ListOnlyAdmin):
    list_display = ["turn", "topic", "text"]
    list_filter = ["topic", "turn"]
    search_fields = ["text"]

    def get_queryset(self, request: Any) -> QuerySet[models.ChronicleLine]:
        return models.ChronicleLine.objects.current().order_by("-entry", "-pk")


@admin.register(models.Snapshot)
class SnapshotAdmin(ListOnlyAdmin):
    """Only that each was taken: its data holds every secret, and the seed."""

    list_display = ["turn", "moment", "entry__at"]
    list_filter = ["moment", "turn"]
    list_select_related = ["entry"]

    def get_queryset(self, request: Any) -> QuerySet[models.Snapshot]:
        listed = models.Snapshot.objects.current().only("turn", "moment", "entry__at")
        return listed.order_by("-entry", "-pk")


@admin.register(models.MapVersion)
class MapVersionAdmin(ListOnlyAdmin):
    list_display = ["saved_at", "stagger", "in_use"]
    list_filter = ["saved_at"]
    ordering = ["-saved_at"]

    def get_queryset(self, request: Any) -> QuerySet[models.MapVersion]:
        versions = super().get_queryset(request).only("saved_at", "stagger")
        return versions.annotate(in_use=Q(pk=store.load().map_version))

    @admin.display(boolean=True)
    def in_use(self, version: Any) -> bool:
        return bool(version.in_use)
