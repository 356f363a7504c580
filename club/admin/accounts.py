from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from club.admin.base import FiltersOnly, RecordAdmin
from club.models import AccessLink, Reveal, User
from club.selectors import journal
from club.viewer import Viewer


@admin.register(User)
class UserAdmin(FiltersOnly, RecordAdmin):
    list_display = ["username", "office", "is_referee", "liaison_for", "is_active", "last_login"]
    exclude = ["password", "groups", "user_permissions", "is_superuser", "is_staff"]
    list_filter = ["office", "is_referee", "liaison_for", "is_active"]
    search_fields = ["username", "player__name"]
    site_page = ("club:account", "pk")


@admin.register(AccessLink)
class AccessLinkAdmin(FiltersOnly, RecordAdmin):
    list_display = ["__str__", "office", "is_referee", "liaison_for", "made_by", "expires_at"]
    list_filter = ["office", "liaison_for"]
    list_select_related = ["account"]
    search_fields = ["invitee", "account__username"]
    site_page = ("club:roles", "")


@admin.register(Reveal)
class RevealAdmin(RecordAdmin):
    list_display = ["at", "officer", "country", "way", "reason", "until"]
    list_filter = ["country", "at"]
    search_fields = ["officer__username", "reason"]
    site_page = ("club:account", "officer_id")

    def get_queryset(self, request: HttpRequest) -> QuerySet[Reveal]:
        return journal.reveals(Viewer(request.user))
