from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from club.admin.base import ListOnlyAdmin
from club.models import JournalEntry, Tap
from club.selectors.journal import entries
from club.viewer import Viewer


@admin.register(JournalEntry)
class JournalAdmin(ListOnlyAdmin):
    list_display = ["at", "actor", "summary", "country", "reason"]
    list_filter = [
        "at",
        ("country", admin.RelatedOnlyFieldListFilter),
        "kind",
    ]
    search_fields = ["summary", "reason", "actor__username", "country__name"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[JournalEntry]:
        return entries(Viewer(request.user))


@admin.register(Tap)
class TapAdmin(ListOnlyAdmin):
    """The history of what was sent from the field and not recorded at once."""

    list_display = ["at", "sender", "words", "reason", "standing", "verdict"]
    list_filter = ["at", "outcome", "verdict"]
    search_fields = ["words", "reason", "sender__username"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Tap]:
        taps = Tap.objects.exclude(verdict="").order_by("-pk")
        return taps if Viewer(request.user).is_impartial else taps.filter(secret_of__isnull=True)
