from django.contrib import admin

from club.admin.base import RecordAdmin
from club.admin.mixins import FiltersOnly
from club.models import AccessLink, Reveal, User


@admin.register(User)
class UserAdmin(FiltersOnly, RecordAdmin):
    list_display = ["username", "office", "is_referee", "liaison_for", "is_active", "last_login"]
    exclude = ["password", "groups", "user_permissions", "is_superuser", "is_staff"]
    list_filter = ["office", "is_referee", "liaison_for", "is_active"]
    list_select_related = ["liaison_for"]
    search_fields = ["username", "player__name"]
    site_page = ("club:account", "pk")


@admin.register(AccessLink)
class AccessLinkAdmin(FiltersOnly, RecordAdmin):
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
