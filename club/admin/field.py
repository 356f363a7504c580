from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from club.admin.notices import ListOnlyAdmin
from club.models import Tap
from club.viewer import Viewer


@admin.register(Tap)
class TapAdmin(ListOnlyAdmin):
    """The history of what was sent from the field and not recorded at once."""

    list_display = ["at", "sender", "words", "reason", "standing", "verdict"]
    list_filter = ["at", "outcome", "verdict"]
    list_select_related = ["sender"]
    search_fields = ["words", "reason", "sender__username"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Tap]:
        taps = Tap.objects.exclude(verdict="").order_by("-pk")
        return taps if Viewer(request.user).is_impartial else taps.filter(secret_of__isnull=True)
