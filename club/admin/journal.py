from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from club.admin.notices import ListOnlyAdmin
from club.models import JournalEntry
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
    list_select_related = ["actor", "country"]
    search_fields = ["summary", "reason", "actor__username", "country__name"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[JournalEntry]:
        return entries(Viewer(request.user))
