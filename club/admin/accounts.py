from django.contrib import admin
from django.http import HttpRequest

from club.admin.base import RecordAdmin
from club.models import AccessLink, Reveal, User

FILTER_ENDINGS = ("__exact", "__id__exact", "__isnull")


class GuardedAdmin(RecordAdmin):
    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """The admin would otherwise filter on a hash too, and so give it away letter by letter."""
        shown = {f"{name}{end}" for name in self.list_filter for end in FILTER_ENDINGS}
        return lookup in shown


@admin.register(User)
class UserAdmin(GuardedAdmin):
    list_display = ["username", "office", "is_referee", "liaison_for", "is_active", "last_login"]
    exclude = ["password", "groups", "user_permissions", "is_superuser", "is_staff"]
    list_filter = ["office", "is_referee", "liaison_for", "is_active"]
    list_select_related = ["liaison_for"]
    search_fields = ["username", "player__name"]
    site_page = ("club:account", "pk")


@admin.register(AccessLink)
class AccessLinkAdmin(GuardedAdmin):
    list_display = ["__str__", "office", "is_referee", "liaison_for", "made_by", "expires_at"]
    list_filter = ["office", "liaison_for"]
    list_select_related = ["account", "liaison_for", "made_by"]
    search_fields = ["invitee", "account__username"]
    site_page = ("club:roles", "")


@admin.register(Reveal)
class RevealAdmin(RecordAdmin):
    list_display = ["at", "officer", "country", "reason", "until"]
    list_filter = ["country", "at"]
    list_select_related = ["officer", "country"]
    search_fields = ["officer__username", "reason"]
    site_page = ("club:account", "officer_id")
