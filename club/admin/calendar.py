from django.contrib import admin, messages
from django.db.models import QuerySet, URLField
from django.http import HttpRequest
from django.utils.html import format_html

from club.admin.base import RecordAdmin
from club.events import replies
from club.models import Arrival, CheckIn, Event, Reply
from club.refusals import Refusal
from club.services.calendar import set_rained_out
from club.viewer import Viewer
from club.web import explain


@admin.register(Event)
class EventAdmin(RecordAdmin):
    list_display = ["__str__", "days", "place", "land_play", "cancelled", "closed"]
    list_filter = ["land_play", "cancelled", "closed", "attendance_taken", "starts_at"]
    search_fields = ["name", "place"]
    actions = ["rain_out", "undo_rain_out"]
    formfield_overrides = {URLField: {"assume_scheme": "https"}}
    site_page = ("club:event", "pk")

    @admin.action(description="Rain out the selected events")
    def rain_out(self, request: HttpRequest, events: QuerySet[Event]) -> None:
        self._set(request, events, rained_out=True)

    @admin.action(description="Undo the rain-out of the selected events")
    def undo_rain_out(self, request: HttpRequest, events: QuerySet[Event]) -> None:
        self._set(request, events, rained_out=False)

    def _set(self, request: HttpRequest, events: QuerySet[Event], *, rained_out: bool) -> None:
        for event in events:
            try:
                warnings = set_rained_out(Viewer(request.user), event, rained_out)
            except Refusal as refusal:
                messages.error(request, format_html("{}: {}", event, explain(refusal)))
            else:
                messages.success(request, f"{event} is {'rained out' if rained_out else 'on'}.")
                for warning in warnings:
                    messages.warning(request, warning)


@admin.register(Reply)
class ReplyAdmin(RecordAdmin):
    list_display = ["player", "event", "answer", "plays_monsters", "referees"]
    list_filter = ["answer", "plays_monsters", "referees"]
    search_fields = ["player__name"]
    site_page = ("club:event", "event_id")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Reply]:
        return replies.visible(Viewer(request.user)).select_related("event")


@admin.register(CheckIn)
class CheckInAdmin(RecordAdmin):
    list_display = ["day", "player", "character", "country", "event"]
    list_filter = ["country", "day"]
    search_fields = ["player__name", "character__name"]
    site_page = ("club:check_in", "event_id")


@admin.register(Arrival)
class ArrivalAdmin(RecordAdmin):
    list_display = ["name", "character_class", "event", "at"]
    list_filter = ["at"]
    search_fields = ["name"]
    site_page = ("club:check_in", "event_id")
